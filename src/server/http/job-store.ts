import type Database from 'libsql';
import type { Document } from '../operations/document.js';
import type { BatchRequest, CrawlRequest } from '../operations/requests.js';
import { DAY_MS, digestOf, type StateFolder } from '../operations/state.js';

/** Of 10 MB, with room for the rest of a reply. */
const MOST_RESULT_BYTES = 9_900_000;
const MOST_RESULTS_A_REPLY = 10_000;

export type JobRequest = ({ kind: 'crawl' } & CrawlRequest) | ({ kind: 'batch' } & BatchRequest);

export interface JobRow {
  id: string;
  kind: JobRequest['kind'];
  status: 'scraping' | 'completed' | 'failed' | 'cancelled';
  /** How many URLs a batch has. */
  size: number | null;
  completed: number;
  endedAt: number | null;
  error: string | null;
}

export interface PageFailure {
  url: string;
  kind: string;
  reason: string;
}

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS jobs (
    id TEXT PRIMARY KEY, kind TEXT NOT NULL, size INTEGER, request TEXT,
    status TEXT NOT NULL DEFAULT 'scraping', hasBegun INTEGER NOT NULL DEFAULT 0, endedAt INTEGER, error TEXT
  );
  CREATE TABLE IF NOT EXISTS results (
    job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE, position INTEGER NOT NULL,
    url TEXT NOT NULL, content TEXT, bytes INTEGER NOT NULL, document TEXT NOT NULL,
    UNIQUE (job, position), UNIQUE (job, url), UNIQUE (job, content)
  );
  CREATE TABLE IF NOT EXISTS failures (
    job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE, url TEXT NOT NULL, kind TEXT NOT NULL, reason TEXT NOT NULL,
    UNIQUE (job, url)
  )`;

const COUNT = 'SELECT coalesce(max(position) + 1, 0) FROM results WHERE job = ?1';

const STATEMENTS = {
  add: 'INSERT INTO jobs (id, kind, size, request) VALUES (?, ?, ?, ?)',
  get: `SELECT id, kind, status, size, endedAt, error, (${COUNT}) AS completed FROM jobs WHERE id = ?1 AND coalesce(endedAt >= ?2, 1)`,
  unfinished: "SELECT id, request, hasBegun FROM jobs WHERE status = 'scraping' ORDER BY rowid",
  begin: 'UPDATE jobs SET hasBegun = 1 WHERE id = ?',
  // The request may hold the caller's secrets, and is of no more use.
  end: "UPDATE jobs SET status = ?, error = ?, endedAt = ?, request = NULL WHERE id = ? AND status = 'scraping'",
  expire: 'DELETE FROM jobs WHERE endedAt < ?',
  addResult: `INSERT OR IGNORE INTO results VALUES (?1, (${COUNT}), ?2, ?3, ?4, ?5)`,
  sizes: 'SELECT bytes FROM results WHERE job = ? AND position >= ? ORDER BY position LIMIT ?',
  results: 'SELECT document FROM results WHERE job = ? AND position >= ? ORDER BY position LIMIT ?',
  addFailure: 'REPLACE INTO failures VALUES (?, ?, ?, ?)',
  failures: `SELECT url, kind, reason FROM failures
    WHERE job = ?1 AND NOT EXISTS (SELECT 1 FROM results WHERE job = ?1 AND url = failures.url) ORDER BY rowid`,
};

/** Jobs and their results, on disk, so that neither fills the memory nor dies with the process. */
export class JobStore {
  readonly #sql: Record<keyof typeof STATEMENTS, Database.Statement<unknown[]>>;

  constructor(state: StateFolder) {
    // Two servers would both resume the same jobs.
    const database = state.openDatabase('jobs.sqlite', SCHEMA, { isExclusive: true });
    this.#sql = Object.fromEntries(
      Object.entries(STATEMENTS).map(([name, sql]) => [name, database.prepare(sql)]),
    ) as never;
  }

  add(id: string, request: JobRequest): void {
    this.#sql.add.run([
      id,
      request.kind,
      request.kind === 'batch' ? request.urls.length : null,
      JSON.stringify(request),
    ]);
  }

  get(id: string): JobRow | undefined {
    return this.#sql.get.get([id, Date.now() - DAY_MS]) as JobRow | undefined;
  }

  unfinished(): { id: string; request: JobRequest; hasBegun: boolean }[] {
    const rows = this.#sql.unfinished.all([]) as { id: string; request: string; hasBegun: number }[];
    return rows.map(({ id, request, hasBegun }) => ({ id, request: JSON.parse(request), hasBegun: hasBegun === 1 }));
  }

  begin(id: string): void {
    this.#sql.begin.run([id]);
  }

  /** The first end stands. */
  end(id: string, status: Exclude<JobRow['status'], 'scraping'>, error?: string): void {
    this.#sql.end.run([status, error ?? null, Date.now(), id]);
  }

  expire(): void {
    this.#sql.expire.run([Date.now() - DAY_MS]);
  }

  /**
   * Gives whether it was added. A resumed spider repeats the pages that were in flight, and in a crawl several listed URLs
   * may redirect to one page.
   */
  addResult(id: string, kind: JobRequest['kind'], document: Document): boolean {
    const { sourceURL, url } = document.metadata;
    const json = JSON.stringify(document);
    const bytes = Buffer.byteLength(json) + ','.length;
    if (bytes > MOST_RESULT_BYTES) {
      const reason = 'The result is larger than the 10 MB that a reply may hold. Scrape the page by itself.';
      this.addFailure(id, { url: sourceURL, kind: 'too-large', reason });
      return false;
    }
    const content = kind === 'crawl' ? digestOf([url, document.markdown, document.html]) : null;
    return this.#sql.addResult.run([id, sourceURL, content, bytes, json]).changes > 0;
  }

  /** As JSON, in the order they came, and as many as one reply holds. */
  results(id: string, skip: number, limit = MOST_RESULTS_A_REPLY): string[] {
    const sizes = this.#sql.sizes.all([id, skip, Math.min(limit, MOST_RESULTS_A_REPLY)]) as { bytes: number }[];
    let total = 0;
    const fitting = sizes.filter(({ bytes }) => {
      total += bytes;
      return total <= MOST_RESULT_BYTES;
    });
    return (this.#sql.results.all([id, skip, fitting.length]) as { document: string }[]).map((row) => row.document);
  }

  addFailure(id: string, { url, kind, reason }: PageFailure): void {
    this.#sql.addFailure.run([id, url, kind, reason]);
  }

  /** Of the pages that have no result. */
  failures(id: string): PageFailure[] {
    return this.#sql.failures.all([id]) as PageFailure[];
  }
}
