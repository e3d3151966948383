// WCXB, the Web Content eXtraction Benchmark by Murrough Foley (CC BY 4.0):
// https://github.com/Murrough-Foley/web-content-extraction-benchmark
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export interface Page {
  id: string;
  url: string;
  type: string;
  html: string;
  /** The main content, as the benchmark's authors labelled it. */
  expected: string;
  /** Its part in cross-validation, which all pages of a host share. */
  fold: number;
}

export const FOLDS = 5;

function devSplit(folder: string): string {
  const split = existsSync(join(folder, 'ground-truth')) ? folder : join(folder, 'dev');
  if (!existsSync(join(split, 'ground-truth')))
    throw new Error(`${folder} is no copy of WCXB: it has no dev/ground-truth.`);
  return split;
}

/** The pages of the dev split, given a copy of the benchmark or that split's own folder. `size` takes an even sample. */
export function* devPages(folder: string, size = Number.POSITIVE_INFINITY): Iterable<Page> {
  const files = readdirSync(join(devSplit(folder), 'ground-truth')).sort();
  const count = Math.min(size, files.length);
  for (let index = 0; index < count; index++)
    yield devPage(folder, files[Math.floor((index * files.length) / count)].replace(/\.json$/, ''));
}

export function devPage(folder: string, id: string): Page {
  const split = devSplit(folder);
  const labels = JSON.parse(readFileSync(join(split, 'ground-truth', `${id}.json`), 'utf8'));
  const url = URL.parse(labels.url) ?? new URL(`https://page-${id}.example/`);
  const type = labels._internal?.page_type?.primary ?? 'article';
  return {
    id,
    url: url.href,
    type: type === 'category' ? 'collection' : type,
    html: gunzipSync(readFileSync(join(split, 'html', `${id}.html.gz`))).toString(),
    expected: labels.ground_truth?.main_content ?? '',
    fold: Buffer.from(url.hostname.replace(/^www\./, '')).reduce((sum, byte) => sum + byte, 0) % FOLDS,
  };
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}

export function tally(values: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** The benchmark's measure: F1 over the two bags of words. */
export function wordF1(found: readonly string[], expected: readonly string[]): number {
  if (expected.length === 0) return Number(found.length === 0);
  const wanted = tally(expected);
  let shared = 0;
  for (const [word, count] of tally(found)) shared += Math.min(count, wanted.get(word) ?? 0);
  return (2 * shared) / (found.length + expected.length);
}

export function mean(values: readonly number[], digits: number): number {
  return Number((values.reduce((sum, value) => sum + value, 0) / values.length).toFixed(digits));
}

/** The mean F1 of all pages, and of each type's. */
export function meanScores(scores: readonly { type: string; f1: number }[]): Record<string, number> {
  const types = [...new Set(scores.map(({ type }) => type))].sort();
  const meanOf = (wanted?: string): number =>
    mean(
      scores.filter(({ type }) => type === (wanted ?? type)).map(({ f1 }) => f1),
      3,
    );
  return { F1: meanOf(), ...Object.fromEntries(types.map((type) => [type, meanOf(type)])) };
}
