import { randomUUID } from 'node:crypto';
import type { HostPace, Lease, RequestCodec, Work } from '../../core/contracts/frontier.js';
import { addTally, type Tally } from '../../core/stats.js';
import type { Connection, Statement } from '../../storage/sqlite/connection.js';
import type { StateFile } from '../../storage/sqlite/state-file.js';
import type { Slots } from '../../util/heap.js';
import { admit, areStartRequests, type SeenSet } from '../admission.js';
import type { Ticket } from './host-queues.js';
import type { Committed, QueueStore, UnfinishedCrawl } from './queue-store.js';

const PAGE_OF_ROWS = 5000;
const READ_AHEAD = 32;
const MOST_DONE_LISTED = 64;

type WaitingRow = [id: number, host: string, priority: number, notBefore: number];
type RequestRow = [id: number, key: string, request: Uint8Array, failed: number, blocked: number];
type CrawlRow = [id: string, seeded: number, scheduled: number, totals: string];

/** What every commit rewrites. */
interface Progress {
  scheduled: number;
  totals: Tally;
  /** Committed requests whose rows are still there. Deleting them in batches halves the disk pages that a commit writes. */
  done: readonly number[];
}

/** Forgets the queue of a crawl that was cut short, and keeps all other state. Gives whether there was one. */
export function discardUnfinishedCrawl({ connection }: StateFile): boolean {
  if (!connection.value('SELECT 1 FROM crawl')) return false;
  connection.transaction(() =>
    connection.exec('DELETE FROM queue; DELETE FROM seen; DELETE FROM pauses; DELETE FROM crawl'),
  );
  // It frees one page for each row that is read.
  connection.prepare('PRAGMA state.incremental_vacuum').all();
  return true;
}

/**
 * The queue of a crawl that can be resumed. Requests and the seen-set are in the state file, and a ticket's `order` is
 * its row. That stays until the request's commit, so a lease costs no write.
 */
export class SqliteQueue implements QueueStore<Ticket> {
  readonly seen: SeenSet = {
    has: (key) => this.#sql.value('SELECT 1 FROM seen WHERE key = ?', key) === 1,
    add: (key) => this.#sql.run('INSERT OR IGNORE INTO seen VALUES (?)', key),
  };
  readonly newSlots = (): PackedTickets => new PackedTickets();
  readonly #state: StateFile;
  readonly #sql: Connection;
  readonly #codec: RequestCodec;
  readonly #select: Statement<RequestRow>;
  readonly #selectFrom: Statement<RequestRow>;
  #readAhead = new Map<number, RequestRow>();
  #lastRead = 0;
  #readsInOrder = 0;
  #progress: Progress = { scheduled: 0, totals: {}, done: [] };
  #isRereading = false;
  #commitFailure: { error: unknown; done: Ticket | undefined } | undefined;

  constructor(state: StateFile, codec: RequestCodec) {
    this.#state = state;
    this.#sql = state.connection;
    this.#codec = codec;
    const select = 'SELECT id, key, request, failed, blocked FROM queue';
    this.#select = this.#sql.prepare(`${select} WHERE id = ?`);
    this.#selectFrom = this.#sql.prepare(`${select} WHERE id >= ? ORDER BY id LIMIT ${READ_AHEAD}`);
  }

  open(): ReturnType<QueueStore<Ticket>['open']> {
    const crawl = this.#sql.prepare<CrawlRow>('SELECT id, seeded, scheduled, totals FROM crawl').get();
    if (!crawl) {
      const id = randomUUID();
      this.#sql.run('INSERT INTO crawl (id) VALUES (?)', id);
      return { id, resumed: false };
    }
    const [id, seeded, scheduled, totals] = crawl;
    this.#progress = { scheduled, totals: this.#state.decode(() => JSON.parse(totals)), done: [] };
    this.#isRereading = !seeded;
    const pauses = this.#sql.prepare<[string, number, number]>('SELECT * FROM pauses').all();
    const unfinished: UnfinishedCrawl<Ticket> = {
      isSeeded: Boolean(seeded),
      totals: { ...this.#progress.totals },
      pauses: pauses.map(([host, pausedUntil, closedUntil]) => [host, { pausedUntil, closedUntil }]),
      waiting: this.#waiting(),
    };
    return { id, resumed: true, unfinished };
  }

  /** While requests go in order of arrival, several are read at once. */
  read({ order }: Ticket): Pick<Lease, 'request' | 'key' | 'tries'> {
    this.#readsInOrder = order === this.#lastRead + 1 ? this.#readsInOrder + 1 : 0;
    this.#lastRead = order;
    if (this.#readsInOrder >= READ_AHEAD && !this.#readAhead.has(order)) {
      this.#readAhead = new Map(this.#selectFrom.all(order).map((row) => [row[0], row]));
    }
    const row = this.#readAhead.get(order) ?? this.#select.get(order);
    return this.#state.decode(() => {
      if (!row) throw new Error('a queued request is missing');
      const [, key, request, failed, blocked] = row;
      return { request: this.#codec.decode(request), key, tries: { failed, blocked } };
    });
  }

