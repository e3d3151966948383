// A crawl's state is named after its start URLs, so an edit of the list that `--urls` reads would start a new history.
// A note beside the states therefore tells which name the file went by.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { digest } from '../../core/fingerprint.js';
import { defaultStateDir } from '../../spider/runtime/state-dir.js';

const SAMPLE_SIZE = 200;

interface ListNote {
  version: 1;
  name: string;
  /** Digests of some of its URLs. A file that has none of them any more is another list. */
  sample: string[];
}

/** The same for the same start URLs, in any order and whatever their passwords. */
export function nameOfCrawl(urls: readonly string[]): string {
  const plain = urls.map((url) => Object.assign(new URL(url), { password: '' }).href);
  const sorted = [...new Set(plain)].sort();
  const host = URL.parse(sorted[0] ?? '')?.hostname ?? 'crawl';
  return `${host.replace(/[^\w.-]/g, '_').slice(0, 50)}-${digest(sorted.join('\n')).slice(0, 8)}`;
}

function notePath(list: string): string {
  return defaultStateDir(`list-${digest(relative('.', list))}.json`);
}

function noteOf(list: string): ListNote | undefined {
  try {
    return JSON.parse(readFileSync(notePath(list), 'utf8'));
  } catch {
    return undefined;
  }
}

/** The name that a list's crawl last had. Given its URLs of today, only if it is still that list. */
export function nameOfList(list: string, urls?: readonly string[]): string | undefined {
  const note = noteOf(list);
  const sample = new Set(note?.sample);
  return note && (urls?.some((url) => sample.has(digest(url))) ?? true) ? note.name : undefined;
}

/** A crawl that has kept no state leaves no note either. */
export function noteNameOfList(list: string, urls: readonly string[], name: string): void {
  if (!existsSync(defaultStateDir(name))) return;
  const step = Math.ceil(urls.length / SAMPLE_SIZE);
  const sample = urls.filter((_, index) => index % step === 0).map(digest);
  writeFileSync(notePath(list), JSON.stringify({ version: 1, name, sample } satisfies ListNote));
}
