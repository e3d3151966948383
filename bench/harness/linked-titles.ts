import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"' };

/**
 * The title of every page in the folder that links from `index.html` lead to, by path, with white space collapsed.
 * Read with patterns, so that it owes nothing to the parsers that it checks.
 */
export function linkedTitles(folder: string): Map<string, string> {
  const titles = new Map<string, string>();
  const paths = new Set(['index.html']);
  for (const path of paths) {
    if (!existsSync(join(folder, path))) continue;
    const html = readFileSync(join(folder, path), 'utf8');
    titles.set(
      path,
      decodeEntities(/<title>([^<]*)</.exec(html)?.[1] ?? '')
        .replace(/\s+/g, ' ')
        .trim(),
    );
    for (const [, link] of html.matchAll(/<a [^>]*href="([^":#]+\.html)/g)) {
      paths.add(new URL(link as string, `file:///${path}`).pathname.slice(1));
    }
  }
  return titles;
}

function decodeEntities(text: string): string {
  return text.replace(/&(?:#(\d+)|(\w+));/g, (entity, code, name) =>
    code ? String.fromCodePoint(Number(code)) : (ENTITIES[name] ?? entity),
  );
}
