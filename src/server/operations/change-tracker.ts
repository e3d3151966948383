import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type Database from 'libsql';
import type { ChangeTracking, Document } from './document.js';
import { formatOf, type ScrapeOptions } from './requests.js';
import { DAY_MS, digestOf, type StateFolder } from './state.js';

const KEPT_MS = 365 * DAY_MS;
/** The time that a diff takes grows with the square of the lines that differ. */
const MOST_EDITS = 1000;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS versions (key TEXT PRIMARY KEY, at INTEGER NOT NULL, markdown TEXT NOT NULL);
  CREATE INDEX IF NOT EXISTS versions_by_age ON versions (at)`;

/**
 * Keeps each page's last Markdown, by URL and tag. A spider's history would not do: it belongs to one crawl and is told
 * at that crawl's end, while scrapes, batches and crawls share these versions and tell of each page as it comes.
 */
export class ChangeTracker {
  readonly #read: Database.Statement<unknown[]>;
  readonly #write: Database.Statement<unknown[]>;
  readonly #forget: Database.Statement<unknown[]>;
  readonly #expire: Database.Statement<unknown[]>;

  constructor(state: StateFolder) {
    const database = state.openDatabase('versions.sqlite', SCHEMA);
    this.#read = database.prepare('SELECT at, markdown FROM versions WHERE key = ?');
    this.#write = database.prepare('REPLACE INTO versions VALUES (?, ?, ?)');
    this.#forget = database.prepare('DELETE FROM versions WHERE key = ?');
    this.#expire = database.prepare('DELETE FROM versions WHERE at < ?');
  }

  /** The document with its `changeTracking`, if the options ask for that. */
  compare(document: Document, options: ScrapeOptions): Document {
    const format = formatOf(options, 'changeTracking');
    if (!format) return document;
    const { markdown = '', metadata } = document;
    const last = this.#read.get([keyOf(metadata.sourceURL, options)]) as { at: number; markdown: string } | undefined;
    if (!last) return { ...document, changeTracking: { changeStatus: 'new', previousScrapeAt: null } };
    const before: string = JSON.parse(last.markdown);
    const changeTracking: ChangeTracking = {
      changeStatus: before === markdown ? 'same' : 'changed',
      previousScrapeAt: new Date(last.at).toISOString(),
    };
    if (before !== markdown && format.modes?.includes('git-diff'))
      changeTracking.diff = { text: diffOf(before, markdown) };
    return { ...document, changeTracking };
  }

  /** Call it once the comparison is safely with the caller or stored, so that a crash repeats a change and hides none. */
  remember({ markdown = '', metadata, changeTracking }: Document, options: ScrapeOptions): void {
    // A site's outage is no version of the page.
    if (!changeTracking || metadata.statusCode >= 500 || metadata.statusCode === 429) return;
    // As JSON, since the driver would cut text at a NUL.
    this.#write.run([keyOf(metadata.sourceURL, options), Date.now(), JSON.stringify(markdown)]);
  }

  /** Gives whether the page had a version. */
  forget(url: string, options: ScrapeOptions): boolean {
    return this.#forget.run([keyOf(url, options)]).changes > 0;
  }

  expire(): void {
    this.#expire.run([Date.now() - KEPT_MS]);
  }
}

/** Headers and typed text may log in, and a diff must not show one caller's page to another. */
function keyOf(url: string, options: ScrapeOptions): string {
  const headers = [...new Headers(options.headers)];
  const typed = options.actions.filter(({ type }) => type === 'write');
  return digestOf([new URL(url).href, formatOf(options, 'changeTracking')?.tag ?? '', headers, typed]);
}

function diffOf(before: string, after: string): string {
  const options = { maxEditLength: MOST_EDITS, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch('previous', 'current', `${before}\n`, `${after}\n`, undefined, undefined, options);
  if (patch !== undefined) return patch;
  const [removed, added] = [before.split('\n'), after.split('\n')];
  const head = ['--- previous', '+++ current', `@@ -1,${removed.length} +1,${added.length} @@`];
  return `${[...head, ...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`)].join('\n')}\n`;
}
