import { createHash, randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from '../../../src/testing/index.js';
import { json, made, Prices, prices, setsPrice, token } from './support.js';

const sha = (version: number) => createHash('sha1').update(String(version)).digest('hex');
const uuid = (version: number) => sha(version).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
const text = (selector: string) => `document.querySelector('${selector}')`;

/** Each is a page whose content, at some version, hides in what looks like noise. Some edits leave the price as it was. */
const DISGUISES: Record<string, (version: number) => string> = {
  base64: (version) =>
    `<p class="price"></p>${setsPrice(`return atob('${btoa(`price: ${100 + (version >> 1)} EUR`)}')`)}`,
  hash: (version) => `<p class="price">${sha(version >> 1)}</p>`,
  uuid: (version) => `<p class="price"></p>${setsPrice(`return get('/data?id=${uuid(version)}')`)}`,
  stock: (version) =>
    `<p class="price"></p><span class="left">${2 - (version % 3)}</span>` +
    setsPrice(`return ${text('.left')}.textContent === '0' ? 'sold out' : 'in stock'`),
  flag: (version) =>
    `<p class="price">20</p><script>const sale = ${version % 3 === 2}; if (sale) ${text('.price')}.textContent = 15</script>`,
  attribute: (version) =>
    `<p class="price"></p><i data-sale="${version}"></i>${setsPrice(`return ${text('i')}.dataset.sale >> 1`)}`,
};
const NAMES = Object.keys(DISGUISES);

const withNoise = (body: () => string) =>
  made(
    () =>
      `<script nonce="${token()}">const id = '${randomUUID()}'</script>${body()}` +
      `<input type="hidden" value="${token()}"><footer>Made at ${new Date().toISOString()}</footer>`,
  );

test('a re-crawl of noisy pages equals a fresh crawl, whatever the edits look like', async ({ site, crawl }) => {
  test.slow();
  const versions = Object.fromEntries(NAMES.map((name) => [name, 0]));
  const ids = Array.from({ length: 20 }, (_, version) => uuid(version));
  const shop = await site({
    '/': withNoise(() => NAMES.map((name) => `<a class="item" href="/${name}">p</a>`).join('')),
    '/data': json(({ url }) => ids.indexOf(url.split('=')[1]) >> 1),
    ...Object.fromEntries(NAMES.map((name) => [`/${name}`, withNoise(() => DISGUISES[name](versions[name]))])),
  });
  const startUrls = [shop.url];
  let inferred = 0;

  for (const edits of [[], [], ...fc.sample(fc.subarray(NAMES, { minLength: 2 }), { seed: 11, numRuns: 8 })]) {
    for (const name of edits) versions[name]++;
    const again = await crawl(Prices, { startUrls, replayItems: true });
    const fresh = await crawl(Prices, { startUrls, conditionalRequests: false });
    expect(prices(again.items), JSON.stringify(versions)).toEqual(prices(fresh.items));
    inferred += again.stats.pagesInferred;
  }
  expect(inferred).toBeGreaterThan(10);
});
