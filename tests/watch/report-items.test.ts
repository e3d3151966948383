import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { StateFile } from '../../src/storage/sqlite/state-file.js';
import { gatherReport } from '../../src/watch/report/gather.js';
import { reportPage } from '../../src/watch/report/page.js';
import { test as base, DOWN, page as list } from './support.js';

/** Makes a run of each list of items, and opens the report. Gives the call that filters it and waits for a count. */
const test = base.extend({
  reportOn: async ({ site, watch, stateDir, page }, use, info) => {
    await use(async (runs, options = {}) => {
      const shop = await site({});
      for (const items of runs) {
        shop.routes['/'] = items === DOWN ? DOWN : list(items);
        await watch(shop, { runChecks: false, ...options });
      }
      const store = StateFile.openReadOnly(stateDir);
      writeFileSync(info.outputPath('report.html'), reportPage(await gatherReport(store, 'shop')));
      store.close();
      await page.goto(pathToFileURL(info.outputPath('report.html')).href);
      return async (words: string, count = '1 item matches.') => {
        await page.getByRole('searchbox').fill('');
        await expect(page.getByRole('status', { includeHidden: true })).toHaveText('');
        await page.getByRole('searchbox').fill(words);
        await expect(page.getByRole('status')).toContainText(count);
        return page.getByRole('listitem').first();
      };
    });
  },
});

const DATE = String.raw`\d+ \w+ \d{4}, \d\d:\d\d`;

test('finds any of 2,000 items, with its dated values, also after Back', async ({ reportOn, page, site }) => {
  const products = (run: number) =>
    Array.from({ length: 2000 }, (_, id) => ({
      id,
      name: id === 1500 ? 'Café Straße' : `Product ${id}`,
      price: id === 1999 && run >= 1 ? 80 : id < 150 ? 100 + run : 100,
    }));
  const find = await reportOn([0, 1, 2, 3, 4, 5, 6].map(products));

  const changed = await find('product 1999');
  await expect(changed).toContainText(new RegExp(`${DATE}\\s+price 100 → 80 ▼ 20%\\s+${DATE} First seen price 100`));
  await expect(changed.getByRole('img')).toHaveAccessibleName('price: 100, 80');
  await expect(await find('Product 199', 'items match')).toContainText('Product 199 199');
  await find('product', '1,999 items match. The first 30 are shown.');
  await page.getByRole('button', { name: 'Show more' }).click();
  await expect(page.getByRole('listitem')).toHaveCount(60);
  await expect(await find('cafe strasse')).toContainText(new RegExp(`Café Straße.*price 100.*${DATE} First seen`, 's'));

  await page.goto((await site({ '/': 'Elsewhere' })).url);
  await page.goBack();
  await expect(page.getByRole('searchbox')).toHaveValue('cafe strasse');
  await expect(page.getByRole('listitem')).toHaveText([/Café Straße/]);
});

test('says at the top that the last run failed, when and why', async ({ reportOn, page }) => {
  await reportOn([[{ id: 1 }], [{ id: 1 }, { id: 2 }], DOWN]);

  await expect(page.getByRole('heading', { level: 1 })).toHaveText('shop: the last run failed');
  await expect(page.locator('header')).toContainText(
    new RegExp(`The last run, on ${DATE} UTC, failed.*answered 500.*from the last good run, on ${DATE}`, 's'),
  );
});

test('draws plots and captions that are true', async ({ reportOn }) => {
  const runs = Array.from({ length: 66 }, (_, run) => [
    { id: 'fall', price: run < 65 ? 110 : 14 },
    { id: 'cent', price: run < 65 ? 120 : 119.99 },
    { id: 'busy', price: run === 1 ? 5 : 50 + run },
    ...(run < 30 ? [{ id: 'left', price: run < 10 ? 30 : 20 }] : []),
  ]);
  const find = await reportOn(runs);
  const figureOf = async (id: string) => (await find(id)).getByRole('figure');
  const boxOf = async (id: string) =>
    (await figureOf(id)).locator('path').evaluate((path: SVGPathElement) => {
      const { width, height } = path.getBBox();
      return { width, height };
    });

  await expect(await figureOf('fall')).toContainText(/110 → 14.*low 14, high 110/s);
  await expect(await figureOf('busy')).toContainText('low 5, high 115 66 values');
  await expect(await figureOf('left')).toContainText('30 → removed');
  expect(await boxOf('fall')).toEqual({ width: 100, height: 80 });
  expect((await boxOf('cent')).height).toBeLessThan(1);
  expect((await boxOf('left')).width).toBeLessThan(90);
});

