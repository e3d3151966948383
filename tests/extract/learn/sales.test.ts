import { expect, test } from '@playwright/test';
import { learnQueries } from '../../../src/core/learn-queries.js';
import { mend } from '../../../src/extract/learn/mend.js';
import { pageAt, rowsOf } from './support.js';

const NAMES = ['Blue', 'Red', 'Green'].flatMap((colour) =>
  ['kettle', 'mug', 'pan', 'rug'].map((thing) => `${colour} ${thing}`),
);
const usual = (id: number) => 20 + 7 * id;
const dollars = (amount: number) => `$${amount.toFixed(2)}`;
const amount = (price: number) =>
  `<span class="amount"><bdi><span class="sign">$</span>${price.toFixed(2)}</bdi></span>`;

/** How shop software shows a price, with and without a former one. */
const BOXES: Record<string, (now: number, was?: number) => string> = {
  'a <del> and an <ins>': (now, was) =>
    `<p class="price">${was ? `<del>${amount(was)}</del> <ins>${amount(now)}</ins>` : amount(now)}</p>`,
  'a special price before the old one': (now, was) => {
    const price = (of: number) => `<span class="price-wrapper"><span class="price">${dollars(of)}</span></span>`;
    return `<div class="price-box">${was ? `<span class="special-price">${price(now)}</span><span class="old-price">${price(was)}</span>` : price(now)}</div>`;
  },
  'a regular price that only a style sheet crosses out': (now, was) =>
    `<div class="prices">${was ? `<div><span class="regular-price">${dollars(was)}</span></div><span class="off">-20%</span>` : ''}<div><span class="price">${dollars(now)}</span></div></div>`,
  'a bare price that gains an element, beside the price without tax': (now, was) =>
    `<p class="price">${was ? `<span class="price-new">${dollars(now)}</span> <span class="price-old">${dollars(was)}</span>` : dollars(now)} <span class="price-tax">Ex Tax: ${dollars(now / 1.2)}</span></p>`,
};

for (const [markup, box] of Object.entries(BOXES)) {
  const isOnSale = (id: number) => id % 6 === 1;
  const today = (id: number) => (isOnSale(id) ? 0.8 * usual(id) : usual(id));
  const boxOf = (id: number) => box(today(id), isOnSale(id) ? usual(id) : undefined);
  const cards = NAMES.map((name, id) => `<li class="card"><h2><a href="/p/${id}">${name}</a></h2>${boxOf(id)}`);
  const shapes = {
    'a list': () => [pageAt('/', `<ul>${cards.join('')}</ul>`)],
    'product pages': () =>
      NAMES.map((name, id) => pageAt(`/p/${id}`, `<a href="/p/${(id + 1) % 12}">Next</a><h1>${name}</h1>${boxOf(id)}`)),
  };
  const prices = NAMES.map((_, id) => dollars(today(id)));

  for (const [shape, pagesOf] of Object.entries(shapes)) {
    test(`learns a price from a product on sale or not, on ${shape} with ${markup}`, async () => {
      for (const id of [0, 1]) {
        const pages = pagesOf();
        const examples = { name: NAMES[id], price: today(id) };
        const learned = await learnQueries(pages[id] ?? pages[0], examples, { loadPages: async () => pages });

        const rows = pages.flatMap((page) => rowsOf(page, learned));
        expect(
          rows.map(({ price }) => price),
          learned.fields.price,
        ).toEqual(prices);
      }
    });

    test(`mends a price on the day that sales begin, on ${shape} with ${markup}`, () => {
      const pages = pagesOf();
      const items = NAMES.map((name, id) => ({ name, price: usual(id) }));
      const known = pages.map((page, id) => ({
        tree: page.content.tree,
        items: pages.length > 1 ? [items[id]] : items,
      }));
      const [result] = mend(known, ['price']);
      if (!('query' in result)) throw new Error(result.reason);

      const rows = pages.flatMap((page) => rowsOf(page, { items: result.items, fields: { price: result.query } }));
      expect(
        rows.map(({ price }) => price),
        result.query,
      ).toEqual(prices);
    });
  }
}
