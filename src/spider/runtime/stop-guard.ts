import type { Step } from '../../core/contracts/download.js';
import { Abandoned } from '../../core/errors.js';
import type { StopSignals } from '../../engine/engine.js';
import { endsWithin, unlessAborted } from '../../util/waiting.js';

/** How long callbacks and pipelines get to finish, once a stopped crawl has no request in flight. */
const GRACE_MS = 5000;
/** The code that closes may be waiting for the very thing that never settled. */
const CLOSING_GRACE_MS = 1500;

/** Lets a stop end a crawl whose user code never settles. Pages that are given up on stay in the queue. */
export class StopGuard {
  readonly #signals: AbortSignal[];
  readonly #cancel: AbortSignal | undefined;
  readonly #stopping = new AbortController();
  readonly #cancelling = new AbortController();
  readonly #expiring = new AbortController();
  #requestsInFlight = 0;
  #isWatching = false;
  #timer: NodeJS.Timeout | undefined;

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

  /** Goes just before the client. */
  readonly step: Step = async (_visit, next) => {
    this.#requestsInFlight++;
    this.#restartGrace();
    try {
      return await next();
    } finally {
      this.#requestsInFlight--;
      this.#restartGrace();
    }
  };

  /** What `work` gives. Throws `Abandoned` if it outlasts the grace. */
  async watch<T extends object>(work: Promise<T>): Promise<T> {
    this.#isWatching = true;
    this.#restartGrace();
    const result = await unlessAborted(work, this.#expiring.signal, () => undefined).finally(() => {
      this.#isWatching = false;
      this.#restartGrace();
    });
    if (result) return result;
    this.#cancelling.abort();
    throw new Abandoned(`A callback or a pipeline was still busy ${GRACE_MS / 1000} s after the stop.`);
  }

  /** For the user's code that closes. It takes as long as it likes, unless other code of theirs never settled. */
  async close(work: unknown): Promise<void> {
    await (this.#expiring.signal.aborted ? endsWithin(CLOSING_GRACE_MS, Promise.resolve(work)) : work);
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
    clearTimeout(this.#timer);
    const isDue = this.#isWatching && (this.#requestsInFlight === 0 || this.#cancelling.signal.aborted);
    if (isDue) this.#timer = setTimeout(() => this.#expiring.abort(), GRACE_MS);
  }
}