test('compares only amounts of one unit, and shows values as a reader expects', async ({ reportOn, page }) => {
  const many = Object.fromEntries([...'abcdefghijk'].map((letter) => [`field ${letter}`, letter]));
  const find = await reportOn([
    [
      { id: 'codes', weight: '900 g', edition: '1.9', part: 'AB100', year: 2020, cost: '$5', stock: 'متوفر' },
      { id: 'amounts', price: 1400, currency: 'EUR', weight: '900 g', rating: '4.0' },
    ],
    [
      { id: 'codes', weight: '1 kg', edition: '1.10', part: 'AB250', year: 2024, cost: '€9', stock: 'نفد' },
      { id: 'amounts', price: 1299.5, currency: 'EUR', weight: '450 g', rating: '5.0' },
      { id: 'many', ...many },
    ],
  ]);
  const entry = (id: string) => page.getByRole('listitem').filter({ hasText: id });

  await expect(entry('codes').locator('.share, svg')).toHaveCount(0);
  await expect(entry('amounts').locator('dd')).toHaveText([
    '€1,400.00 → €1,299.50 ▼ 7%',
    '900 g → 450 g ▼ 50%',
    '4.0 → 5.0 ▲ 25%',
  ]);
  await expect(entry('many').locator('dt')).toHaveText(Object.keys(many));
  const [old, now] = await Promise.all(['متوفر', 'نفد'].map((text) => entry('codes').getByText(text).boundingBox()));
  expect(old.x).toBeLessThan(now.x);
  await expect((await find('codes')).locator('.share, svg')).toHaveCount(0);
  await find('1299.5');
});

test('finds an item whose changes have expired', async ({ reportOn }) => {
  const find = await reportOn(
    [1, 2, 3].map((run) => [
      { id: 'quiet', price: 5 },
      { id: 'busy', price: run },
    ]),
    { keepHistory: 1 },
  );

  await expect(await find('quiet')).toContainText(new RegExp(`price 5\\s+Unchanged since ${DATE}`));
});

test('says what its limits leave out', async ({ reportOn, page }) => {
  const find = await reportOn([[{ id: 'long', text: `${'word '.repeat(500)}needle` }]]);

  await find('needle', '0 items match.');
  await expect(page.getByText('Only the first 2,000 characters of a value are shown and searched.')).toBeVisible();
});

test("folds a found item's long text", async ({ reportOn }) => {
  const find = await reportOn([[{ id: 'long', text: `${'word '.repeat(100)}needle` }]]);
  const found = await find('needle');

  await expect(found.getByText('needle')).toBeHidden();
  await found.locator('summary').click();
  await expect(found.getByText('needle')).toBeVisible();
  await expect(found.getByText('…')).toBeHidden();
});

test('shows the edited words at the end of a long text', async ({ reportOn, page }) => {
  const text = (ending: string) => `${Array.from({ length: 900 }, (_, index) => `word${index}`).join(' ')} ${ending}`;
  await reportOn(['thirty days', 'fourteen days'].map((ending) => [{ id: 'terms', text: text(ending) }]));

  await expect(page.getByRole('listitem').first().locator('del, ins')).toHaveText([/^thirty/, /^fourteen/]);
});

test('lays out few of 100,000 items, and finds the last', async ({ reportOn, page }) => {
  test.slow();
  const find = await reportOn([Array.from({ length: 100_000 }, (_, id) => ({ id, name: `Product ${id}` }))]);

  expect(await page.getByRole('listitem').count()).toBeLessThanOrEqual(1000);
  await expect(await find('Product 99999')).toContainText('Product 99999');
});
