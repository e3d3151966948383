import type { Client } from '../../core/contracts/client.js';
import { Abandoned } from '../../core/errors.js';
import type { StopSignals } from '../../engine/engine.js';
import { Alarm } from '../../util/waiting.js';

/** How long the user's code gets to finish, once a stopped crawl has no request in flight. */
const GRACE_MS = 5000;
/** Code that closes may have a whole run's items to save. */
const CLOSING_GRACE_MS = 10_000;
/** Once some code has been given up on, the rest may be waiting for the very thing that never settled. */
const LAST_GRACE_MS = 1500;

/** Lets a stop end a crawl whose user code never settles. Pages that are given up on stay in the queue. */
export class StopGuard {
  readonly #signals: AbortSignal[];
  readonly #cancel: AbortSignal | undefined;
  readonly #stopping = new AbortController();
  readonly #cancelling = new AbortController();
  /** One for each piece of work that is being watched, with its grace. */
  readonly #alarms = new Map<Alarm, number>();
  #requestsInFlight = 0;
  #hasGivenUp = false;

  constructor({ drain, cancel }: StopSignals) {
    this.#signals = [drain, cancel].filter((signal) => signal !== undefined);
    this.#cancel = cancel;
    for (const signal of this.#signals) signal.addEventListener('abort', this.#follow);
    this.#follow();
  }

  /** `drain` fires on either kind of stop, and `cancel` also when the grace is over. */
  get signals(): Required<StopSignals> {
    return { drain: this.#stopping.signal, cancel: this.#cancelling.signal };
  }

  /** `client`, with its requests counted as in flight. Middlewares go around it, as they are the user's code too. */
  readonly counting = (client: Client): Client => ({
    crawlCapabilities: client.crawlCapabilities,
    fetch: async (url, options) => {
      this.#requestsInFlight++;
      this.#restartGrace();
      try {
        return await client.fetch(url, options);
      } finally {
        this.#requestsInFlight--;
        this.#restartGrace();
      }
    },
  });

  /** What `work` gives. Throws `Abandoned`, naming `subject`, if it outlasts the grace. */
  readonly watch = <T>(subject: string, work: T | Promise<T>, usualGraceMs = GRACE_MS): Promise<T> => {
    const graceMs = this.#hasGivenUp ? LAST_GRACE_MS : usualGraceMs;
    return new Promise((resolve, reject) => {
      const alarm = new Alarm(() => {
        this.#alarms.delete(alarm);
        this.#hasGivenUp = true;
        this.#cancelling.abort();
        reject(new Abandoned(`${subject} was still busy ${graceMs / 1000} s after the stop.`));
      });
      this.#alarms.set(alarm, graceMs);
      this.#restartGrace();
      Promise.resolve(work)
        .finally(() => {
          this.#alarms.delete(alarm);
          alarm.set(Infinity);
        })
        .then(resolve, reject);
    });
  };

  watchClosing(subject: string, work: unknown): Promise<unknown> {
    return this.watch(subject, work, CLOSING_GRACE_MS);
  }

  release(): void {
    for (const signal of this.#signals) signal.removeEventListener('abort', this.#follow);
  }

  readonly #follow = (): void => {
    if (this.#cancel?.aborted) this.#cancelling.abort();
    if (this.#signals.some(({ aborted }) => aborted)) this.#stopping.abort();
    this.#restartGrace();
  };

  #restartGrace(): void {
    if (!this.#stopping.signal.aborted) return;
    const isDue = this.#requestsInFlight === 0 || this.#cancelling.signal.aborted;
    for (const [alarm, graceMs] of this.#alarms) alarm.set(isDue ? performance.now() + graceMs : Infinity);
  }
}
