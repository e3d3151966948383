import type { Verdict } from '../outcome.js';
import type { Stats } from '../stats.js';
import type { StateChange } from './store.js';

/** A run whose outcome is final: its sweep for gone pages is done, and its pipelines have closed. */
export interface EndedRun extends Verdict {
  /** The same for every process and every resumption of one crawl. */
  crawl: string;
  stats: Stats;
}

/**
 * A part that acts on a run's outcome, whichever it is, while the store is still open. Of the workers that finish a
 * shared crawl only one calls it; a worker that is stopped or fails calls it for itself. A crawl that is killed after
 * the transaction and then resumed calls it a second time, with the same `crawl`.
 */
export interface OutcomeListener {
  /** Its changes for the one transaction that records the run. Only an accepted run may move a baseline. */
  changesFor?(run: EndedRun): Promise<readonly StateChange[]>;
  /** Called after that transaction. */
  recorded?(run: EndedRun): Promise<void>;
}
