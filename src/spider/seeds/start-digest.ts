import type { Store } from '../../core/contracts/store.js';
import { digest } from '../../core/fingerprint.js';
import type { Request } from '../../core/request.js';
import type { StartSource } from '../../engine/parts.js';
import { OUTCOME } from '../../storage/spaces.js';

const KEY = 'start requests';

export interface StartDigestOptions {
  crawl: string;
  /** Given when another process may end the crawl than the one that reads its start requests. */
  store: Store | undefined;
  /** Requests past this many are never queued, and an endless source is left at no fixed point. */
  maxRequests: number | undefined;
}

/** Passes the start requests on, and keeps a digest of them that does not depend on their order. */
export class StartDigest implements StartSource {
  readonly mayBeEndless: boolean;
  readonly #source: StartSource;
  readonly #options: StartDigestOptions;
  #digest: string | undefined;

  constructor(source: StartSource, options: StartDigestOptions) {
    this.mayBeEndless = source.mayBeEndless;
    this.#source = source;
    this.#options = options;
  }

  async *requests(): AsyncGenerator<Request> {
    let sum = 0n;
    let count = 0;
    for await (const request of this.#source.requests()) {
      const { method, url, body } = request;
      const hash = digest(`${method} ${url} ${body?.length ? digest(body) : ''}`);
      sum += Buffer.from(hash, 'base64url').readBigUInt64BE();
      if (++count === this.#options.maxRequests) await this.#keep(sum);
      yield request;
    }
    await this.#keep(sum);
  }

  async read(): Promise<string | undefined> {
    const { crawl, store } = this.#options;
    if (this.#digest || !store) return this.#digest;
    const stored = await store.get<{ crawl: string; digest: string }>(OUTCOME, KEY);
    return stored?.crawl === crawl ? stored.digest : undefined;
  }

  async #keep(sum: bigint): Promise<void> {
    if (this.#digest) return;
    const { crawl, store } = this.#options;
    this.#digest = sum.toString(36);
    await store?.write([{ space: OUTCOME, key: KEY, value: { crawl, digest: this.#digest } }]);
  }
}
