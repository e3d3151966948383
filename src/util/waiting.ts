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

/** One timer, set for a moment of `performance.now()`. It may fire early, so whoever it wakes looks at the clock. */
export class Alarm {
  readonly #fire: () => void;
  #at = Infinity;
  #timer: NodeJS.Timeout | undefined;

  constructor(fire: () => void) {
    this.#fire = () => {
      this.#at = Infinity;
      fire();
    };
  }

  /** Infinity turns it off. */
  set(at: number): void {
    if (at === this.#at) return;
    this.#at = at;
    clearTimeout(this.#timer);
    if (at < Infinity) this.#timer = setTimeout(this.#fire, timeoutFor(at - performance.now()));
  }
}

export function timeoutFor(milliseconds: number): number {
  return Math.min(Math.max(Math.ceil(milliseconds), 1), LONGEST_TIMEOUT);
}

/** What `work` gives, or once the time is up, what `onTimeout` gives or throws. The work itself goes on. */
export function withTimeout<T, U>(work: Promise<T>, milliseconds: number, onTimeout: () => U): Promise<T | U> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(Promise.resolve().then(onTimeout)), timeoutFor(milliseconds));
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Whether `work` ended in time. */
export function endsWithin(milliseconds: number, work: Promise<unknown>): Promise<boolean> {
  return withTimeout(
    work.then(() => true),
    milliseconds,
    () => false,
  );
}

/** What `work` gives, or as soon as the signal fires, what `onAbort` gives. By default it throws the signal's reason. */
export function unlessAborted<T, U = never>(
  work: Promise<T>,
  signal: AbortSignal | undefined,
  onAbort?: () => U,
): Promise<T | U> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => (onAbort ? resolve(onAbort()) : reject(signal.reason));
    if (signal.aborted) abort();
    else signal.addEventListener('abort', abort, { once: true });
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort));
  });
}
