import { BrowserClient, DropItem, type FetchOptions, Spider, type SpiderResponse, waitFor } from '../../src/index.js';
import { expect, test } from '../../src/testing/index.js';

const shell = `<h1></h1><script>
  fetch('/api').then((answer) => answer.json()).then(({ name }) => { document.querySelector('h1').textContent = name; });
</script>`;

class Headings extends Spider {
  override parse(response: SpiderResponse) {
    return response.css('h1::text').getAll();
  }
}

test('crawls in one test share their state', async ({ site, crawl }) => {
  const shop = await site({ '/': shell, '/api': '{"name":"kettle"}' });
  const options = { startUrls: [shop.url], conditionalRequests: true };
  expect((await crawl(Headings, options)).items).toEqual(['kettle']);

  expect((await crawl(Headings, options)).stats).toMatchObject({ pagesRendered: 0, notModifiedCount: 1 });

  shop.routes['/api'] = '{"name":"toaster"}';
  expect((await crawl(Headings, options)).items).toEqual(['toaster']);
});

test("keeps the spider's own client and its options, on the runner's browser", async ({ site, crawl, browser }) => {
  const shop = await site({ '/': `<script>setTimeout(() => document.write('<h1>late</h1>'), 1100)</script>` });
  const browsers: unknown[] = [];
  class Patient extends BrowserClient {
    override fetch(url: string, options: FetchOptions = {}) {
      return super.fetch(url, { ...options, actions: options.render === false ? [] : [waitFor('h1')] });
    }
  }
  class Late extends Headings {
    override client = new Patient({ userAgent: 'mine', actions: [(page) => browsers.push(page.context().browser())] });
  }

  expect((await crawl(Late, { startUrls: [shop.url] })).items).toEqual(['late']);
  expect(shop.requests.find(({ path }) => path === '/')?.headers['user-agent']).toBe('mine');
  expect(browsers[0] === browser).toBe(true);
  expect(browser.contexts()).toHaveLength(0);
});

test('gives the items as they leave the pipelines', async ({ site, crawl }) => {
  const shop = await site({ '/': '<h1>kettle</h1><h1>advert</h1>' });
  const processItem = (item: unknown) => {
    if (item === 'advert') throw new DropItem();
    return { name: item };
  };

  const { items, stats } = await crawl(Headings, { startUrls: [shop.url], pipelines: [{ processItem }] });

  expect(items).toEqual([{ name: 'kettle' }]);
  expect(stats.itemsDropped).toBe(1);
});
