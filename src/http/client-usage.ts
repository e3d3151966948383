import type { Client, FetchOptions } from '../core/contracts/client.js';

/** Knows who is using a client, so that it is closed only when nobody is. */
export class ClientUsage {
  readonly #keepAlive: number | undefined;
  readonly #onIdle: () => unknown;
  /** Those whose crawl has ended. Each may be a wrapper, with a `close` of its own. */
  readonly #toClose = new Set<Client>();
  #users = 0;
  #timer: NodeJS.Timeout | undefined;

  /** `onIdle` is called when nobody has used the client for `keepAlive` milliseconds. */
  constructor(keepAlive: number | undefined, onIdle: () => unknown = () => {}) {
    this.#keepAlive = keepAlive;
    this.#onIdle = onIdle;
  }

  readonly holdOpen = (client: Client): (() => Promise<void>) => {
    this.#begin();
    return () => {
      if (this.#keepAlive === undefined) this.#toClose.add(client);
      return this.#end();
    };
  };

  during<T>(options: FetchOptions | undefined, fetching: () => Promise<T>): Promise<T> {
    // A crawl holds the client for its own fetches, and those that outlive it are to be aborted.
    if (options?.context && this.#keepAlive === undefined) return fetching();
    this.#begin();
    return fetching().finally(() => this.#end().catch((error) => process.emitWarning(error)));
  }

  #begin(): void {
    if (this.#users++ > 0 || this.#keepAlive === undefined) return;
    clearTimeout(this.#timer);
    // The browser does not keep the process running, so this does while there is work.
    this.#timer = setInterval(() => {}, 60_000);
  }

  async #end(): Promise<void> {
    if (--this.#users > 0) return;
    clearInterval(this.#timer);
    if (this.#keepAlive !== undefined) this.#timer = setTimeout(this.#onIdle, this.#keepAlive).unref();
    const clients = [...this.#toClose];
    this.#toClose.clear();
    await Promise.all(clients.map((client) => client.close?.()));
  }
}
