import { PlaywrightCrawler, type PlaywrightCrawlerOptions, type RequestOptions } from 'crawlee';
import { tuneCrawlee } from './shared/crawlee-tuning.js';
import { deliver, readJob } from './shared/job.js';
import type { Site } from './shared/sites.js';

const { browser, url, concurrency, site, tuned } = readJob<{ site: Site; tuned: boolean }>();
const items: object[] = [];

function tuning(): PlaywrightCrawlerOptions {
  return {
    ...tuneCrawlee(concurrency),
    // The switch blocks images without intercepting requests, which would turn the HTTP cache off.
    launchContext: { launchOptions: { executablePath: browser, args: ['--blink-settings=imagesEnabled=false'] } },
    browserPoolOptions: { useFingerprints: false, retireBrowserAfterPageCount: 1e6, maxOpenPagesPerBrowser: 1e6 },
    preNavigationHooks: [
      (_context, navigation) => {
        navigation.waitUntil = 'commit';
      },
    ],
  };
}

function keepRoute(request: RequestOptions): RequestOptions {
  return { ...request, keepUrlFragment: true };
}

const crawler = new PlaywrightCrawler({
  maxConcurrency: concurrency,
  launchContext: { launchOptions: { executablePath: browser } },
  ...(tuned && tuning()),

  async requestHandler({ page, request, enqueueLinks }) {
    const selector = request.label === 'detail' ? site.ready : site.links.details;
    // waitForSelector backs off between looks; waitForFunction looks at every frame.
    if (tuned) await page.waitForFunction((wanted) => document.querySelector(wanted) !== null, selector);
    else await page.waitForSelector(selector);

    if (request.label === 'detail') {
      const fields = await page.evaluate(
        (selectors) => selectors.map(([name, wanted]) => [name, document.querySelector(wanted)?.textContent]),
        Object.entries(site.fields),
      );
      items.push({ url: request.url, ...Object.fromEntries(fields) });
      return;
    }
    await enqueueLinks({ selector, label: 'detail', transformRequestFunction: keepRoute });
    if (site.links.next) await enqueueLinks({ selector: site.links.next });
  },
});

const { requestsFinished } = await crawler.run([url]);
deliver({ items, pages: requestsFinished });
