import { getHeapSpaceStatistics, getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { lazy } from './lazy.js';

/** What is left must hold a large Map's table as it doubles, and let a program end in order. */
const FULLEST_SHARE = 0.7;
/** Garbage may take up this much more before it is worth a collection to tell it from the rest. */
const SHARE_WORTH_COLLECTING = 0.75;

const collectGarbage = lazy((): (() => void) => {
  setFlagsFromString('--expose-gc');
  return runInNewContext('gc');
});

/** V8 reports its limit only with that of the young objects added, which is a large part of a small heap. */
const oldSpaceLimit = lazy((): number => {
  const flags = `${process.env.NODE_OPTIONS} ${process.execArgv.join(' ')}`;
  const megabytes = [...flags.matchAll(/--max[-_]old[-_]space[-_]size=(\d+)/g)].at(-1)?.[1];
  return Number(megabytes) * 2 ** 20 || 0.95 * getHeapStatistics().heap_size_limit;
});

/** Whether it is, or would be with `moreBytes` in it. */
export function isHeapNearlyFull(moreBytes = 0): boolean {
  if (usedShare(moreBytes) < SHARE_WORTH_COLLECTING) return false;
  collectGarbage()();
  return usedShare(moreBytes) > FULLEST_SHARE;
}

function usedShare(moreBytes: number): number {
  const old = getHeapSpaceStatistics().filter(({ space_name }) => !space_name.startsWith('new_'));
  return old.reduce((sum, { space_used_size }) => sum + space_used_size, moreBytes) / oldSpaceLimit();
}
