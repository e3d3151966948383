/// <reference types="node" preserve="true" />
import {
  test as base,
  type PlaywrightTestArgs,
  type PlaywrightTestOptions,
  type PlaywrightWorkerArgs,
  type PlaywrightWorkerOptions,
  type TestType,
} from '@playwright/test';
import type { SpiderFixtures } from './fixtures.js';
import { RunnerBrowser } from './runner-browser.js';
import { serveSite } from './site.js';
import { TestCrawls } from './test-crawls.js';

export { expect } from '@playwright/test';
export type { CrawlResult, SpiderFixtures, TestCrawlOptions } from './fixtures.js';
export type { Site, SiteReply, SiteRequest, SiteRoute } from './site.js';

/** Playwright's `test`, with the `site` and `crawl` fixtures. */
export const test: TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & SpiderFixtures,
  PlaywrightWorkerArgs & PlaywrightWorkerOptions
> = base.extend<SpiderFixtures, { runnerBrowser: RunnerBrowser }>({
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
  // Asking for `site` keeps it up while a failed test's pages are drawn with their styles.
  crawl: async ({ runnerBrowser, allowNetwork, site: _site }, use, info) => {
    const crawls = new TestCrawls(info, runnerBrowser.open, allowNetwork);
    await use(crawls.run as SpiderFixtures['crawl']);
    await crawls.finish();
  },
});
