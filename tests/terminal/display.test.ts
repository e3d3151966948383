import { expect, test } from '@playwright/test';
import { emptyStats } from '../../src/core/stats.js';
import { FailureTally } from '../../src/terminal/failure-tally.js';
import { Progress } from '../../src/terminal/progress.js';
import { formatSummary } from '../../src/terminal/summary.js';

test('the progress line leaves out its least important parts to fit', () => {
  const progress = new Progress();
  // A resumed crawl: the pages of the earlier run must not count towards the rate.
  progress.describe({ ...emptyStats(), requestsFinished: 1000, elapsed: 1 });
  const counts = { requestsFinished: 1020, requestsScheduled: 1200, itemsScraped: 7, requestsFailed: 2 };
  const stats = { ...emptyStats(), ...counts, elapsed: 11 };
  expect(progress.describe(stats)).toBe(
    '1,020 done, 180 queued, 2.0 pages/s, 7 items, 0 skipped, 2 failed, 1 min 30 s left',
  );
  expect(progress.describe(stats, 35)).toBe('1,020 done, 180 queued, 2 failed');
  for (let width = 0; width < 90; width++) expect(progress.describe(stats, width).length).toBeLessThanOrEqual(width);
});

test('the summary groups failures, and shows no control code or password', () => {
  const tally = new FailureTally();
  for (const page of [1, 2]) {
    const url = `http://ann:hunter2@shop.example/${page}`;
    tally.add({ url, method: 'GET', kind: 'callback', reason: `\x1b]0;title\x07 at ${url}` });
  }
  const ending = { canResume: false };
  const text = formatSummary({ ...ending, stats: emptyStats(), failures: tally.commonest(), advice: ['\x9bMend'] }, 80);
  expect(text.split('\n').slice(1)).toEqual(['  2 x ?]0;title? at http://ann:***@shop.example/1', '  ?Mend', '']);
});
