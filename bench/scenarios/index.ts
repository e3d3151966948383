import type { Scenario } from '../harness/scenario.js';
import { apiDocs } from './api-docs.js';
import { docsify } from './docsify.js';
import { manual } from './manual.js';
import { queue } from './queue.js';
import { scaling } from './scaling.js';
import { auto, earlyReads, latency, recrawl, shop } from './shop.js';
import { soak } from './soak.js';

/** By the name used on the command line. */
export const SCENARIOS = new Map<string, Scenario>([
  ['shop', shop],
  ['latency', latency],
  ['auto', auto],
  ['manual', manual],
  ['docsify', docsify],
  ['api-docs', apiDocs],
  ['recrawl', recrawl],
  ['early-reads', earlyReads],
  ['soak', soak],
  ['queue', queue],
  ['scaling', scaling],
]);
