import type { QueueResult } from '../contenders/reprise-queue.js';
import { checkCount } from '../harness/checks.js';
import type { Scenario } from '../harness/scenario.js';

const HOSTS = 1000;

export const queue: Scenario = {
  title: 'A full queue over 1,000 hosts on a fake client, against one a tenth as long; process start left out',
  size: [1_000_000, 'requests'],
  contenders: ['memory-tenth', 'memory', 'resume-tenth', 'resume'],
  baselines: ['memory-tenth', 'resume-tenth'],
  runs: 1,
  async open(fullSize, lab) {
    return {
      async run(contender) {
        const size = contender.endsWith('-tenth') ? Math.ceil(fullSize / 10) : fullSize;
        const job = { size, hosts: HOSTS, resume: contender.startsWith('resume') };
        const { result, peakBytes } = await lab.measure<QueueResult>('reprise-queue', job);
        const { items, sum, seconds } = result;
        checkCount('pages', items, size);
        checkCount('as the sum of the page numbers', sum, (size * (size + 1)) / 2);
        return { pages: size, seconds, peakBytes, note: `${((seconds / size) * 1e6).toFixed(0)} µs a request` };
      },
      async close() {},
    };
  },
};
