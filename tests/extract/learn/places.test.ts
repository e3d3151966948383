import { expect, test } from '@playwright/test';
import { learnQueries } from '../../../src/core/learn-queries.js';
import { pageAt, rowsOf } from './support.js';

const NAMES = ['Blue kettle', 'Oak table', 'Steel pan', 'Wool rug', 'Desk lamp', 'Tea pot'];
const each = (make: (name: string, id: number) => string) => NAMES.map(make).join('\n');
const day = (id: number) => `${id + 1} March 2026`;

/** Learns on the first of some pages, and gives what the queries read on all. */
async function learnOn(body: (id: number) => string, examples, { checks = true } = {}) {
  const links = each((_, id) => `<a href="/p/${id}">More</a>`);
  const pages = NAMES.map((_, id) => pageAt(`/p/${id}`, `${body(id)}<nav>${links}</nav>`));
  const learned = await learnQueries(pages[0], examples, { loadPages: async () => (checks ? pages : []) });
  return pages.flatMap((page) => rowsOf(page, learned));
}

/** For each case: the field, its value on each page, and the page. */
const CASES: Record<string, [string, (id: number) => string | undefined, (id: number, value?: string) => string]> = {
  'a meta tag has it too, and the layout is named for its sidebar': [
    'name',
    (id) => `${NAMES[id]}${id ? '’s twin' : ''}`,
    (_, name) =>
      `<meta property="og:title" content="${name?.replace('’', "'")}"><div class="content-sidebar-wrap"><main><h1>${name}</h1></main></div><footer>${'Terms. '.repeat(40)}</footer>`,
  ],
  'the heading of the example ends with it': [
    'description',
    (id) => (id ? `It is a fine ${NAMES[id]}.` : 'kettle for camping'),
    (id, text) => `<h1>${id ? NAMES[id] : 'Blue kettle for camping'}</h1><p class="text">${text}</p>`,
  ],
  'the example is called after it': [
    'venue',
    (id) => (id % 3 === 2 ? undefined : `Hall ${'ABCDEF'[id]}`),
    (id, venue) => `<h1>${id ? NAMES[id] : venue}</h1>${venue ? `<p class="venue">${venue}</p>` : ''}`,
  ],
  'another label has the same value on the example': [
    'created',
    day,
    (id, created) => `<h1>${NAMES[id]}</h1><p>Changed: ${id ? day(9) : created}</p><p>Created: ${created}</p>`,
  ],
  'it is labelled in a sidebar, and mentioned in a sentence': [
    'level',
    (id) => ['easy', 'hard'][id % 2],
    (id, level) =>
      `<h1>${NAMES[id]}</h1><p class="lead">${id ? 'Learn it here.' : 'Take this easy course.'}</p><aside><p><b>Level</b> ${level}</p></aside>`,
  ],
  'only the breadcrumbs have it, and the example mentions it': [
    'category',
    (id) => ['kettle', 'table', 'pan'][id % 3],
    (id, category) =>
      `<nav class="breadcrumb"><a href="/">Home</a><a href="/c">${category}</a></nav><h1>${NAMES[id]}</h1>`,
  ],
  'no-break spaces stand around a separator': [
    'day',
    day,
    (id, text) =>
      `<h1>${NAMES[id]}</h1><p class="meta">By <b>Ann</b>&nbsp;&nbsp;|&nbsp;&nbsp; ${text} <a href="/t">News</a></p>`,
  ],
  'a French label shares its text': [
    'code',
    (id) => `KT-${300 + id}`,
    (id, code) => `<h1>${NAMES[id]}</h1>${'<p>Poids&nbsp;: 2 kg</p>'.repeat(id % 3)}<p>Référence&nbsp;: ${code}</p>`,
  ],
  'a name ends like the word before it': [
    'day',
    day,
    (id, text) => `<h1>${NAMES[id]}</h1><p class="meta">By ${id % 2 ? 'Alison' : 'Ann'} on ${text}</p>`,
  ],
  'its label is in the plural on some pages': [
    'kind',
    (id) => `Kind ${'ABCDEF'[id]}`,
    (id, kind) =>
      `<h1>${NAMES[id]}</h1>${'<p>Weight: 2 kg</p>'.repeat(id % 3)}<p>${id === 4 ? 'Categories' : 'Category'}: ${kind}</p>`,
  ],
  'its unit is in the singular on some pages': [
    'votes',
    (id) => `${5 - id}`,
    (id, votes) => `<h1>${NAMES[id]}</h1><p class="score">${votes} vote${votes === '1' ? '' : 's'}</p>`,
  ],
  'a declared copy of it is cut short on other pages': [
    'name',
    (id) => `${NAMES[id]}${id % 2 ? ' in a box of ten' : ''}`,
    (id, name) =>
      `<title>${name} | Shop</title><b itemprop="name">${id % 2 ? `${NAMES[id]} in…` : name}</b><p class="x7k2pq">${name}</p>`,
  ],
  'the declared description is only its first paragraph': [
    'notes',
    (id) =>
      `The ${NAMES[id]} is made by hand in a small workshop, from what grows around it.${id % 2 ? ' Buy it.' : ''}`,
    (id, notes) => {
      const [first, second] = (notes as string).split(/(?<=\.) /);
      return `<meta name="description" content="${first}"><h1>${NAMES[id]}</h1><div class="body"><p>${first}</p>${second ? `<p>${second}</p>` : ''}</div>`;
    },
  ],
};

