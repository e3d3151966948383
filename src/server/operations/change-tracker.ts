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

interface Version {
  at: number;
  /** As JSON, since the driver would cut text at a NUL. */
  markdown: string;
}

/** All of it does nothing for a request that does not track changes. */
export interface PageVersions {
  /** Gives the document with its `changeTracking`. */
  compare(document: Document): Document;
  /** Call it once the comparison is with the caller or stored, so that a crash repeats a change and hides none. */
  remember(document: Document): void;
  forget(url: string): void;
}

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

  /** The versions that a request for these URLs compares with. */
  versionsFor(urls: string[], options: ScrapeOptions): PageVersions {
    const format = formatOf(options, 'changeTracking');
    const caller = format && digestOf([format.tag ?? '', credentialsOf(urls, options)]);
    const keyOf = (url: string): string => digestOf([new URL(url).href, caller]);
    return {
      compare: (document) => {
        if (!format) return document;
        const last = this.#read.get([keyOf(document.metadata.sourceURL)]) as Version | undefined;
        return { ...document, changeTracking: changeSince(last, document, format.modes?.includes('git-diff')) };
      },
      remember: ({ markdown = '', metadata: { sourceURL, statusCode } }) => {
        // A site's outage is no version of the page.
        if (format && statusCode < 500 && statusCode !== 429)
          this.#write.run([keyOf(sourceURL), Date.now(), JSON.stringify(markdown)]);
      },
      forget: (url) => void this.#forget.run([keyOf(url)]),
    };
  }

  expire(): void {
    this.#expire.run([Date.now() - KEPT_MS]);
  }
}

/** Whatever may log in. Versions are kept apart by it, or a diff would show one caller's page to another. */
function credentialsOf(urls: string[], { headers, actions }: ScrapeOptions): unknown {
  const logins = urls
    .map((url) => new URL(url))
    .flatMap(({ username, password }) => (username || password ? `${username}:${password}` : []));
  return [[...new Headers(headers)], actions.filter(({ type }) => type === 'write'), [...new Set(logins)].sort()];
}

function changeSince(last: Version | undefined, { markdown = '' }: Document, withDiff = false): ChangeTracking {
  if (!last) return { changeStatus: 'new', previousScrapeAt: null };
  const before: string = JSON.parse(last.markdown);
  const previousScrapeAt = new Date(last.at).toISOString();
  if (before === markdown) return { changeStatus: 'same', previousScrapeAt };
  return { changeStatus: 'changed', previousScrapeAt, diff: withDiff ? { text: diffOf(before, markdown) } : undefined };
}

function diffOf(before: string, after: string): string {
  const options = { maxEditLength: MOST_EDITS, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch('previous', 'current', `${before}\n`, `${after}\n`, undefined, undefined, options);
  if (patch !== undefined) return patch;
  const [removed, added] = [before.split('\n'), after.split('\n')];
  const head = ['--- previous', '+++ current', `@@ -1,${removed.length} +1,${added.length} @@`];
  return `${[...head, ...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`)].join('\n')}\n`;
}
