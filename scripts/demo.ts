// What `npm start` runs: a crawl of the shop, a few price changes, a re-crawl, and what its history then tells.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { type ShopItem, sortItems, startShop } from '../fixtures/shop/index.js';
import ShopSpider from '../fixtures/shop/spider.js';

const COMMAND = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const REPORT = fileURLToPath(new URL('../.reprise/report.html', import.meta.url));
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
  const options = { startUrls: [shop.url], conditionalRequests: true, itemKey: 'url', stateDir };
  const spider = new ShopSpider({ ...options, logLevel: 'warn' });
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

function reprise(...args: string[]): void {
  execFileSync(process.execPath, [COMMAND, ...args, '-s', `stateDir=${stateDir}`], { stdio: 'inherit' });
}

try {
  console.log(`A React shop with ${PRODUCTS} products is at ${shop.url}. The spider is fixtures/shop/spider.ts.`);
  const before = await crawl('First crawl: every page is rendered.', shop.expectedItems());
  for (const { title, price, url } of before.slice(0, 5))
    console.log(`  ${title.padEnd(20)} ${price.padEnd(8)} ${url}`);
  if (before.length > 5) console.log(`  and ${before.length - 5} more`);

  for (const [id, price] of NEW_PRICES) shop.setPrice(id, price);
  const editedUrls = [...NEW_PRICES.keys()].map(shop.productUrl);
  await crawl(
    `Second crawl, after ${NEW_PRICES.size} prices changed: a page is rendered only if the data behind it has.`,
    shop.expectedItems().filter(({ url }) => editedUrls.includes(url)),
  );

  console.log('$ reprise changes shop --items');
  reprise('changes', 'shop', '--items');
  console.log('\n$ reprise report shop -o .reprise/report.html');
  reprise('report', 'shop', '-o', REPORT);
  console.log(`Open ${REPORT} in a browser.`);
} finally {
  await shop.close();
  rmSync(stateDir, { recursive: true, force: true });
}
