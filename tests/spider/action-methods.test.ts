import { Request, Spider } from '../../src/index.js';
import { expect, test } from '../../src/testing/index.js';

const BUTTON = `<button onclick="fetch('/price').then((r) => r.text()).then((text) => { this.textContent = text; })">?</button>`;

class Prices extends Spider {
  currency = '€';

  parse(response) {
    return response.follow('/kettle', { callback: this.parseProduct, actions: ['reveal'] });
  }

  async reveal(page, { settle }) {
    await page.click('button');
    await settle();
    return this.currency + (await page.textContent('button'));
  }

  parseProduct(response) {
    return { price: response.results[0] };
  }
}

test('a request that names a method as its action is stored, skipped and replayed', async ({ site, crawl }) => {
  const shop = await site({ '/': '<h1>Shop</h1>', '/kettle': BUTTON, '/price': '20' });
  const options = { startUrls: [shop.url], conditionalRequests: true, resume: true };
  expect((await crawl(Prices, options)).items).toEqual([{ price: '€20' }]);

  shop.routes['/price'] = '18';
  const { items, stats } = await crawl(Prices, options);

  expect(items).toEqual([{ price: '€18' }]);
  expect(stats.pagesRendered).toBe(1);
});

test('a misspelt method is refused before any request', async () => {
  class Misspelt extends Prices {
    startRequests = () => [new Request('http://127.0.0.1:1/', { actions: ['reveel'] })];
  }

  await expect(new Misspelt().crawl()).rejects.toThrow('Unknown action method "reveel". Did you mean "reveal"?');
});

test('developmentMode fetches a page again when its method is edited', async ({ site, crawl }) => {
  const shop = await site({ '/': '<h1>Shop</h1>', '/kettle': BUTTON, '/price': '20' });
  const options = { name: 'prices', startUrls: [shop.url], developmentMode: true };
  class Edited extends Prices {
    reveal = async () => 'edited';
  }
  await crawl(Prices, options);

  expect((await crawl(Edited, options)).items).toEqual([{ price: 'edited' }]);
});
