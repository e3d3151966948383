import type { EndHook, Step } from '../core/contracts/download.js';
import type { Frontier, Lease } from '../core/contracts/frontier.js';
import type { ItemSink } from '../core/contracts/items.js';
import type { Logger } from '../core/contracts/logger.js';
import type { Request } from '../core/request.js';
import type { SpiderResponse } from '../core/spider-response.js';
import type { Stats } from '../core/stats.js';
import type { Admission } from './admission.js';

/** The user's code. What each call gives is sorted into items and requests. */
export interface Handlers {
  onResponse(response: SpiderResponse): unknown;
  onFailedResponse(response: SpiderResponse): unknown;
  onNotModified(response: SpiderResponse): unknown;
}

/** A request that gave nothing, or not all it should have. */
export interface Failure {
  url: string;
  method: string;
  /** What a callback threw. */
  cause?: unknown;
  /** An error's kind, `status`, `callback`, `schema`, `pipeline`, `disallowed` or `dropped`. */
  kind: string;
  reason: string;
  status?: number;
}

export interface StartSource {
  requests(): AsyncIterable<Request> | Iterable<Request>;
  /** An endless source must be left once `maxRequests` is reached; a list can be counted to its end. */
  mayBeEndless: boolean;
}

/** How start requests are queued: so many one by one, and then in batches that are held for at most `wait` ms. */
export type SeedBatching = { readSingly: number; size: number; wait?: number };

/** How the reader of the items holds the crawl back. */
export interface Delivery {
  /** Runs a page's callbacks, each of which may hold an item that the reader has no room for. */
  inHand<T>(work: () => Promise<T>): Promise<T>;
  /** Resolves once the reader has every item so far, or with false if it left without them. */
  untilTaken?(): Promise<boolean>;
}

/** All that the engine knows of a crawl. */
export interface EngineParts {
  frontier: Frontier;
  resumed: boolean;
  start: StartSource;
  seedBatching: SeedBatching;
  admission: Admission;
  pageKeyOf(lease: Lease): string | Promise<string>;
  /** The download chain. The last step never calls `next`. */
  steps: readonly Step[];
  handlers: Handlers;
  items: ItemSink;
  delivery: Delivery;
  endHooks: readonly EndHook[];
  concurrency: number;
  stats: Stats;
  logger: Logger;
  onFailure(failure: Failure): void;
  /** A yielded request was not queued, because of its URL. Called each time that it is yielded. */
  onRefusedLink?(failure: Failure): void;
  /** Some links will not be followed, so a page that is not reached may still exist. */
  onCutShort(reason: string): Promise<void>;
}
