import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, mergeTests } from '@playwright/test';
import { test as commandTest } from '../cli/project.js';
import { DOWN, page as list, test as watchTest } from './support.js';

const MARKUP = `</script></title>"'><img src="/pixel" onerror="document.title='ran'"><b>bold</b>`;
const story = (colour: string) => `${'A kettle that boils water. '.repeat(8)}It is ${colour} and has a lid.`;

/** Opens the command's report on four runs: the first, a change of price, a failed one, and one with four changes. */
const test = mergeTests(commandTest, watchTest).extend<{ report: { requests: string[]; errors: string[] } }>({
  report: async ({ site, watch, stateDir, project, page }, use) => {
    const kettle = (price: string, colour = 'dark red') => ({ id: 'k', name: 'Kettle', price, text: story(colour) });
    const [mug, odd] = [
      { id: 'm', name: 'Mug' },
      { id: 'javascript:alert(1)', name: MARKUP, [MARKUP]: 1 },
    ];
    const shop = await site({ '/new': list([]) });
    for (const route of [
      list([kettle('$20.00'), mug, odd]),
      list([kettle('$24.00'), mug, odd]),
      DOWN,
      list([kettle('$18.00', 'pale blue'), { ...odd, [MARKUP]: 2 }, { id: 'x'.repeat(300), text: MARKUP }], '/new'),
    ]) {
      shop.routes['/'] = route;
      await watch(shop, { conditionalRequests: true });
    }
    await project.reprise('report', 'shop', '-s', `stateDir=${stateDir}`, '-o', 'report.html');
    const [requests, errors] = [[], []];
    page.on('request', (request) => requests.push(request.url()));
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => errors.push(message.text()));
    await page.goto(pathToFileURL(join(project.folder, 'report.html')).href);
    await use({ requests, errors });
  },
});

test('shows what changed, loads nothing, and keeps crawled text as text', async ({ report, page }) => {
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('shop: 4 changes');
  const kettle = page.getByRole('listitem').filter({ hasText: 'Kettle' });
  await expect(kettle.locator('del')).toHaveText(['$24.00', 'dark red']);
  await expect(kettle.locator('ins')).toHaveText(['$18.00', 'pale blue']);
  await expect(kettle.getByRole('img')).toHaveAccessibleName('price: $20.00, $24.00, $18.00');
  await expect(page.getByRole('region', { name: 'Failures' })).toContainText('500');
  await expect(page.getByRole('region', { name: /^Why pages/ })).toContainText('/new');

  await expect(page.getByRole('link', { name: MARKUP })).toBeVisible();
  await page.getByRole('searchbox').fill('bold');
  await expect(page.getByRole('status')).toHaveText('2 items match.');
  await expect(page.locator('img, b:text-is("bold"), a:not([href^="http"])')).toHaveCount(0);
  expect(report).toEqual({ requests: [page.url()], errors: [] });
});

test('is filtered and unfolded by keyboard', async ({ report: _, page }) => {
  const changes = page.getByRole('listitem');
  await page.keyboard.press('Tab');
  await page.keyboard.type('kettle $24');
  await expect(changes).toHaveText([/\$24.00 → \$18.00.*\$20.00 → \$24.00/s]);
  await expect(page.getByRole('status')).toHaveText('1 item matches.');

  for (const key of ['ControlOrMeta+a', 'Delete', 'Tab', 'r']) await page.keyboard.press(key);
  await expect(changes).toHaveText([/Removed\s+Mug/]);

  const runs = page.getByText('All runs (4)');
  for (let presses = 0; presses < 20 && !(await runs.evaluate((node) => node.matches(':focus'))); presses++) {
    await page.keyboard.press('Tab');
  }
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Runs' }).getByRole('row')).toHaveCount(5);
});

test('fits a phone, with text that stands out in light and in dark mode', async ({ report: _, page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  for (const summary of await page.locator('summary').all()) await summary.click();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  await page.getByRole('searchbox').fill('e');
  await expect(page.getByRole('status')).toContainText('match');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);

  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    const { background, leastContrast } = await page.evaluate(measureColours);
    expect(background < 0.5).toBe(colorScheme === 'dark');
    expect(leastContrast).toBeGreaterThan(4.5);
  }
});

/** Luminance and contrast as WCAG defines them. A canvas mixes each element's background with those behind it. */
function measureColours() {
  const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  const luminance = (...colours: string[]) => {
    for (const colour of colours) {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((value) =>
      value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const layers = (node: Element | null): string[] =>
    node ? [...layers(node.parentElement), getComputedStyle(node).backgroundColor] : ['white'];
  const contrasts = [...document.querySelectorAll('main *')].map((node) => {
    const pair = [luminance(...layers(node)) + 0.05, luminance(getComputedStyle(node).color) + 0.05];
    return Math.max(...pair) / Math.min(...pair);
  });
  return { background: luminance(...layers(document.body)), leastContrast: Math.min(...contrasts) };
}
