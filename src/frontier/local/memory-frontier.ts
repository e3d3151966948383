import { randomUUID } from 'node:crypto';
import type {
  CrawlIdentity,
  Entry,
  Frontier,
  FrontierOptions,
  HostPace,
  Lease,
  Tries,
  Work,
} from '../../core/contracts/frontier.js';
import type { OpenStore, StateChange } from '../../core/contracts/store.js';
import type { Request } from '../../core/request.js';
import type { Tally } from '../../core/stats.js';
import { admit, claimPage } from '../admission.js';
import type { Ticket } from './host-queues.js';
import { Scheduler } from './scheduler.js';

interface Queued extends Ticket {
  readonly request: Request;
  readonly key: string;
  readonly tries: Tries;
}

const MOST_CHANGES_WAITING = 200;
const UNTRIED: Tries = Object.freeze({ failed: 0, blocked: 0 });

/** The frontier of a crawl that lives and dies with its process. */
export class MemoryFrontier implements Frontier {
  readonly #scheduler: Scheduler<Queued>;
  readonly #openStore: OpenStore;
  readonly #maxRequests: number;
  readonly #levelOf: FrontierOptions['levelOf'];
  readonly #seen = new Set<string>();
  readonly #leases = new Map<Lease, Queued>();
  readonly #unwritten: StateChange[] = [];
  #scheduled = 0;
  #writes: Promise<unknown> = Promise.resolve();

  constructor(options: FrontierOptions, openStore: OpenStore) {
    this.#scheduler = new Scheduler(options);
    this.#openStore = openStore;
    this.#maxRequests = options.maxRequests ?? Infinity;
    this.#levelOf = options.levelOf;
  }

  async open(): Promise<CrawlIdentity> {
    return { id: randomUUID(), resumed: false };
  }

  async claimSeeding(signal: AbortSignal): Promise<boolean> {
    return !signal.aborted && !this.#scheduler.seeded;
  }

  wantsMore(signal: AbortSignal): Promise<void> {
    return this.#scheduler.wantsMore(signal);
  }

  async finishSeeding(): Promise<void> {
    this.#scheduler.finishSeeding();
  }

  async add(entries: readonly Entry[]): Promise<Tally> {
    return this.#queue(entries);
  }

  async claimPage(page: string, { key }: Lease): Promise<boolean> {
    return claimPage(this.#seen, page, key);
  }

  async lease(signal: AbortSignal): Promise<Lease | undefined> {
    const grant = await this.#scheduler.next(signal);
    if (!grant) return undefined;
    const { ticket, host, hostClosedUntil } = grant;
    const lease = { request: ticket.request, key: ticket.key, host, tries: ticket.tries, hostClosedUntil };
    this.#leases.set(lease, ticket);
    return lease;
  }

  takeTurn(host: string, maxWait: number, signal: AbortSignal): Promise<boolean> {
    return this.#scheduler.takeTurn(host, maxWait, signal);
  }

  async pace(host: string, pace: HostPace): Promise<void> {
    this.#scheduler.pace(host, pace);
  }

  async closedUntil(host: string): Promise<number | undefined> {
    return this.#scheduler.closedUntil(host);
  }

  async commit({ children, changes }: Work, lease?: Lease): Promise<Tally> {
    const admitted = this.#queue(children);
    for (const change of changes) this.#unwritten.push(change);
    const isDue = changes.some(({ mayWait }) => !mayWait) || this.#unwritten.length >= MOST_CHANGES_WAITING;
    await (isDue ? this.#write() : this.#writes);
    if (lease && this.#leases.delete(lease)) {
      this.#scheduler.release(lease.host);
      this.#scheduler.serve();
    }
    return admitted;
  }

  async defer(lease: Lease, { delay, tries }: Parameters<Frontier['defer']>[1]): Promise<void> {
    const ticket = this.#leases.get(lease);
    if (!ticket) return;
    this.#leases.delete(lease);
    this.#scheduler.push(lease.host, { ...ticket, tries }, delay);
    this.#scheduler.release(lease.host);
    this.#scheduler.serve();
  }

  async claimEnding(signal: AbortSignal): Promise<boolean> {
    await this.#write();
    return !signal.aborted;
  }

  async close(_finished: boolean): Promise<void> {
    this.#scheduler.close();
    await this.#write();
  }

  #queue(entries: readonly Entry[]): Tally {
    if (entries.length === 0) return {};
    const admitted = admit(entries, this.#seen, this.#maxRequests - this.#scheduled, ({ request, key, host }) => {
      const order = this.#scheduled++;
      const ticket = { priority: request.priority, order, request, key, tries: UNTRIED };
      this.#scheduler.push(host, ticket, 0, this.#levelOf?.(request));
    });
    this.#scheduler.serve();
    return admitted;
  }

  #write(): Promise<unknown> {
    const changes = this.#unwritten.splice(0);
    if (changes.length === 0) return this.#writes;
    const write = this.#writes.then(async () => (await this.#openStore()).write(changes));
    // The commit that asked for the write reports its failure.
    this.#writes = write.catch(() => {});
    return write;
  }
}
