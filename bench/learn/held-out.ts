import type { Layout } from './layouts.js';

/** Only their totals are looked at. One whose misses are studied moves to `DEVELOPED_ON`. */
export const HELD_OUT: Record<string, Layout> = {};
