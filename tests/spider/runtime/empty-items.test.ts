import { Spider, type SpiderResponse } from '../../../src/index.js';
import { expect, test } from '../../../src/testing/index.js';

const THROWS = '<script>null.price</script>';
const ERRORS = "The page had errors: TypeError: Cannot read properties of null (reading 'price').";

class Shop extends Spider {
  concurrency = 1;

  parse(response: SpiderResponse) {
    if (response.css('.listing').length > 0) return undefined;
    return { url: response.url, name: response.css('h1::text').get(), price: response.css('.price::text').get() };
  }
}

function listener() {
  const warnings: string[] = [];
  const warn = (first: string | object, message?: string) => void warnings.push(message ?? String(first));
  return { warnings, logger: { debug() {}, info() {}, warn, error: warn } };
}

test("a page that gave too little is named with the page's errors", async ({ site, crawl }) => {
  const shop = await site({
    '/empty': THROWS,
    '/blank': '<p>Nothing</p>',
    '/half': `<h1>Kettle</h1>${THROWS}`,
    '/listing': `<ul class="listing"></ul>${THROWS}`,
    '/sound-half': '<h1>Kettle</h1>',
    '/sound-listing': '<ul class="listing"></ul>',
    '/whole': `<h1>Kettle</h1><p class="price">20</p>${THROWS}`,
  });
  const { warnings, logger } = listener();

  await crawl(Shop, { startUrls: Object.keys(shop.routes).map((path) => shop.url + path), logger });

  expect(warnings).toEqual([
    `${shop.url}/empty gave an empty item. ${ERRORS}`,
    `${shop.url}/blank gave an empty item.`,
    `${shop.url}/half gave no value for "price". ${ERRORS}`,
    `${shop.url}/listing gave no item and no request. ${ERRORS}`,
  ]);
});

test('a site that is broken throughout gives ten warnings', async ({ site, crawl }) => {
  const shop = await site({ '/': THROWS });
  const { warnings, logger } = listener();

  await crawl(Shop, { startUrls: Array.from({ length: 12 }, (_, page) => `${shop.url}/?page=${page}`), logger });

  expect(warnings).toHaveLength(10);
  expect(warnings.at(-1)).toContain('Further such pages are not listed.');
});
