import type { Job } from '../job.js';
import type { RequestRules } from '../network/rules.js';
import type { BrowserClientOptions } from '../options.js';
import type { Slot } from '../pool/slot.js';
import type { Tab } from '../pool/tab.js';
import type { Sightings } from '../settle/sightings.js';

/** What all the visits of a browser share. */
export interface VisitSetup {
  options: BrowserClientOptions;
  rules: RequestRules;
  settleTimeout: number;
  /** The clocks, animations and polls that outlasted their grace, so that later pages need not wait it out. */
  endlessWork: Sightings;
  /** The late timers that took time and brought nothing, so that later pages do not pay for them. */
  idleTimers: Sightings;
}

/** A job in its tab, as the parts that watch, settle and act on the page see it. */
export interface TabVisit extends VisitSetup {
  job: Job;
  slot: Slot;
  tab: Tab;
  /** It begins with a request for the job's URL. A soft navigation and a login do not. */
  loadsDocument: boolean;
  /** Asked about each document of the main frame after the first. `status` is that of the redirect, if one led to it. */
  allowsHop(url: string, how: { isReload: boolean; status?: number }): Promise<boolean>;
  /** The page cannot be loaded as it was asked for. */
  onError(error: unknown): void;
  /** The page threw, and did not catch it. */
  onException?(error: Error): void;
}
