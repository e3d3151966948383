import type { Entry, HostPace, Tries } from '../core/contracts/frontier.js';
import type { Connection, Statement } from '../state/connection.js';
import type { SeenSet } from './admission.js';

const PAGE_OF_ROWS = 5000;

type Place = [id: number, host: string, priority: number, notBefore: number];
type Stored = [key: string, request: Uint8Array, failed: number, blocked: number];
type Crawl = [id: string, seeded: number, scheduled: number, totals: string];

/** The SQL of an unfinished crawl. A request's row stays until its commit, so a lease costs no write. */
export class QueueTables {
  readonly seen: SeenSet;
  readonly #connection: Connection;
  readonly #insert: Statement;
  readonly #select: Statement<Stored>;
  readonly #delete: Statement;
  readonly #defer: Statement;
  readonly #count: Statement;
  readonly #pause: Statement;

  constructor(connection: Connection) {
    this.#connection = connection;
    this.#insert = connection.prepare('INSERT INTO queue (id, host, priority, key, request) VALUES (?, ?, ?, ?, ?)');
    this.#select = connection.prepare('SELECT key, request, failed, blocked FROM queue WHERE id = ?');
    this.#delete = connection.prepare('DELETE FROM queue WHERE id = ?');
    this.#defer = connection.prepare('UPDATE queue SET not_before = ?, failed = ?, blocked = ? WHERE id = ?');
    this.#count = connection.prepare('UPDATE crawl SET scheduled = ?, totals = ?');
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
    this.#connection.prepare("INSERT INTO crawl VALUES (?, 0, 0, '{}')").run(id);
  }

  finishSeeding(): void {
    this.#connection.exec('UPDATE crawl SET seeded = 1');
  }

  count(scheduled: number, totals: string): void {
    this.#count.run(scheduled, totals);
  }

  insert(id: number, { host, key, request }: Entry, encoded: Uint8Array): void {
    this.#insert.run(id, host, request.priority, key, encoded);
  }

  read(id: number): Stored | undefined {
    return this.#select.get(id);
  }

  delete(id: number): void {
    this.#delete.run(id);
  }

  defer(id: number, notBefore: number, { failed, blocked }: Tries): void {
    this.#defer.run(notBefore, failed, blocked, id);
  }

  *places(): Iterable<Place> {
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
