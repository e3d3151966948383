/** Enough to keep a core busy while a site that is near answers. */
const TABS_PER_CORE = 2;
const FEWEST_TABS = 4;
/** With less of the CPU idle than this, another tab would only slow the others. */
const IDLE_SHARE = 0.1;
/** Pages that mostly wait on the network may ask for this much, however busy other programs keep the machine. */
const FAIR_SHARE = 1 / 3;
/** A tab is costly to open again, so a busy CPU closes one in 40 samples. */
const SHRINK_PER_SAMPLE = 1 / 40;
const TAB_BYTES = 80 * 2 ** 20;
const RESERVED_BYTES = 200 * 2 ** 20;

export interface Load {
  cores: number;
  freeBytes: number;
  /** The tabs that are open, in use or not. */
  tabs: number;
  /** The pages that waited for a tab all through the sample. */
  waiting: number;
  /** Left out when it was not measured. */
  cpu?: {
    /** The cores that were idle. */
    free: number;
    /** The cores that Node.js and the browser used. */
    own: number;
    /** The further cores that they were queueing for. */
    queued: number;
  };
}

export function usualTabs(cores: number): number {
  return Math.max(Math.ceil(cores * TABS_PER_CORE), FEWEST_TABS);
}

/** How many tabs may be in use after this sample. It is fractional, so that it can fall slowly: round it up. */
export function nextTabLimit(limit: number, load: Load): number {
  const fitInMemory = load.tabs + Math.floor((load.freeBytes - RESERVED_BYTES) / TAB_BYTES);
  const forCpu = Math.max(limitForCpu(limit, load), usualTabs(load.cores));
  return Math.max(Math.min(forCpu, fitInMemory), 1);
}

function limitForCpu(limit: number, { cores, waiting, cpu }: Load): number {
  if (!cpu) return limit;
  const idle = Math.min(cpu.free, cores - cpu.own) - cores * IDLE_SHARE;
  const spare = Math.max(idle, cores * FAIR_SHARE - cpu.own - cpu.queued);
  if (spare <= 0) return limit - SHRINK_PER_SAMPLE;
  // As many more as the spare CPU would carry at the present cost of a tab, but no leap on one sample.
  return limit + Math.min((limit * spare) / cpu.own, limit * 2, waiting);
}
