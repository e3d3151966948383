import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkCount } from '../harness/checks.js';
import type { Scenario } from '../harness/scenario.js';

const ROWS_OF_A_PAGE = 100;

export const exportRows: Scenario = {
  title: `A CSV export from a fake client, ${ROWS_OF_A_PAGE} rows a page, against one a tenth as long`,
  size: [1_000_000, 'rows'],
  contenders: ['tenth', 'whole'],
  runs: 1,
  open: async (size, lab) => ({
    async run(contender) {
      const pages = Math.ceil(size / ROWS_OF_A_PAGE / (contender === 'tenth' ? 10 : 1));
      const path = join(lab.newFolder(), 'items.csv');
      const { seconds, peakBytes } = await lab.measure('reprise-export', { path, pages, rows: ROWS_OF_A_PAGE });
      const [, ...lines] = readFileSync(path, 'utf8').trimEnd().split('\n');
      checkCount('rows', lines.length, pages * ROWS_OF_A_PAGE);
      checkCount('distinct rows', new Set(lines).size, lines.length);
      return { pages, seconds, peakBytes };
    },
    async close() {},
  }),
};
