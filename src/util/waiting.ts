const LONGEST_TIMEOUT = 2 ** 31 - 1;

/** A call that waits for an answer, or gets `onAbort` when its signal fires. It leaves no listener behind. */
export class Waiter<T> {
  readonly promise: Promise<T>;
  answered = false;
  #resolve!: (value: T) => void;
  readonly #signal: AbortSignal;
  readonly #abort: () => void;

  constructor(signal: AbortSignal, onAbort: T, afterAbort?: () => void) {
    this.promise = new Promise((resolve) => {
      this.#resolve = resolve;
    });
    this.#signal = signal;
    this.#abort = () => {
      this.answer(onAbort);
      afterAbort?.();
    };
    if (signal.aborted) this.answer(onAbort);
    else signal.addEventListener('abort', this.#abort);
  }

  answer(value: T): void {
    this.answered = true;
    this.#signal.removeEventListener('abort', this.#abort);
    this.#resolve(value);
  }
}

/** One timer, set for a moment of `performance.now()`. It may ring early, so whoever it wakes looks at the clock. */
export class Alarm {
  readonly #ring: () => void;
  #at = Infinity;
  #timer: NodeJS.Timeout | undefined;

  constructor(ring: () => void) {
    this.#ring = () => {
      this.#at = Infinity;
      ring();
    };
  }

  /** Infinity turns it off. */
  set(at: number): void {
    if (at === this.#at) return;
    this.#at = at;
    clearTimeout(this.#timer);
    if (at < Infinity) this.#timer = setTimeout(this.#ring, timeoutFor(at - performance.now()));
  }
}

export function timeoutFor(milliseconds: number): number {
  return Math.min(Math.max(Math.ceil(milliseconds), 1), LONGEST_TIMEOUT);
}

/** What `work` gives, or `onAbort` as soon as the signal fires. */
export async function unlessAborted<T>(signal: AbortSignal, onAbort: T, work: Promise<T>): Promise<T> {
  const waiter = new Waiter(signal, onAbort);
  try {
    return await Promise.race([work, waiter.promise]);
  } finally {
    waiter.answer(onAbort);
  }
}

/** Whether `work` ended in time. */
export async function within(milliseconds: number, work: Promise<unknown>): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<boolean>((resolve) => {
    timer = setTimeout(resolve, milliseconds, false);
  });
  return Promise.race([work.then(() => true), timeout]).finally(() => clearTimeout(timer));
}
