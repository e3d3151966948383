import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import type { Outcome, Scenario } from './scenario.js';

const FILE = new URL('../results.jsonl', import.meta.url);
const VERSION = 1;

export interface Result {
  scenario: string;
  size: number;
  contender: string;
  date: string;
  commit: string;
  machine: string;
  /** One of these two is present. */
  outcome?: Outcome;
  failure?: string;
}

export function saveResult(result: Result): void {
  appendFileSync(FILE, `${JSON.stringify({ version: VERSION, ...result })}\n`);
}

export function loadResults(): Result[] {
  const lines = existsSync(FILE) ? readFileSync(FILE, 'utf8').split('\n').filter(Boolean) : [];
  return lines.map((line) => JSON.parse(line)).filter(({ version }) => version === VERSION);
}

/** A Markdown table of medians. A contender with a failed run gets no figures. */
export function table(scenario: Scenario, size: number, runs: Map<string, Result[]>): string {
  const outcomesOf = (contender: string): Outcome[] | undefined => {
    const outcomes = runs.get(contender)?.map(({ outcome }) => outcome);
    return outcomes?.every((outcome) => outcome !== undefined) ? outcomes : undefined;
  };
  const baselines = (scenario.baselines ?? []).filter(outcomesOf);
  const header = [
    'Contender',
    'Runs',
    'Seconds (range)',
    'Pages a second',
    ...baselines.map((name) => `Times ${name}`),
    'Peak memory (MB)',
    'Note',
  ];

  const rows = [...runs].map(([contender, results]) => {
    const outcomes = outcomesOf(contender);
    if (!outcomes) {
      const failure = results.findLast((result) => result.failure)?.failure?.split('\n')[0];
      return [contender, results.length, ...Array(header.length - 3).fill(''), `FAILED: ${failure}`];
    }
    const seconds = outcomes.map((outcome) => outcome.seconds);
    const peaks = outcomes.flatMap(({ peakBytes }) => peakBytes ?? []);
    return [
      contender,
      results.length,
      `${figure(median(seconds))} (${figure(Math.min(...seconds))} to ${figure(Math.max(...seconds))})`,
      figure(rate(outcomes)),
      ...baselines.map((name) => figure(rate(outcomes) / rate(outcomesOf(name) ?? []))),
      peaks.length > 0 ? Math.round(median(peaks) / 1e6) : '',
      outcomes.at(-1)?.note ?? '',
    ];
  });

  const results = [...runs.values()].flat();
  const distinct = (key: 'machine' | 'commit'): string => [...new Set(results.map((result) => result[key]))].join('; ');
  return [
    `### ${scenario.title} (${size} ${scenario.size[1]})\n`,
    ...[header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`),
    `\n${distinct('machine')}. Commit ${distinct('commit')}.\n`,
  ].join('\n');
}

function rate(outcomes: Outcome[]): number {
  return median(outcomes.map(({ pages, seconds }) => pages / seconds));
}

export function median(values: number[]): number {
  const sorted = values.toSorted((first, second) => first - second);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] as number) + (sorted[Math.ceil(middle)] as number)) / 2;
}

function figure(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}