  /** One transaction, done before it returns. After a failure no other page is taken, as it may rest on the failed one's work. */
  commit(work: Work, maxRequests: number, done: Ticket | undefined): Committed<Ticket> {
    const failure = this.#commitFailure;
    if (failure && (!done || done !== failure.done)) throw failure.error;
    try {
      this.#commitFailure = undefined;
      return this.#commit(work, maxRequests, done);
    } catch (error) {
      if (done || work.changes.length > 0) this.#commitFailure = { error, done };
      throw error;
    }
  }

  defer(ticket: Ticket, { delay, tries, tally }: Parameters<QueueStore<Ticket>['defer']>[1]): Ticket {
    const notBefore = delay > 0 ? Date.now() + delay + 1 : 0;
    const update = 'UPDATE queue SET not_before = ?, failed = ?, blocked = ? WHERE id = ?';
    this.#readAhead.delete(ticket.order);
    this.#transaction((progress) => {
      this.#sql.run(update, notBefore, tries.failed, tries.blocked, ticket.order);
      addTally(progress.totals, tally);
    });
    return ticket;
  }

  notePause(host: string, { pausedUntil = 0, closedUntil = 0 }: HostPace): void {
    const upsert = `INSERT INTO pauses VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET
      paused_until = max(paused_until, excluded.paused_until), closed_until = max(closed_until, excluded.closed_until)`;
    this.#sql.run(upsert, host, pausedUntil, closedUntil);
  }

  noteSeeded(): void {
    this.#sql.exec('UPDATE crawl SET seeded = 1');
  }

  discard(): void {
    discardUnfinishedCrawl(this.#state);
  }

  *#waiting(): UnfinishedCrawl<Ticket>['waiting'] {
    this.#sql.exec('DELETE FROM queue WHERE id IN (SELECT value FROM json_each((SELECT done FROM crawl)))');
    const after = this.#sql.prepare<WaitingRow>(
      `SELECT id, host, priority, not_before FROM queue WHERE id > ? ORDER BY id LIMIT ${PAGE_OF_ROWS}`,
    );
    for (let rows = after.all(-1); rows.length > 0; rows = after.all((rows.at(-1) as WaitingRow)[0])) {
      for (const [order, host, priority, notBefore] of rows) yield [host, { priority, order }, notBefore - Date.now()];
    }
  }

  #commit({ children, changes, tally }: Work, maxRequests: number, ticket: Ticket | undefined): Committed<Ticket> {
    const isRereading = this.#isRereading && !ticket && areStartRequests(children);
    const insert = 'INSERT INTO queue (id, host, priority, key, request) VALUES (?, ?, ?, ?, ?)';
    const committed: Committed<Ticket> = { admitted: {}, queued: [] };
    this.#transaction((progress) => {
      committed.admitted = admit(children, this.seen, maxRequests - progress.scheduled, (entry) => {
        const { host, key, request } = entry;
        const order = progress.scheduled++;
        this.#sql.run(insert, order, host, request.priority, key, this.#codec.encode(request));
        committed.queued.push([entry, { priority: request.priority, order }]);
      });
      this.#state.apply(changes);
      addTally(progress.totals, isRereading ? { ...committed.admitted, requestsFiltered: 0 } : committed.admitted);
      addTally(progress.totals, tally);
      if (ticket) progress.done = [...progress.done, ticket.order];
    });
    return committed;
  }

  /** `work` gets a copy of the progress, which is saved with its writes, and counts only once they are committed. */
  #transaction(work: (progress: Progress) => void): void {
    const progress = { ...this.#progress, totals: { ...this.#progress.totals } };
    this.#sql.transaction(() => {
      work(progress);
      if (progress.done.length > MOST_DONE_LISTED) {
        this.#sql.run('DELETE FROM queue WHERE id IN (SELECT value FROM json_each(?))', JSON.stringify(progress.done));
        progress.done = [];
      }
      const [totals, done] = [JSON.stringify(progress.totals), JSON.stringify(progress.done)];
      this.#sql.run('UPDATE crawl SET scheduled = ?, totals = ?, done = ?', progress.scheduled, totals, done);
    });
    this.#progress = progress;
  }
}

/** Bare tickets at 16 bytes each, outside the JavaScript heap, which would otherwise grow to several times their size. */
class PackedTickets implements Slots<Ticket> {
  length = 0;
  #numbers = new Float64Array(2);

  get(position: number): Ticket {
    return { priority: this.#numbers[2 * position] as number, order: this.#numbers[2 * position + 1] as number };
  }

  set(position: number, { priority, order }: Ticket): void {
    if (2 * position === this.#numbers.length) {
      const grown = new Float64Array(2 * this.#numbers.length);
      grown.set(this.#numbers);
      this.#numbers = grown;
    }
    this.#numbers[2 * position] = priority;
    this.#numbers[2 * position + 1] = order;
    if (position === this.length) this.length++;
  }

  pop(): Ticket {
    return this.get(--this.length);
  }
}
