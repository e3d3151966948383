import fc from 'fast-check';
import { expect, test } from '../../src/testing/index.js';
import { childProcess } from './child.js';
import { BAD_NIGHTS, MODES, type Mode, nightlyJob, pricesOf, shopRoutes } from './nightly-shop.js';

const night = fc.record({
  site: fc.oneof(fc.constant('good'), fc.constantFrom(...Object.keys(BAD_NIGHTS))),
  ending: fc.constantFrom('runs', 'runs', 'runs', 'runs', 'stopped', 'killed'),
  afterItems: fc.integer({ min: 1, max: 6 }),
  repriced: fc.array(fc.nat(15), { maxLength: 4 }),
  replaced: fc.nat(15),
});

for (const [index, mode] of (Object.keys(MODES) as Mode[]).entries()) {
  for (const resume of [false, true]) {
    test(`${mode}${resume ? ', with resume' : ''}: what is published is the last accepted run`, async ({ site }) => {
      test.setTimeout(120_000);
      const killedNight = await childProcess('killed-night.ts');
      const shop = await site({});
      const weeks = fc.sample(fc.array(night, { minLength: 6, maxLength: 6 }), { seed: 20 + index, numRuns: 2 });

      for (const [week, nights] of weeks.entries()) {
        const folder = test.info().outputPath(`${week}`);
        const job = (options = {}) => nightlyJob(shop.url, folder, mode, { resume, ...options });
        const { published, holding } = job();
        const prices = pricesOf(16);
        shop.routes = shopRoutes(prices);
        await job().spider.crawl();
        let accepted = holding(prices);
        // A resumed crawl has pages from two nights, so only its outcome says what to expect of it.
        let resumes = false;
        let isBaselineWhole = true;

        for (const [day, { site: wanted, ending, afterItems, repriced, replaced }] of nights.entries()) {
          const isJudged = !resumes && isBaselineWhole;
          // Only a failed check shows that a row with a key of its own is wrong.
          const state = wanted === 'placeholders' && !(isJudged && ending === 'runs') ? 'renamedPrice' : wanted;
          const story = JSON.stringify(nights.slice(0, day + 1));
          const ids = Object.keys(prices);
          for (const place of repriced) prices[ids[place]] += 100;
          delete prices[ids[replaced]];
          prices[`new${day}`] = 7;
          shop.routes = (BAD_NIGHTS[state] ?? shopRoutes)(prices);

          let outcome = 'stopped';
          if (ending === 'killed') {
            expect(await killedNight(shop.url, folder, mode, resume, afterItems)).toBe(true);
          } else {
            const stop = new AbortController();
            let left = ending === 'stopped' ? afterItems : Number.POSITIVE_INFINITY;
            const stopper = { processItem: (item) => (--left > 0 ? item : (stop.abort() ?? item)) };
            ({ outcome } = await job({ pipelines: [stopper] }).spider.crawl({ signal: stop.signal }));
          }
          if (outcome !== 'stopped' && isJudged) expect(outcome, story).toBe(state === 'good' ? 'complete' : 'failed');
          if (outcome === 'complete' || outcome === 'partial') {
            isBaselineWhole = !resumes && state === 'good';
            accepted = isBaselineWhole ? holding(prices) : published();
          }
          expect(published(), story).toEqual(accepted);
          resumes = resume && outcome === 'stopped';
        }

        shop.routes = shopRoutes(prices);
        if (resumes) await job().spider.crawl();
        expect((await job().spider.crawl()).outcome).toBe('complete');
        expect(published(), JSON.stringify(nights)).toEqual(holding(prices));
      }
    });
  }
}
