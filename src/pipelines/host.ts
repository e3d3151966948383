import type { FetchFile } from '../core/contracts/files.js';
import type { CrawlIdentity } from '../core/contracts/frontier.js';
import type { CrawlEnd, ItemReport, PageSource } from '../core/contracts/items.js';
import type { Logger } from '../core/contracts/logger.js';
import type { OpenStore, StateChange } from '../core/contracts/store.js';
import type { Baseline } from '../core/outcome.js';
import type { Ledgers } from '../recrawl/ledger/ledgers.js';

/** A page whose items are under way. Built-in pipelines hold back what they have for it until it is committed. */
export interface OpenPage {
  readonly key: string;
  readonly source?: PageSource;
  readonly report: ItemReport;
  gone: boolean;
  /** Set for a page that went well: it was read and gave all its items, or it is as it was when it last gave them. */
  whole?: 'read' | 'unchanged';
  /** False once a flush has failed that may have held one of its items. */
  flushed: boolean;
  committed: boolean;
}

/** One item's way through the chain. */
export interface ItemContext {
  readonly page: OpenPage;
  failed: boolean;
}

/** A built-in pipeline's part in one crawl. */
export interface Participant {
  /** It drops items that an earlier run gave, so what comes after it sees only what is new. */
  readonly holdsBackOldItems?: boolean;
  /** Hears of an item that is still on its page, but that an earlier pipeline holds back as unchanged. */
  noteUnchanged?(item: unknown, page: OpenPage): void;
  /** Reads whatever `commit` needs, since that cannot wait. */
  prepare?(page: OpenPage): Promise<void>;
  commit(page: OpenPage): StateChange[];
  /** How far its output has come. Under `resume` it is stored with each page, and handed back to cut off the rest. */
  checkpoint?(): { output: string; position: number };
  /** For an export: that of the last accepted run, if it is stored with it. */
  baseline?(): Baseline | undefined;
  /** May be called twice. `host.end()` has the outcome by then. */
  close(): void;
}

/** The crawl as a built-in pipeline sees it from its place in the chain. */
export interface Host {
  readonly crawl: CrawlIdentity;
  readonly logger: Logger;
  readonly openStore: OpenStore;
  /** For following items from page to page and run to run. */
  readonly ledgers?: Ledgers;
  readonly fetchFile?: FetchFile;
  /** Whether a later process may take this crawl up where it stopped. */
  readonly resumable: boolean;
  readonly developmentMode: boolean;
  readonly getsOnlyNew: boolean;
  readonly skipsSeen: boolean;
  storedPosition(output: string): number | undefined;
  /** `readsContextAtOnce` promises that `itemContext()` is called before anything is awaited, which is much cheaper. */
  join(participant: Participant, readsContextAtOnce: boolean): void;
  /** Undefined for an item that comes from no page, or from one that is already committed. */
  itemContext(): ItemContext | undefined;
  announceUnchanged(item: unknown, page: OpenPage): void;
  end(): CrawlEnd;
}

// Registered symbols, since a loader may bring a second copy of this module.
/** A built-in's method that opens it, for the case that a subclass's `openSpider` has not. */
export const ENSURE_OPEN = Symbol.for('reprise.pipeline.ensureOpen');
export const USES_STATE = Symbol.for('reprise.pipeline.usesState');
const HOST = Symbol.for('reprise.pipeline.host');

/** While a pipeline opens, it carries its host. So does the spider, through which a pipeline that it wraps finds it. */
interface HostCarrier {
  [HOST]?: Host;
}

export async function openWithHost(host: Host, carriers: readonly object[], open: () => Promise<void>): Promise<void> {
  for (const carrier of carriers) Reflect.defineProperty(carrier, HOST, { value: host, configurable: true });
  try {
    await open();
  } finally {
    for (const carrier of carriers) Reflect.deleteProperty(carrier, HOST);
  }
}

/** Undefined for a pipeline that is driven by hand. */
export function findHost(pipeline: object, spider: object | undefined): Host | undefined {
  return (pipeline as HostCarrier)[HOST] ?? (spider as HostCarrier | undefined)?.[HOST];
}

export function usesState(pipelines: readonly object[]): boolean {
  return pipelines.some((pipeline) => USES_STATE in pipeline);
}
