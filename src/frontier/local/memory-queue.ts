import { randomUUID } from 'node:crypto';
import type { CrawlIdentity, Tries, Work } from '../../core/contracts/frontier.js';
import type { OpenStore, StateChange } from '../../core/contracts/store.js';
import { SetupError } from '../../core/errors.js';
import type { Request } from '../../core/request.js';
import { isHeapNearlyFull } from '../../util/heap-room.js';
import { admit } from '../admission.js';
import type { Ticket } from './host-queues.js';
import type { Committed, QueueStore } from './queue-store.js';

interface Queued extends Ticket {
  readonly request: Request;
  readonly key: string;
  readonly tries: Tries;
}

const UNTRIED: Tries = Object.freeze({ failed: 0, blocked: 0 });
const REQUESTS_BETWEEN_HEAP_CHECKS = 5000;
/** A Set throws at 2 ** 24 members. */
const MOST_SEEN = 16_000_000;

/** The queue of a crawl that lives and dies with its process. A ticket holds its request. */
export class MemoryQueue implements QueueStore<Queued> {
  readonly seen = new Set<string>();
  readonly #openStore: OpenStore;
  #scheduled = 0;
  #nextHeapCheck = REQUESTS_BETWEEN_HEAP_CHECKS;
  #writes: Promise<unknown> = Promise.resolve();

  constructor(openStore: OpenStore) {
    this.#openStore = openStore;
  }

  open(): CrawlIdentity {
    return { id: randomUUID(), resumed: false };
  }

  read(ticket: Queued): Queued {
    return ticket;
  }

  commit({ children, changes }: Work, maxRequests: number): Committed<Queued> {
    if (this.#scheduled >= this.#nextHeapCheck) this.#checkRoom();
    const queued: Committed<Queued>['queued'] = [];
    const admitted = admit(children, this.seen, maxRequests - this.#scheduled, (entry) => {
      const { request, key } = entry;
      queued.push([entry, { priority: request.priority, order: this.#scheduled++, request, key, tries: UNTRIED }]);
    });
    return { admitted, queued, writing: this.#write(changes) };
  }

  defer(ticket: Queued, { tries }: { tries: Tries }): Queued {
    return { ...ticket, tries };
  }

  flush(): Promise<unknown> {
    return this.#writes;
  }

  #write(changes: readonly StateChange[]): Promise<unknown> {
    if (changes.length === 0) return this.#writes;
    const write = this.#writes.then(async () => (await this.#openStore()).write(changes));
    // The commit that asked for the write reports its failure.
    this.#writes = write.catch(() => {});
    return write;
  }

  /** A process that runs out of heap dies on the spot, with nothing closed and nobody told. */
  #checkRoom(): void {
    if (this.seen.size > MOST_SEEN || isHeapNearlyFull()) {
      throw new SetupError(
        `Memory is nearly full after ${this.#scheduled.toLocaleString('en-US')} requests were queued. ` +
          'Set "resume" (-s resume=true), which keeps the queue on disk.',
      );
    }
    this.#nextHeapCheck = this.#scheduled + REQUESTS_BETWEEN_HEAP_CHECKS;
  }
}
