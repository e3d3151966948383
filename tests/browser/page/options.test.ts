import { eachOption, select } from '../../../src/index.js';
import { app, expect, heading, late, listener, test } from '../support.js';

const SIZES = `<select id="size"><option value="">Choose</option><option value="s">Small</option>
  <option value="m">Medium</option><option value="l" disabled>Large</option><option value="xl">Huge</option></select>`;
const ON_CHANGE = `document.addEventListener('change', async ({ target }) => {
  done(await (await fetch('/price/' + target.value)).text());
});`;
const PRICES = { '/price/s': late(60, '10'), '/price/m': late(20, '10'), '/price/xl': late(40, '14') };

const PAGES = {
  'is shown': app(ON_CHANGE, SIZES),
  'is hidden behind a styled menu': app(ON_CHANGE, `<div hidden>${SIZES}</div>`),
  'is replaced at each choice': app(`${ON_CHANGE} addEventListener('change', () => { size.outerHTML += ''; });`, SIZES),
};

for (const [kind, page] of Object.entries(PAGES)) {
  test(`eachOption reads every price, equal ones too, behind a select that ${kind}`, async ({ site, client }) => {
    const { origin } = await site({ '/': late(0, page), ...PRICES });

    const response = await client.fetch(origin, { actions: [eachOption('#size', { collect: 'h1' })] });

    expect(response.collected.css('::text').getAll()).toEqual(['10', '10', '14']);
    expect(response.results).toEqual([
      [
        { value: 's', label: 'Small', matches: 1 },
        { value: 'm', label: 'Medium', matches: 1 },
        { value: 'xl', label: 'Huge', matches: 1 },
      ],
    ]);
  });
}

test('eachOption follows a select that loads a page for each option, and warns at its limit', async ({
  site,
  client,
}) => {
  const page = (price: string) =>
    late(30, app(`done('${price}'); size.onchange = () => { location = '/' + size.value; };`, SIZES));
  const { origin } = await site({ '/': page(''), '/s': page('10'), '/m': page('12') });
  const { warnings, context } = listener();

  const response = await client.fetch(origin, { actions: [eachOption('#size', { collect: 'h1', max: 2 })], context });

  expect(response.collected.css('::text').getAll()).toEqual(['10', '12']);
  expect(warnings).toEqual([expect.stringContaining('only 2 of 3 options')]);
});

test('select takes a value or a label, and says why it cannot choose', async ({ site, client }) => {
  const { origin } = await site({ '/': late(0, PAGES['is shown']), ...PRICES });
  const choose = (selector: string, value: string) => client.fetch(origin, { actions: [select(selector, value)] });

  expect(heading(await choose('#size', 's'))).toBe('10');
  expect(heading(await choose('#size', 'Huge'))).toBe('14');
  expect((await choose('#size', 'xs')).error?.message).toContain('no option "xs". Its first values are: "", "s"');
  expect((await choose('#size', 'l')).error?.message).toContain('is disabled');
  expect((await choose('h1', 's')).error?.message).toContain('not a <select>');
});

test('a function action lets the page settle between its steps', async ({ site, client }) => {
  const { origin } = await site({ '/': late(0, PAGES['is shown']), ...PRICES });

  const { results } = await client.fetch(origin, {
    actions: [
      async (page, { settle }) => {
        const prices = [];
        for (const size of ['s', 'xl', 'm']) {
          await page.selectOption('#size', size);
          await settle();
          prices.push(await page.textContent('h1'));
        }
        return prices;
      },
    ],
  });

  expect(results).toEqual([['10', '14', '10']]);
});
