import type { Client } from '../core/contracts/client.js';
import type { Logger } from '../core/contracts/logger.js';
import { messageOf, usageError } from '../core/errors.js';
import type { Outcome } from '../core/outcome.js';
import { isRequest, type Request } from '../core/request.js';
import { fetchChain } from './fetch-chain.js';
import type { FetchPurpose, Middleware, MiddlewareSpider } from './middleware.js';

/** A spider's `middlewares`, for one crawl. A method that none of them has costs nothing. */
export class Middlewares {
  /** Gives the request to queue, or `null` to drop it. */
  readonly schedule: ((request: Request) => Promise<Request | null>) | undefined;
  readonly #all: readonly Middleware[];
  readonly #spider: MiddlewareSpider;
  readonly #logger: Logger;
  readonly #opened: Middleware[] = [];

  constructor(all: readonly Middleware[], spider: MiddlewareSpider, logger: Logger) {
    this.#all = all;
    this.#spider = spider;
    this.#logger = logger;
    const scheduling = all.filter((middleware) => middleware.schedule);
    this.schedule = scheduling.length > 0 ? (request) => schedule(scheduling, request) : undefined;
  }

  /** What stored pages depend on. */
  get versions(): unknown[] {
    return this.#all.filter(({ version }) => version !== undefined).map(({ name, version }) => [name, version]);
  }

  async open(): Promise<void> {
    for (const middleware of this.#all) {
      await middleware.open?.(this.#spider);
      this.#opened.push(middleware);
    }
  }

  /** The outcome is final by now, so a failure here is only logged. */
  async close(outcome: Outcome): Promise<void> {
    for (const middleware of this.#opened.splice(0).reverse()) {
      try {
        await middleware.close?.(outcome, this.#spider);
      } catch (error) {
        this.#logger.error({ err: error }, `The middleware "${middleware.name}" failed to close: ${messageOf(error)}`);
      }
    }
  }

  /** `client`, with every fetch passing through the middlewares. All of a crawl's traffic must use such a client. */
  around(client: Client, purpose: FetchPurpose): Client {
    const middlewares = this.#all.filter((middleware) => middleware.fetch);
    if (middlewares.length === 0) return client;
    return fetchChain(middlewares, client, { purpose, spider: this.#spider, logger: this.#logger });
  }
}

async function schedule(middlewares: readonly Middleware[], given: Request): Promise<Request | null> {
  let request = given;
  for (const middleware of middlewares) {
    const result = await middleware.schedule?.(request);
    if (result === null) return null;
    if (!isRequest(result))
      throw usageError(`schedule() of the middleware "${middleware.name}" must return a Request, or null to drop it.`);
    if (result !== request) request = result.placed(given.lineage);
  }
  return request;
}
