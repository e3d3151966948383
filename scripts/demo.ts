// What `npm start` runs: a crawl of the shop, a few price changes, and a re-crawl.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type ShopItem, sortItems, startShop } from '../fixtures/shop/index.js';
import ShopSpider from '../fixtures/shop/spider.js';

const PRODUCTS = 100;
const NEW_PRICES = new Map([
  [7, 9.99],
  [42, 120],
  [88, 15.5],
]);

const shop = await startShop({ products: PRODUCTS });
const stateDir = mkdtempSync(join(tmpdir(), 'reprise-demo-'));

async function crawl(heading: string, expected: ShopItem[]): Promise<ShopItem[]> {
  console.log(`\n${heading}`);
  const spider = new ShopSpider({ startUrls: [shop.url], conditionalRequests: true, stateDir, logLevel: 'warn' });
  const items = sortItems((await spider.collect()) as ShopItem[]);
  const { itemsScraped, pagesRendered, notModifiedCount, requestsFailed, elapsed, changes } = spider.stats;
  console.log(`  ${itemsScraped} items in ${elapsed.toFixed(2)} s`);
  console.log(`  Pages: ${pagesRendered} rendered, ${notModifiedCount} skipped, ${requestsFailed} failed`);
  console.log(
    `  Changes: ${changes.new} new, ${changes.changed} changed, ${changes.unchanged} unchanged, ${changes.gone} gone\n`,
  );
  if (!isDeepStrictEqual(items, expected)) {
    console.error('These are not the items that the shop shows.');
    process.exitCode = 1;
  }
  return items;
}

function show({ title, url }: ShopItem, price: string): void {
  console.log(`  ${String(title).padEnd(20)} ${price.padEnd(18)} ${url}`);
}

try {
  console.log(`A React shop with ${PRODUCTS} products is at ${shop.url}. The spider is fixtures/shop/spider.ts.`);
  const before = await crawl('First crawl: every page is rendered.', shop.expectedItems());
  for (const item of before.slice(0, 5)) show(item, String(item.price));
  if (before.length > 5) console.log(`  and ${before.length - 5} more`);

  for (const [id, price] of NEW_PRICES) shop.setPrice(id, price);
  const editedUrls = [...NEW_PRICES.keys()].map(shop.productUrl);
  const changed = await crawl(
    `Second crawl, after ${NEW_PRICES.size} prices changed: a page is rendered only if the data behind it has.`,
    shop.expectedItems().filter(({ url }) => editedUrls.includes(url)),
  );
  for (const item of changed) show(item, `${before.find(({ url }) => url === item.url)?.price} → ${item.price}`);
} finally {
  await shop.close();
  rmSync(stateDir, { recursive: true, force: true });
}
