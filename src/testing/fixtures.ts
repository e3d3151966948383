import type { Stats } from '../core/stats.js';
import type { SpiderOptions } from '../spider/settings.js';
import type { Spider } from '../spider/spider.js';
import type { Site, SiteRoute } from './site.js';

/** What the `crawl` fixture gives. */
export interface CrawlResult<Item = unknown> {
  /** As they left the last pipeline. */
  items: Item[];
  /** The crawl's final counts and outcome. */
  stats: Stats;
}

/** The third argument of the `crawl` fixture. */
export interface TestCrawlOptions {
  /** A file, relative to the test's. The crawl is recorded to it when it is missing, and replayed from it after. */
  recording?: string;
}

/** What `test` adds to Playwright's fixtures. */
export interface SpiderFixtures {
  /** Serves the routes on loopback until the test ends. */
  site: (routes: Record<string, SiteRoute>) => Promise<Site>;
  /** Runs a spider on the runner's browser. Calls in one test share a state folder. */
  crawl: <Item, Options extends SpiderOptions = SpiderOptions>(
    SpiderClass: new (options?: Options) => Spider<Item>,
    options?: NoInfer<Options>,
    testOptions?: TestCrawlOptions,
  ) => Promise<CrawlResult<Item>>;
  /** Lets `crawl` reach URLs off loopback. Set it with `test.use()` or in the configuration. @default false */
  allowNetwork: boolean;
}
