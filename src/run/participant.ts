import type { Unchanged, Visit } from '../core/contracts/download.js';
import type { StateChange } from '../core/contracts/store.js';
import type { Request } from '../core/request.js';
import type { HttpResponse } from '../core/response.js';
import type { Stats } from '../core/stats.js';
import type { Coverage } from './coverage.js';
import type { Verdict } from './judge.js';
import type { OutputLog } from './output-log.js';
import type { PageResult } from './page-result.js';

/** A run whose outcome is final. */
export interface EndedRun extends Verdict {
  /** The same for every process and every resumption of one crawl. */
  crawl: string;
  stats: Stats;
  /** No work is left that a later run could resume. */
  isFinished: boolean;
  /** Another worker ended the shared crawl, and has stored all that follows from it. */
  isFollower: boolean;
  /** As in `Coverage`, whatever the outcome. */
  lostQueries?: readonly string[];
}

/** The one way to take part in a run. */
export interface RunParticipant {
  /** Asked before a page is skipped. False has it read in full. `source` names its record; `skipSeen` has none. */
  allowsSkip?(visit: Visit, source: string | undefined): Promise<boolean>;
  /** Gives the writes that are stored together with the page's links and the end of its lease. A throw ends the crawl. */
  commitPage?(result: PageResult): StateChange[] | Promise<StateChange[]>;
  /**
   * Called whatever the outcome. Only the process that accepts a run gets `coverage`, which alone may allow a deletion.
   * A resumed crawl can end more than once.
   */
  endRun?(run: EndedRun, coverage: Coverage | undefined): void | Promise<void>;
}

/** A page that is settled once the queue has run dry, with no request of its own. */
export interface LatePage {
  key: string;
  request: Request;
  found: Unchanged | { kind: 'gone'; reason: 'status' | 'callback' | 'unreached'; items: unknown[] };
  /** Stored with its commit. */
  changes?: readonly StateChange[];
}

/** A callback that was run for an audit. `log` is undefined if it threw, and `outputs` gives it all again. */
export interface CallbackTrial {
  log: OutputLog | undefined;
  outputs: Iterable<unknown>;
}

export type TryCallback = (response: HttpResponse) => Promise<CallbackTrial>;
