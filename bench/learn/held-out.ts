import type { Layout } from './sources.js';

/**
 * Only their totals are looked at. One whose misses are studied moves to the other layouts.
 * The queries are model-labelled, without sight of the learner.
 */
export const HELD_OUT: Record<string, Layout> = {};
