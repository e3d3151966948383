import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = new URL('manual/', import.meta.url);

/** By name, the pages of the manual. They are in GitHub's dialect, with comments that mark tabs. */
export const MANUAL = new Map(
  readdirSync(FOLDER).map((file) => [file.replace(/\.md$/, ''), readFileSync(new URL(file, FOLDER), 'utf8')]),
);

export interface Tab {
  label: string;
  body: string;
}

/** How a generator writes what Markdown has no common syntax for. What is left out stays as GitHub has it. */
export interface Dialect {
  tabs(tabs: Tab[]): string;
  alert?(kind: string, body: string): string;
  details?(summary: string, body: string): string;
  /** Of what lies within a numbered item. */
  indent?: string;
}

export function boldLabels(tabs: Tab[]): string {
  return tabs.map(({ label, body }) => `**${label}**\n\n${body}`).join('\n\n');
}

export function translate(page: string, { tabs, alert, details, indent = '   ' }: Dialect): string {
  return page
    .replace(/^ {3}(?=\S)/gm, indent)
    .replace(/<!-- tabs -->\n(.*?)<!-- \/tabs -->/gs, (_, group: string) => {
      const found = group.matchAll(/<!-- tab (.*?) -->\n(.*?)\n(?=<!-- tab |$)/gs);
      return tabs(Array.from(found, ([, label, body]) => ({ label, body })));
    })
    .replace(
      /^> \[!(\w+)\]\n((?:>.*\n)+)/gm,
      (whole, kind, body) => alert?.(kind.toLowerCase(), body.replace(/^> ?/gm, '').trim()).concat('\n') ?? whole,
    )
    .replace(
      /<details>\n<summary>(.*?)<\/summary>\n\n(.*?)\n\n<\/details>/gs,
      (whole, summary, body) => details?.(summary, body) ?? whole,
    );
}
