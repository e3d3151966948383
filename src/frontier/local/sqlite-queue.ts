import { randomUUID } from 'node:crypto';
import type { HostPace, Lease, RequestCodec, Work } from '../../core/contracts/frontier.js';
import { addTally, type Tally } from '../../core/stats.js';
import type { StateFile } from '../../storage/sqlite/state-file.js';
import { admit, areStartRequests, type SeenSet } from '../admission.js';
import type { Ticket } from './host-queues.js';
import { PackedTickets } from './packed-tickets.js';
import type { Committed, QueueStore, UnfinishedCrawl } from './queue-store.js';
import { clearQueueTables, type Progress, QueueTables } from './queue-tables.js';

/** Forgets the queue of a crawl that was cut short, and keeps all other state. Gives whether there was one. */
export function discardUnfinishedCrawl(state: StateFile): boolean {
  return clearQueueTables(state.connection);
}

/** The queue of a crawl that can be resumed. Requests and the seen-set are in the state file, and a ticket's `order` is its row. */
export class SqliteQueue implements QueueStore<Ticket> {
  readonly seen: SeenSet;
  readonly newSlots = (): PackedTickets => new PackedTickets();
  readonly #state: StateFile;
  readonly #codec: RequestCodec;
  readonly #tables: QueueTables;
  #progress: Progress = { scheduled: 0, totals: {}, done: [] };
  #isRereading = false;
  #commitFailure: { error: unknown; done: Ticket | undefined } | undefined;

  constructor(state: StateFile, codec: RequestCodec) {
    this.#state = state;
    this.#codec = codec;
    this.#tables = new QueueTables(state.connection);
    this.seen = this.#tables.seen;
  }

  open(): ReturnType<QueueStore<Ticket>['open']> {
    const crawl = this.#tables.crawl();
    if (!crawl) {
      const id = randomUUID();
      this.#tables.begin(id);
      return { id, resumed: false };
    }
    const [id, seeded, scheduled, totals] = crawl;
    this.#progress = { scheduled, totals: this.#state.decode(() => JSON.parse(totals)), done: [] };
    this.#isRereading = !seeded;
    const unfinished: UnfinishedCrawl<Ticket> = {
      isSeeded: Boolean(seeded),
      totals: { ...this.#progress.totals },
      pauses: this.#tables.pauses().map(([host, pausedUntil, closedUntil]) => [host, { pausedUntil, closedUntil }]),
      waiting: this.#waiting(),
    };
    return { id, resumed: true, unfinished };
  }

  read({ order }: Ticket): Pick<Lease, 'request' | 'key' | 'tries'> {
    const row = this.#tables.read(order);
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
    const totals = { ...this.#progress.totals };
    addTally(totals, tally);
    this.#progress = this.#state.connection.transaction(() => {
      this.#tables.defer(ticket.order, delay > 0 ? Date.now() + delay + 1 : 0, tries);
      return this.#tables.save({ ...this.#progress, totals });
    });
    return ticket;
  }

  notePause(host: string, pace: HostPace): void {
    this.#tables.pause(host, pace);
  }

  noteSeeded(): void {
    this.#tables.finishSeeding();
  }

  discard(): void {
    discardUnfinishedCrawl(this.#state);
  }

  *#waiting(): UnfinishedCrawl<Ticket>['waiting'] {
    for (const [order, host, priority, notBefore] of this.#tables.places())
      yield [host, { priority, order }, notBefore - Date.now()];
  }

  #commit({ children, changes, tally }: Work, maxRequests: number, ticket: Ticket | undefined): Committed<Ticket> {
    const { scheduled, done } = this.#progress;
    const isRereading = this.#isRereading && !ticket && areStartRequests(children);
    const totals = { ...this.#progress.totals };
    const queued: Committed<Ticket>['queued'] = [];
    let admitted: Tally = {};
    this.#progress = this.#state.connection.transaction(() => {
      admitted = admit(children, this.seen, maxRequests - scheduled, (entry) => {
        const order = scheduled + queued.length;
        this.#tables.insert(order, entry, this.#codec.encode(entry.request));
        queued.push([entry, { priority: entry.request.priority, order }]);
      });
      this.#state.apply(changes);
      addTally(totals, isRereading ? { ...admitted, requestsFiltered: 0 } : admitted);
      addTally(totals, tally);
      return this.#tables.save({
        scheduled: scheduled + queued.length,
        totals,
        done: ticket ? [...done, ticket.order] : done,
      });
    });
    return { admitted, queued };
  }
}
