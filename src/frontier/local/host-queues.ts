import { Heap, type Slots, TrackedSlots } from '../../util/heap.js';
import { getOrAdd } from '../../util/maps.js';
import { HostPacing } from './host-pacing.js';

/** A request's place in line. */
export interface Ticket {
  readonly priority: number;
  /** Grows with each arrival. */
  readonly order: number;
}

export interface Host<T> {
  readonly name: string;
  readonly pacing: HostPacing;
  readonly tickets: Heap<T>;
  leased: number;
  /** The one heap of hosts that it is in. None while it is empty or at its concurrency. */
  heap: Heap<Host<T>> | undefined;
  position: number;
  wakesAt: number;
}

function goesFirst(a: Ticket, b: Ticket): boolean {
  return a.priority === b.priority ? a.order < b.order : a.priority > b.priority;
}

function hasBetterTicket<T extends Ticket>(a: Host<T>, b: Host<T>): boolean {
  return goesFirst(a.tickets.first as T, b.tickets.first as T);
}

/** A queue for each host, and the hosts sorted by whether they may be asked. Every step costs O(log n). */
export class HostQueues<T extends Ticket> {
  /** Tickets that are queued or deferred. */
  waiting = 0;
  leased = 0;
  readonly #concurrency: number;
  readonly #newSlots: (() => Slots<T>) | undefined;
  readonly #hosts = new Map<string, Host<T>>();
  readonly #ready = new Heap<Host<T>>(hasBetterTicket, new TrackedSlots());
  readonly #closed = new Heap<Host<T>>(hasBetterTicket, new TrackedSlots());
  readonly #resting = new Heap<Host<T>>((a, b) => a.wakesAt < b.wakesAt, new TrackedSlots());
  readonly #deferred = new Heap<{ host: Host<T>; ticket: T; due: number }>((a, b) => a.due < b.due);

  constructor(concurrencyPerHost: number, newSlots?: () => Slots<T>) {
    this.#newSlots = newSlots;
    this.#concurrency = concurrencyPerHost;
  }

  /** When time alone will next make a ticket available. */
  get nextChange(): number {
    return Math.min(this.#resting.first?.wakesAt ?? Infinity, this.#deferred.first?.due ?? Infinity);
  }

  host(name: string): Host<T> {
    return getOrAdd(this.#hosts, name, () => {
      const tickets = new Heap<T>(goesFirst, this.#newSlots?.());
      return { name, pacing: new HostPacing(), tickets, leased: 0, heap: undefined, position: 0, wakesAt: 0 };
    });
  }

  push(host: Host<T>, ticket: T, delay: number): void {
    this.waiting++;
    if (delay > 0) this.#deferred.push({ host, ticket, due: performance.now() + delay });
    else this.#enqueue(host, ticket);
  }

  /** A closed host that has tickets, or else the host with the best ticket among those that may be asked. */
  best(): Host<T> | undefined {
    const now = performance.now();
    for (let next = this.#deferred.first; next && next.due <= now; next = this.#deferred.first) {
      this.#deferred.removeAt(0);
      this.#enqueue(next.host, next.ticket);
    }
    while (this.#resting.first && this.#resting.first.wakesAt <= now) this.reorder(this.#resting.first);
    while (this.#closed.first && !this.#closed.first.pacing.closedUntil) this.reorder(this.#closed.first);
    return this.#closed.first ?? this.#ready.first;
  }

  take(host: Host<T>): T {
    const ticket = host.tickets.first as T;
    this.#leaveHeap(host);
    host.tickets.removeAt(0);
    host.leased++;
    this.leased++;
    this.waiting--;
    this.reorder(host);
    return ticket;
  }

  release(host: Host<T>): void {
    host.leased--;
    this.leased--;
    if (!host.heap) this.reorder(host);
  }

  /** Puts a host in the heap that it now belongs in. To be called whenever its pacing has changed. */
  reorder(host: Host<T>): void {
    this.#leaveHeap(host);
    if (!host.tickets.first) return;
    host.wakesAt = host.pacing.nextLease;
    if (host.pacing.closedUntil) host.heap = this.#closed;
    else if (host.leased >= this.#concurrency) return;
    else host.heap = host.wakesAt > performance.now() ? this.#resting : this.#ready;
    host.heap.push(host);
  }

  #enqueue(host: Host<T>, ticket: T): void {
    host.tickets.push(ticket);
    if (host.tickets.first === ticket) this.reorder(host);
  }

  #leaveHeap(host: Host<T>): void {
    host.heap?.removeAt(host.position);
    host.heap = undefined;
  }
}
