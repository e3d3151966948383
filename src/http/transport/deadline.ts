import { FetchError } from '../../core/errors.js';

/** One listener a signal, however many fetches share it: Node warns of a leak from the eleventh on. */
const watchers = new WeakMap<AbortSignal, Set<Deadline>>();

/** Ends a visit when its time is up or its signal aborts. Lighter than an AbortController for each request. */
export class Deadline {
  /** Why the visit was stopped, once it has been. */
  error: FetchError | undefined;
  /** Set by whatever the visit is waiting for at the moment. */
  onStop: ((error: FetchError) => void) | undefined;
  readonly #timer: NodeJS.Timeout;
  readonly #peers: Set<Deadline> | undefined;

  constructor(timeout: number, signal: AbortSignal | undefined) {
    this.#timer = setTimeout(() => {
      this.stop(new FetchError('timeout', `No complete answer came within ${timeout / 1000} s ("timeout").`));
    }, timeout);
    if (signal?.aborted) this.stop(cancellation());
    else if (signal) this.#peers = watchersOf(signal).add(this);
  }

  stop(error: FetchError): void {
    this.error ??= error;
    this.onStop?.(this.error);
  }

  /** Rejects with the deadline's error if that comes first. */
  race<T>(promise: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.error) reject(this.error);
      this.onStop = reject;
      promise.then(resolve, reject);
    });
  }

  /** Starts the time anew. */
  renew(): void {
    this.#timer.refresh();
  }

  release(): void {
    clearTimeout(this.#timer);
    this.#peers?.delete(this);
  }
}

export function cancellation(): FetchError {
  return new FetchError('aborted', 'The request was cancelled.');
}

/** Waits, but no longer than until the signal aborts. */
export async function pause(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  if (milliseconds <= 0 || signal?.aborted) return;
  const deadline = new Deadline(milliseconds, signal);
  await new Promise((resolve) => {
    deadline.onStop = resolve;
  });
  deadline.release();
}

function watchersOf(signal: AbortSignal): Set<Deadline> {
  const known = watchers.get(signal);
  if (known) return known;
  const deadlines = new Set<Deadline>();
  watchers.set(signal, deadlines);
  const stopAll = (): void => {
    for (const deadline of deadlines) deadline.stop(cancellation());
  };
  signal.addEventListener('abort', stopAll, { once: true });
  return deadlines;
}
