import type { Scenario } from '../harness/scenario.js';
import { apiDocs } from './api-docs.js';
import { docsify } from './docsify.js';
import { exportRows } from './export.js';
import { manual, pythonDocs } from './manual.js';
import { next } from './next.js';
import { queue } from './queue.js';
import { realSites } from './real-sites.js';
import { redeploy } from './redeploy.js';
import { scaling } from './scaling.js';
import { schedule } from './schedule.js';
import { server } from './server.js';
import { auto, earlyReads, latency, recrawl, shop } from './shop.js';
import { soak } from './soak.js';
import { watch } from './watch.js';

/** By the name used on the command line. */
export const SCENARIOS = new Map<string, Scenario>([
  ['shop', shop],
  ['latency', latency],
  ['auto', auto],
  ['manual', manual],
  ['python-docs', pythonDocs],
  ['next', next],
  ['docsify', docsify],
  ['api-docs', apiDocs],
  ['recrawl', recrawl],
  ['redeploy', redeploy],
  ['real-sites', realSites],
  ['early-reads', earlyReads],
  ['watch', watch],
  ['schedule', schedule],
  ['soak', soak],
  ['server', server],
  ['queue', queue],
  ['export', exportRows],
  ['scaling', scaling],
]);
