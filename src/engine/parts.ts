import type { Step } from '../core/contracts/download.js';
import type { Frontier, Lease } from '../core/contracts/frontier.js';
import type { Logger } from '../core/contracts/logger.js';
import type { StateChange } from '../core/contracts/store.js';
import type { Request } from '../core/request.js';
import type { HttpResponse } from '../core/response.js';
import type { SpiderResponse } from '../core/spider-response.js';
import type { Stats, Tally } from '../core/stats.js';
import type { GoneDetails } from '../recrawl/records/records.js';
import type { Recrawl } from '../recrawl/recrawl.js';
import type { OutputLog } from '../run/output-log.js';
import type { PageLedger } from '../run/page-ledger.js';
import type { LatePage, RunParticipant } from '../run/participant.js';
import type { Admission } from './admission.js';
import type { ItemParts } from './page-items.js';
import type { PageRun } from './page-run.js';

/** The user's code. What each call gives is sorted into items and requests. */
export interface Handlers {
  /** A sitemap that cannot be read whole says so through `onBroken`. */
  onResponse(response: SpiderResponse, onBroken: (reason: string) => Promise<void>): unknown;
  onGone(request: Request, details: GoneDetails): unknown;
  onFailedResponse(response: SpiderResponse): unknown;
  /** Absent unless the spider has its own, since most pages of a re-crawl would call it for nothing. */
  onNotModified?(response: SpiderResponse): unknown;
}

/** A request that gave nothing, or not all it should have. */
export interface Failure {
  url: string;
  method: string;
  /** What a callback threw. */
  cause?: unknown;
  /** An error's kind, `status`, `incomplete`, `sitemap`, `document`, `callback`, `schema`, `pipeline`, `disallowed` or `dropped`. */
  kind: string;
  reason: string;
  status?: number;
}

export interface StartSource {
  requests(): AsyncIterable<Request> | Iterable<Request>;
  /** An endless source must be left once `maxRequests` is reached; a list can be counted to its end. */
  mayBeEndless: boolean;
  batching: SeedBatching;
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
  crawl: string;
  settings: { replayItems: boolean; skipSeen: boolean };
  resumed: boolean;
  start: StartSource;
  admission: Admission;
  pageKeyOf(lease: Lease): Promise<string>;
  /** The key of a link's page from run to run. `key` is the link's own, if it has been admitted. */
  linkedPageOf(request: Request, key?: string): string;
  steps: readonly Step[];
  handlers: Handlers;
  items: ItemParts;
  participants: readonly RunParticipant[];
  /** Given when something follows pages from run to run. */
  ledger: Pick<PageLedger, 'isIncomplete'> | undefined;
  /** Given under `conditionalRequests`. */
  recrawl: Pick<Recrawl, 'recorder' | 'audits'> | undefined;
  /** Given when a page's outputs are stored. */
  newOutputLog: ((request: Request) => OutputLog) | undefined;
  /** Given for a crawl that can be resumed: the write that keeps a page for the run that does. */
  postpone: ((lease: Lease, tally: Tally) => StateChange) | undefined;
  /** Runs a commit. Under `resume` they go one at a time, as each stores how far the exports have come. */
  inOrder(commit: () => Promise<void>): Promise<void>;
  warnOfLack(response: HttpResponse, page: PageRun): void;
  delivery: Delivery;
  /** The crawl's closing work, done by one process once the queue has run dry. It gives the pages that it settles. */
  ending(): AsyncIterable<LatePage>;
  concurrency: number;
  stats: Stats;
  logger: Logger;
  onFailure(failure: Failure): void;
  /** A yielded request was not queued, because of its URL. Called each time that it is yielded. */
  onRefusedLink?(failure: Failure): void;
}
