import { realpathSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { startShop } from '../../fixtures/shop/index.js';
import type { CommandResult } from '../contenders/reprise-command.js';
import type { Sample } from '../contenders/reprise-scheduled.js';
import { checkCount } from '../harness/checks.js';
import { median } from '../harness/results.js';
import type { Scenario } from '../harness/scenario.js';

const SPIDER = fileURLToPath(new URL('../build/reprise-scheduled.js', import.meta.url));
const INTERRUPTED = 130;

export const schedule: Scenario = {
  title: 'One process with --every, which starts a browser for a changed price in each run, until Ctrl-C',
  size: [200, 'runs'],
  contenders: ['reprise'],
  runs: 1,
  async open(size, lab) {
    const shop = await startShop({ products: 1 });
    const settings = [`startUrls=${shop.productUrl(1)}`, 'conditionalRequests=true'].flatMap((flag) => ['-s', flag]);
    const args = ['run', SPIDER, '--key', 'url', '--every', '1ms', ...settings];
    return {
      async run() {
        const samples: Sample[] = [];
        const prices = new Set<string>();
        const { result, seconds, peakBytes } = await lab.measure<CommandResult>(
          'reprise-command',
          { args },
          (child) => {
            createInterface(child.stdout as Readable).on('line', (line) => {
              prices.add(JSON.parse(line).price);
              shop.setPrice(1, 1000 + prices.size);
            });
            createInterface(child.stderr as Readable).on('line', (line) => {
              if (line.startsWith('sample ') && samples.push(JSON.parse(line.slice(7))) === size + 1)
                child.kill('SIGINT');
            });
          },
        );
        checkCount('as the exit status', result.status, INTERRUPTED);
        checkCount('runs that read a new price', Math.min(prices.size, size), size);
        // The shell that would have tidied up after a kill may not have exited yet.
        const shell = realpathSync('/bin/sh');
        const left = samples.filter(({ programs }) => programs.length > 0 && String(programs) !== shell);
        checkCount(`pauses with a process left, such as ${left[0]?.programs}`, left.length, 0);
        const quarters = [0, 1, 2, 3].map((quarter) => {
          const part = samples.slice((quarter * size) / 4, ((quarter + 1) * size) / 4);
          return Math.round(median(part.map(({ bytes }) => bytes)) / 1e6);
        });
        const note = `no browser between runs; ${quarters.join(', ')} MB between runs, by quarter`;
        return { pages: size, seconds, peakBytes, note };
      },
      close: () => shop.close(),
    };
  },
};
