import type { Entry, HostPace, Tries } from '../../core/contracts/frontier.js';
import type { Tally } from '../../core/stats.js';
import type { Connection, Statement } from '../../storage/sqlite/connection.js';
import type { SeenSet } from '../admission.js';

const PAGE_OF_ROWS = 5000;
const READ_AHEAD = 32;
const MOST_DONE_LISTED = 64;

type Place = [id: number, host: string, priority: number, notBefore: number];
type Stored = [id: number, key: string, request: Uint8Array, failed: number, blocked: number];
type Crawl = [id: string, seeded: number, scheduled: number, totals: string];

/** What every commit rewrites. */
export interface Progress {
  scheduled: number;
  totals: Tally;
  /** Committed requests whose rows are still there. Deleting them in batches halves the disk pages that a commit writes. */
  done: readonly number[];
}

/** The SQL of an unfinished crawl. A request's row stays until its commit, so a lease costs no write. */
export class QueueTables {
  readonly seen: SeenSet;
  readonly #connection: Connection;
  readonly #insert: Statement;
  readonly #select: Statement<Stored>;
  readonly #selectFrom: Statement<Stored>;
  readonly #delete: Statement;
  readonly #defer: Statement;
  readonly #count: Statement;
  readonly #pause: Statement;
  #readAhead = new Map<number, Stored>();
  #lastRead = 0;
  #readsInOrder = 0;

  constructor(connection: Connection) {
    this.#connection = connection;
    this.#insert = connection.prepare('INSERT INTO queue (id, host, priority, key, request) VALUES (?, ?, ?, ?, ?)');
    const select = 'SELECT id, key, request, failed, blocked FROM queue';
    this.#select = connection.prepare(`${select} WHERE id = ?`);
    this.#selectFrom = connection.prepare(`${select} WHERE id >= ? ORDER BY id LIMIT ${READ_AHEAD}`);
    this.#delete = connection.prepare('DELETE FROM queue WHERE id IN (SELECT value FROM json_each(?))');
    this.#defer = connection.prepare('UPDATE queue SET not_before = ?, failed = ?, blocked = ? WHERE id = ?');
    this.#count = connection.prepare('UPDATE crawl SET scheduled = ?, totals = ?, done = ?');
    this.#pause = connection.prepare(`INSERT INTO pauses VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET
      paused_until = max(paused_until, excluded.paused_until), closed_until = max(closed_until, excluded.closed_until)`);
    const has = connection.prepare<[1]>('SELECT 1 FROM seen WHERE key = ?');
    const add = connection.prepare('INSERT OR IGNORE INTO seen VALUES (?)');
    this.seen = { has: (key) => has.get(key) !== undefined, add: (key) => add.run(key) };
  }

  crawl(): Crawl | undefined {
    return this.#connection.prepare<Crawl>('SELECT id, seeded, scheduled, totals FROM crawl').get();
  }

  begin(id: string): void {
    this.#connection.prepare('INSERT INTO crawl (id) VALUES (?)').run(id);
  }

  finishSeeding(): void {
    this.#connection.exec('UPDATE crawl SET seeded = 1');
  }

  /** Gives the progress as it now stands in the file. */
  save({ scheduled, totals, done }: Progress): Progress {
    const listed = done.length > MOST_DONE_LISTED ? [] : done;
    if (listed !== done) this.#delete.run(JSON.stringify(done));
    this.#count.run(scheduled, JSON.stringify(totals), JSON.stringify(listed));
    return { scheduled, totals, done: listed };
  }

  insert(id: number, { host, key, request }: Entry, encoded: Uint8Array): void {
    this.#insert.run(id, host, request.priority, key, encoded);
  }

  /** While requests go in order of arrival, several are read at once. */
  read(id: number): Stored | undefined {
    this.#readsInOrder = id === this.#lastRead + 1 ? this.#readsInOrder + 1 : 0;
    this.#lastRead = id;
    if (this.#readsInOrder >= READ_AHEAD && !this.#readAhead.has(id)) {
      this.#readAhead = new Map(this.#selectFrom.all(id).map((row) => [row[0], row]));
    }
    return this.#readAhead.get(id) ?? this.#select.get(id);
  }

  defer(id: number, notBefore: number, { failed, blocked }: Tries): void {
    this.#readAhead.delete(id);
    this.#defer.run(notBefore, failed, blocked, id);
  }

  /** Of the requests that are not committed. */
  *places(): Iterable<Place> {
    this.#connection.exec('DELETE FROM queue WHERE id IN (SELECT value FROM json_each((SELECT done FROM crawl)))');
    const after = this.#connection.prepare<Place>(
      `SELECT id, host, priority, not_before FROM queue WHERE id > ? ORDER BY id LIMIT ${PAGE_OF_ROWS}`,
    );
    for (let rows = after.all(-1); rows.length > 0; rows = after.all((rows.at(-1) as Place)[0])) yield* rows;
  }

  pause(host: string, { pausedUntil = 0, closedUntil = 0 }: HostPace): void {
    this.#pause.run(host, pausedUntil, closedUntil);
  }

  pauses(): [host: string, pausedUntil: number, closedUntil: number][] {
    return this.#connection.prepare<[string, number, number]>('SELECT * FROM pauses').all();
  }
}

/** Gives whether there was a crawl to clear. */
export function clearQueueTables(connection: Connection): boolean {
  if (!connection.prepare<[1]>('SELECT 1 FROM crawl').get()) return false;
  connection.transaction(() =>
    connection.exec('DELETE FROM queue; DELETE FROM seen; DELETE FROM pauses; DELETE FROM crawl'),
  );
  // It frees one page for each row that is read.
  connection.prepare('PRAGMA state.incremental_vacuum').all();
  return true;
}
