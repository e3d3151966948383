import type { FetchFile } from '../core/contracts/files.js';
import type { CrawlIdentity } from '../core/contracts/frontier.js';
import type { Logger } from '../core/contracts/logger.js';
import type { OpenStore, StateChange, Store } from '../core/contracts/store.js';
import type { Dataset } from '../items/dataset.js';
import type { PlainUrl } from '../items/key.js';
import type { Coverage } from '../run/coverage.js';
import type { Baseline } from '../run/judge.js';
import type { ItemContext } from '../run/page-result.js';
import type { RunParticipant } from '../run/participant.js';

/** A built-in pipeline's part in one crawl. */
export interface PipelineRun extends RunParticipant {
  /** False once it has ended. */
  readonly isOpen: boolean;
  /** It passes on every item as it came. */
  readonly isTransparent?: boolean;
  /** It drops items that an earlier run gave, so what comes after it gets only what is new. */
  readonly holdsBackOldItems?: boolean;
  /** Set for an export once it is open, unless Redis has its data set. The ledger keeps a copy there. */
  readonly store?: Store & { readonly path: string };
  /** Whether it needs to know which pages are gone. */
  readonly followsPages?: boolean;
  /** Of the last accepted run, if an older release stored it with this export. */
  readonly formerBaseline?: Baseline;
  open?(): Promise<void>;
  /** Asked before the run is judged. A sentence on what it will lack makes the run `partial`. */
  describeGap?(coverage: Coverage): Promise<string | undefined>;
  /** Called last of all, once the ledger has been written to `store`. */
  close?(): void;
  /** Hears of an item that is still on its page, but that an earlier pipeline holds back as unchanged. */
  noteUnchanged?(context: ItemContext): void;
}

/** What holds for all the pipelines of a crawl. */
export interface CrawlFacts {
  readonly crawl: CrawlIdentity;
  /** What its state goes by. */
  readonly name: string;
  readonly logger: Logger;
  readonly openStore: OpenStore;
  readonly fetchFile?: FetchFile;
  readonly plainUrl: PlainUrl;
  readonly itemKey: readonly string[];
  /** @internal The history's, if the crawl keeps one. It is accepted after the pipelines' data sets. */
  readonly history?: Dataset<{ item: unknown }>;
  /** An older release began the crawl. */
  readonly isInherited: boolean;
  readonly settings: Readonly<
    Record<'resume' | 'conditionalRequests' | 'replayItems' | 'skipSeen' | 'developmentMode', boolean>
  >;
}

/** The crawl as a built-in pipeline sees it from its place in the chain. */
export interface CrawlContext extends CrawlFacts {
  /** Every pipeline before this place passes on each item as it came. */
  readonly getsItemsAsYielded: boolean;
  /** The source of those before it that may not. Rows that other code has made are not current. */
  readonly earlierCode: readonly string[];
  readonly isBehindChangedItems: boolean;
  /** The first pipeline to ask for a name gets it, and the next a longer one. */
  claimName(name: string): string;
  /** How far an export had come when this crawl last stored a page as done. Only under `resume`. */
  storedPosition(output: string): number | undefined;
  /** The write that stores it with a page, if it has moved. */
  notePosition(output: string, position: number): StateChange[];
  /**
   * Adds a part to the crawl, and opens it. `readsContextAtOnce` promises that `itemContext()` is called before
   * anything is awaited, which is much cheaper.
   */
  join(run: PipelineRun, readsContextAtOnce: boolean): Promise<void>;
  /** Undefined for an item that comes from no page, or from one that is already committed. */
  itemContext(): ItemContext | undefined;
  announceUnchanged(context: ItemContext): void;
  /** Ends a pipeline's part with the run's outcome. Only the first call does anything. */
  end(run: PipelineRun): Promise<void>;
}
