import { startMisbehavingServer } from '../../fixtures/misbehaving.js';
import type { SoakResult } from '../contenders/reprise-soak.js';
import { checkCount, checkItems } from '../harness/checks.js';
import type { Scenario } from '../harness/scenario.js';

const FROZEN_EVERY = 1000;

/** Every one of these is a good page, some only at the second try. */
function goodPath(page: number): string {
  if (page % 500 === 250) return `/too-many/${page}?script&times=1`;
  return page % 100 === 30 ? `/reset/${page}?script&times=1` : `/ok/${page}?script`;
}

export const soak: Scenario = {
  title: 'Soak: browser kills, frozen pages, connection resets and 429s, concurrency 4',
  size: [10_000, 'pages'],
  contenders: ['reprise'],
  runs: 1,
  async open(size, lab) {
    const pages = Array.from({ length: size }, (_, page) => page);
    const paths = pages.flatMap((page) =>
      page % FROZEN_EVERY === 100 ? [`/frozen/${page}`, goodPath(page)] : goodPath(page),
    );
    const expected = pages.map((page) => ({ url: goodPath(page).replace(/\?.*/, '') }));
    return {
      async run() {
        const server = await startMisbehavingServer();
        const job = { url: server.url, concurrency: 4, paths, size };
        const { result, seconds, peakBytes } = await lab.measure<SoakResult>('reprise-soak', job).finally(server.close);
        const { headings, failed, kills, earlyBytes, lateBytes } = result;
        checkItems(
          headings.map((url) => ({ url })),
          expected,
        );
        checkCount('failed pages, all frozen', failed.length, paths.length - size);
        checkCount('browser kills', kills, 3);
        const memory = `${Math.round(earlyBytes / 1e6)} MB at page ${size / 10}, ${Math.round(lateBytes / 1e6)} MB at page ${size}`;
        return { pages: size, seconds, peakBytes, note: `every item once; ${memory}` };
      },
      async close() {},
    };
  },
};
