/** How a run ended. `complete` and `partial` runs are accepted: only they replace exports or delete anything. */
export type Outcome = 'complete' | 'partial' | 'stopped' | 'failed';

/** What a run must pass to be accepted. Shares are from 0 to 1. */
export interface RunChecks {
  /** The greatest share of pages that may fail, be blocked or have a callback that throws. @default 0.5 */
  maxFailedShare?: number;
  /** The greatest share by which the items may fall since the last accepted run. @default 0.9 */
  maxItemDrop?: number;
  /** The most by which the share of items that have a field filled may fall since then, in points. @default 0.9 */
  maxFieldDrop?: number;
  /** If the items fall by a greater share, the missing ones are kept until the next run misses them too. @default 0.2 */
  maxUnconfirmedDrop?: number;
  /** The fewest items, those of unchanged pages included. @default 0 */
  minItems?: number;
}

export function isAccepted(outcome: Outcome | undefined): boolean {
  return outcome === 'complete' || outcome === 'partial';
}
