import { missing, startHost } from '../../fixtures/servers/index.js';
import { sortItems, startShop } from '../../fixtures/shop/index.js';
import { HttpClient } from '../../src/index.js';
import { expect, test } from '../../src/testing/index.js';
import { PlainShopSpider } from '../browser/shop-spider.js';
import { gone, Headings, page, texts } from './support.js';

class Shop extends PlainShopSpider {
  override conditionalRequests = true;
  override replayItems = true;
  override concurrency = 2;

  override *parse(response) {
    yield* response.followAll('a.product', { callback: 'parseProduct' });
  }
}

for (const server of ['node', 'nginx', 'apache'] as const) {
  test.describe(`on ${server}`, () => {
    test.beforeEach(() => {
      const reason = server === 'node' ? undefined : missing(server === 'apache' ? 'apache2' : server);
      test.skip(Boolean(reason), reason);
    });

    test('a shop with analytics and web storage is rendered only where it changed', async ({ crawl }) => {
      const shop = await startShop({ server, products: 4, analytics: true, webStorage: true });
      const rendered = async () => {
        const { items, stats } = await crawl(Shop, { startUrls: [shop.url] });
        expect(sortItems(items)).toEqual(shop.expectedItems());
        return stats.pagesRendered;
      };
      try {
        expect([await rendered(), await rendered()]).toEqual([5, 0]);
        shop.setPrice(2, 1);
        expect([await rendered(), await rendered()]).toEqual([1, 0]);
        shop.setCurrency({ symbol: '€', rate: 2 });
        expect(await rendered()).toBeGreaterThanOrEqual(4);
      } finally {
        await shop.close();
      }
    });

    test('plain pages are skipped, changed and gone', async ({ crawl }) => {
      const host = await startHost({ server });
      const put = (path, ...content: [string, ...string[]]) =>
        host.put(path, page(...content) + '<p>enough to compress</p>'.repeat(100));
      const run = () => crawl(Headings, { startUrls: [host.url], client: new HttpClient() });
      try {
        put('/', 'home', '/a.html', '/b.html');
        put('/a.html', 'one');
        put('/b.html', 'b');
        await run();
        expect((await run()).stats).toMatchObject({ notModifiedCount: 3, itemsScraped: 0 });
        put('/a.html', 'two');
        host.delete('/b.html');
        const { items } = await run();
        expect([texts(items), gone(items)]).toEqual([['two'], ['/b.html status']]);
      } finally {
        await host.close();
      }
    });
  });
}
