import { test as base } from '@playwright/test';
import { RunnerBrowser } from './runner-browser.js';
import { type Site, type SiteRoute, serveSite } from './site.js';
import { TestCrawls } from './test-crawls.js';

export { expect } from '@playwright/test';
export type { Site, SiteRoute };

export const test = base.extend<
  { site(routes: Record<string, SiteRoute>): Promise<Site>; crawl: TestCrawls['run']; allowNetwork: boolean },
  { runnerBrowser: RunnerBrowser }
>({
  allowNetwork: [false, { option: true }],
  runnerBrowser: [
    async ({ playwright, browserName, channel, connectOptions, headless, launchOptions }, use) => {
      const browser = new RunnerBrowser({ playwright, browserName, channel, connectOptions, headless, launchOptions });
      await use(browser);
      await browser.close();
    },
    { scope: 'worker', box: true },
  ],
  browser: [async ({ runnerBrowser }, use) => use(await runnerBrowser.open()), { scope: 'worker', timeout: 0 }],
  // biome-ignore lint/correctness/noEmptyPattern: the runner reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const closers: (() => Promise<void>)[] = [];
    const errors: unknown[] = [];
    await use(async (routes) => {
      const { site, close } = await serveSite(routes, (error) => errors.push(error));
      closers.push(close);
      return site;
    });
    await Promise.all(closers.map((close) => close()));
    if (errors.length > 0) throw errors[0];
  },
  crawl: async ({ runnerBrowser }, use, info) => {
    const crawls = new TestCrawls(info, runnerBrowser.open);
    await use(crawls.run);
    await crawls.finish();
  },
});
