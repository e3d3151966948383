import { expect } from '@playwright/test';
import { answer } from '../../http/site.js';
import { test } from '../project.js';

/** A product whose two sizes are declared by a script, so that only a browser sees them. */
function shirt(small: number, large: number): string {
  const hasVariant = Object.entries({ S: small, L: large }).map(([size, price]) => ({
    '@type': 'Product',
    sku: `shirt-${size}`,
    name: `Shirt ${size}`,
    offers: { '@type': 'Offer', price, priceCurrency: 'EUR' },
  }));
  const data = JSON.stringify({ '@context': 'https://schema.org', '@type': 'ProductGroup', name: 'Shirt', hasVariant });
  return `<h1>Shirt</h1><script type="application/ld+json" id="data"></script>
    <script>document.getElementById('data').textContent = JSON.stringify(${data})</script>`;
}

test("flags alone watch a shop's variants, and post only the prices that fall", async ({ site, project }) => {
  test.slow();
  const shop = await site({ '/': '<a href="/shirt">Shirt</a>', '/shirt': shirt(20, 25) });
  const receiver = await site({ '/hook': answer(204) });
  const watcher = project.start(
    ...['crawl', shop.origin, '--product', '--variants', '--key', 'sku', '--every', '1s'],
    ...['--webhook', `${receiver.origin}/hook`, '--when', 'after.price < before.price'],
  );
  await expect.poll(() => watcher.output.stdout, { timeout: 60_000 }).toContain('shirt-L');

  shop.routes['/shirt'] = shirt(18, 30);
  await expect.poll(() => receiver.requests.length, { timeout: 60_000 }).toBe(1);
  watcher.signalGroup('SIGINT');
  await watcher.ended;

  expect(receiver.requests.map(({ body }) => JSON.parse(body).changes)).toMatchObject([
    [{ type: 'changed', key: 'shirt-S', before: { price: 20 }, after: { price: 18 } }],
  ]);
  expect((await project.reprise('history', shop.origin, 'shirt-L')).stdout).toContain('price: 25 → 30');
});