for (const [title, [field, valueAt, body]] of Object.entries(CASES)) {
  test(`finds a value where ${title}`, async () => {
    const rows = await learnOn((id) => body(id, valueAt(id)), { [field]: valueAt(0) });

    expect(rows.map((row) => row[field] || undefined)).toEqual(NAMES.map((_, id) => valueAt(id)));
  });
}

test('finds the price of a product that is not on sale, from the one page of a sale', async () => {
  const amount = (euros: number) => `<span class="amount"><bdi>€${euros}.00</bdi></span>`;
  const related = [1, 2].map((id) => `<li><a href="/p/${id}">${NAMES[id]}</a><span class="price">${amount(id)}</span>`);
  const body = (id: number) =>
    `<div class="summary"><h1>${NAMES[id]}</h1><p class="price">${id ? amount(20 + id) : `<del>${amount(30)}</del><ins>${amount(20)}</ins>`}</p></div><ul>${related.join('')}</ul>`;
  const rows = await learnOn(body, { price: '€20.00' }, { checks: false });

  expect(rows).toEqual(NAMES.map((_, id) => ({ price: `€${20 + id}.00` })));
});

test.describe('in a list', () => {
  const listed = async (html: string, examples) => {
    const page = pageAt('/', html);
    return rowsOf(page, await learnQueries(page, examples));
  };
  const card = (id: number, inner: string) =>
    `<li class="course"><a href="/p/${id}"><h2>${NAMES[id]}</h2></a>${inner}</li>`;

  for (const example of [0, 1]) {
    const priceOf = (id: number) => (id % 3 ? `$${20 + id}.00` : 'Free');
    test(`finds prices and what is free, from "${priceOf(example)}"`, async () => {
      const box = (id: number) =>
        `<div class="price-list price-large">${id === 2 ? '<b class="origin-price">$39.00</b>' : ''}<b class="${id % 3 ? 'price' : 'free'}">${priceOf(id)}</b></div>`;
      const rows = await listed(`<ul>${each((_, id) => card(id, box(id)))}</ul>`, {
        name: NAMES[example],
        price: priceOf(example),
      });

      expect(rows).toEqual(NAMES.map((name, id) => ({ name, price: priceOf(id) })));
    });
  }

  test('keeps the products that have no price', async () => {
    const sale = (id: number) =>
      `<i class="flag">Sale</i><p class="price"><del><bdi>$${30 + id}.00</bdi></del><ins><bdi>$${20 + id}.00</bdi></ins></p>`;
    const html = `<ul>${each((_, id) => card(id, id % 3 === 2 ? '' : sale(id)))}</ul>`;
    const rows = await listed(html, { name: NAMES[0], price: '$20.00', oldPrice: '$30.00' });

    expect(rows.map(({ name }) => name)).toEqual(NAMES);
  });

  test('finds the list though the name of the example ends with its category', async () => {
    const kindOf = (id: number) => (id ? `Kind ${'ABCDEF'[id]}` : 'kettle');
    const html = `<ul>${each((_, id) => card(id, `<p class="kind">In: ${kindOf(id)}</p>`))}</ul>`;

    expect(await listed(html, { name: NAMES[0], group: 'kettle' })).toEqual(
      NAMES.map((name, id) => ({ name, group: kindOf(id) })),
    );
  });

  test('leaves out a box with one best seller', async () => {
    const priced = (id: number) => card(id, `<p class="about">Fine</p><p class="price">$${20 + id}.00</p>`);
    const html = `<div><ul>${each((_, id) => priced(id))}</ul></div><div class="left"><div><h3>Our best</h3><ul>${priced(3)}</ul></div></div>`;

    expect((await listed(html, { name: NAMES[0], price: '$20.00' })).map(({ name }) => name)).toEqual(NAMES);
  });
});

test('passes over another page that is nested too deep to read', async () => {
  const rows = NAMES.map((name, id) => pageAt(`/p/${id}`, `<h1>${name}</h1><a href="/p/1">More</a>`));
  const deep = pageAt('/p/1', '<div>'.repeat(3000));
  const learned = await learnQueries(rows[0], { name: NAMES[0] }, { loadPages: async () => [deep] });

  expect(rowsOf(rows[2], learned)).toEqual([{ name: NAMES[2] }]);
});
