import type { Client } from '../../core/contracts/client.js';
import type { Step } from '../../core/contracts/download.js';
import type { StopSignals } from '../../engine/engine.js';
import type { Failure } from '../../engine/parts.js';
import type { ItemPipeline } from '../../pipelines/item-pipeline.js';
import type { ChangeReceiver } from '../../watch/watch.js';
import type { SpiderOptions } from '../settings.js';
import type { ItemChannel } from './item-channel.js';
import type { WriteLine } from './logging.js';

/** How `run()`, `stream()`, the command line and the test fixtures take part in a crawl. */
export interface CrawlHooks extends StopSignals {
  /** Gets each item as it leaves the last pipeline. The crawl waits for it. */
  deliver?(item: unknown): Promise<void> | void;
  /** The channel behind `deliver`, when items wait there for a reader. */
  channel?: ItemChannel;
  onFailure?(failure: Failure): void;
  /** Gets a request that was not queued because of its URL, each time that it is yielded. */
  onRefusedLink?(failure: Failure): void;
  /** Takes the log's place for what the crawl has to say, as it closes, about pages that could not be skipped. */
  onAdvice?(sentence: string): void;
  /** Opens the command's own files. It is part of the run, so that its failure is recorded and posted. */
  open?(): Promise<void>;
  /** Win over the spider's fields and options. */
  overrides?: SpiderOptions;
  /** Go before the rest of the download chain. */
  firstSteps?: readonly Step[];
  /** Run after the spider's own. */
  lastPipelines?: readonly ItemPipeline[];
  /** Gets each accepted run's item changes, as `onChanges` does. */
  exportChanges?: ChangeReceiver;
  /** What `reprise mend` must be given again of the command that started the crawl. */
  command?: { file?: string; flags?: readonly string[] };
  /** Takes the place of standard error for the spider's own logger. */
  writeLog?: WriteLine;
  /** Chooses the client that the crawl uses, given the spider's. */
  chooseClient?(client: Client): Client | Promise<Client>;
}

/** The key of `spider[CRAWL](hooks)`. Registered, since a loader may bring a second copy of the library. */
export const CRAWL: unique symbol = Symbol.for('reprise.crawl');
