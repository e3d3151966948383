import { expect, test } from '@playwright/test';
import { typedQuery } from '../../../src/cli/query/queries.js';
import { learnQueries } from '../../../src/core/learn-queries.js';
import { pageAt, rowsOf } from './support.js';

const NAMES = ['Blue kettle', 'Oak table', 'Steel pan', 'Wool rug', 'Desk lamp', 'Tea pot'];
const priceOf = (id: number) => `€${19 + id * 7},99`;
const each = (make: (name: string, id: number) => string) => NAMES.map(make).join('\n');
const MENU = '<nav><ul><li><a href="/">Home</a></li><li><a href="/about">About</a></li></ul></nav>';

test.describe('on a page about one thing', () => {
  const related = (id: number) =>
    `<div class="more">${each((name, other) => (other === id ? '' : `<div class="card"><a href="/p/${other}">${name}</a><span class="price">${priceOf(other)}</span></div>`))}</div>`;
  const layouts: Record<string, (id: number) => string> = {
    'related products come first': (id) =>
      `${related(id)}<div class="buy"><span class="price">${priceOf(id)}</span></div>`,
    'others have a struck price': (id) =>
      `<p class="cost">${id % 2 ? '<del><span class="amount">€99,00</span></del>' : ''} <span class="amount">${priceOf(id)}</span></p>${related(id)}`,
    'only the example is on sale': (id) =>
      `<div class="cost">${id ? `<b class="normal">${priceOf(id)}</b>` : `<i class="was">€99,00</i><em class="now">${priceOf(id)}</em>`}</div>${related(id)}`,
    'the struck price is within the element': (id) =>
      `<p class="cost">${id % 2 ? '<s>€99,00</s>' : ''} ${priceOf(id)}</p>${related(id)}`,
    'rows of a table come and go': (id) =>
      `<table>${id % 2 ? '<tr><th>Price per kg</th><td>€2,00</td></tr>' : ''}<tr><th>Price</th><td>${priceOf(id)}</td></tr><tr><th>Delivery</th><td>${priceOf(0)}</td></tr></table>${related(id)}`,
    'a label shares the text': (id) =>
      `<p>Delivery: €4,99</p>${'<p>New</p>'.repeat(id)}<p>Price: ${priceOf(id)}</p>${related(id)}`,
    'a bold label precedes bare text': (id) =>
      `<div>${id % 2 ? '<b>Weight:</b> 2 kg<br>' : ''}<b>Price:</b> ${priceOf(id)}<br><b>Delivery:</b> €4,99</div>${related(id)}`,
    'ids name the product': (id) =>
      `<div id="product-${id}"><span id="price-${id}" class="x9f2ka">${priceOf(id)}</span></div>${related(id)}`,
  };
  for (const [layout, body] of Object.entries(layouts)) {
    test(`finds the price where ${layout}`, async () => {
      const pages = NAMES.map((name, id) =>
        pageAt(`/p/${id}`, `<title>${name} | Shop</title>${MENU}<main><h1>${name}</h1>${body(id)}</main>`),
      );
      const loadPages = async (urls: string[]) => pages.filter(({ url }) => urls.includes(url));
      const learned = await learnQueries(pages[0], { name: NAMES[0], price: priceOf(0) }, { loadPages });

      expect(Object.keys(learned)).toEqual(['fields']);
      expect(
        pages.flatMap((page) => rowsOf(page, learned)),
        learned.fields.price,
      ).toEqual(NAMES.map((name, id) => ({ name, price: priceOf(id) })));
    });
  }

  test('prefers what lasts to generated names and positions', async () => {
    const queryFor = async (html: string, example: string | number = 'AB-12') =>
      (await learnQueries(pageAt('/x', `<div><span>Other</span></div>${html}`), { sku: example })).fields.sku;

    expect(await queryFor('<span class="css-1x9f2k" itemprop="sku">AB-12</span>')).toBe('[itemprop=sku]::text');
    expect(await queryFor('<span class="sc-bdVaJa mt-2" data-testid="code">AB-12</span>')).toBe(
      '[data-testid=code]::text',
    );
    expect(await queryFor('<span class="text-sm code">AB-12</span>')).toBe('.code::text');
    expect(await queryFor('<span class="Item_code__x8F2k">AB-12</span>')).toBe('[class*="Item_code__"]::text');
    expect(await queryFor('<dl><dt>Size</dt><dd>L</dd><dt>Code</dt><dd class="jss142">AB-12</dd></dl>')).toContain(
      '"Code"',
    );
    expect(await queryFor('<span class="cost">€1.019,99</span>', 1019.99)).toBe('.cost::text');
    expect(await queryFor('<img class="photo" src="/a.png">', 'http://shop.example/a.png')).toBe('.photo::attr(src)');
  });

  test('takes the start of a long text for all of it, and name[] for every match', async () => {
    const about = 'A sturdy kettle that boils fast, and keeps water warm for an hour.';
    const page = pageAt(
      '/x',
      `<h1>Kettle</h1><p class="about">${about}</p><ul class="tags"><li>steel<li>blue<li>new</ul>${MENU}`,
    );
    const learned = await learnQueries(page, {
      name: 'Kettle',
      about: 'A sturdy kettle that boils…',
      'tags[]': 'blue',
    });

    expect(rowsOf(page, learned)).toEqual([{ name: 'Kettle', about, 'tags[]': ['steel', 'blue', 'new'] }]);
  });

  test('follows no link that does something', async () => {
    const links =
      '<a href="/logout">Out</a><a href="/pan" rel="nofollow">Pan</a><a href="http://other.example/rug">Rug</a>';
    const asked: string[] = [];
    await learnQueries(
      pageAt('/kettle', `<h1>Kettle</h1>${links}<a href="/lamp">Lamp</a>`),
      { name: 'Kettle' },
      { loadPages: async (urls) => (asked.push(...urls) ? [] : []) },
    );

    expect(asked).toEqual(['http://shop.example/lamp']);
  });
});

test.describe('in a list', () => {
  const layouts: Record<string, string> = {
    cards: `<ul>${each((name, id) => `<li class="card"><h2><a href="/p/${id}">${name}</a></h2>${id % 2 ? '<s class="price">€99,00</s>' : ''}<span class="price">${priceOf(id)}</span></li>`)}</ul><aside><ul><li class="card"><h2>Advert</h2><span class="price">€1,00</span></li></ul></aside>`,
    'a table with a header': `<table><tr><th>Name</th><th>Delivery</th><th>Price</th></tr>${each((name, id) => `<tr class="${id % 2 ? 'odd' : 'even'}"><td>${name}</td><td>${priceOf(0)}</td><td class="cost">${priceOf(id)}</td></tr>`)}</table>`,
    'rows of a grid': [0, 3]
      .map(
        (first) =>
          `<div class="row">${each((name, id) => (id >= first && id < first + 3 ? `<div class="col-4"><div class="x7k2pq"><b>${name}</b><i>${priceOf(id)}</i></div></div>` : ''))}</div>`,
      )
      .join(''),
    'terms and definitions': `<dl>${each((name, id) => `<dt>${name}</dt><dd><p>In stock</p><p class="cost">${priceOf(id)}</p></dd>`)}</dl>`,
    'two rows a record': `<table>${each((name, id) => `<tr class="thing"><td><a>${name}</a></td></tr><tr><td><span class="cost">${priceOf(id)}</span></td></tr><tr class="gap"></tr>`)}</table>`,
  };
  for (const [layout, body] of Object.entries(layouts)) {
    test(`finds the records of ${layout}`, async () => {
      const page = pageAt('/', `${MENU}<h1>All products</h1>${body}`);
      const rows = NAMES.map((name, id) => ({ name, price: priceOf(id) }));
      for (const examples of [rows[0], rows[3], { name: [NAMES[1], NAMES[4]], price: [priceOf(1), priceOf(4)] }]) {
        const learned = await learnQueries(page, examples);
        expect(rowsOf(page, learned), JSON.stringify(learned)).toEqual(rows);
      }
      const names = await learnQueries(page, { name: NAMES[2] });
      expect(rowsOf(page, names), JSON.stringify(names)).toEqual(NAMES.map((name) => ({ name })));
    });
  }

  const link = (page: number, text: string | number, more = '') =>
    page >= 1 && page <= 3 ? `<a href="/?page=${page}" ${more}>${text}</a>` : '';
  const pagers: Record<string, (page: number) => string> = {
    rel: (page) => link(page - 1, 'a', 'rel="prev"') + link(page + 1, 'b', 'rel="next"'),
    class: (page) => `<ul><li class="previous">${link(page - 1, '')}<li class="next">${link(page + 1, '')}</ul>`,
    words: (page) => link(page - 1, 'Zurück', 'class="btn"') + link(page + 1, 'Weiter', 'class="btn"'),
    arrows: (page) => link(page - 1, '‹') + link(page + 1, '›') + link(3, '»'),
    numbers: (page) =>
      `<ul>${[1, 2, 3].map((n) => `<li class="item ${n === page ? 'active' : ''}">${link(n, n)}`).join('')}</ul>`,
  };
  for (const [kind, pager] of Object.entries(pagers)) {
    test(`finds the next page by its ${kind}`, async () => {
      const pages = [1, 2, 3].map((n) => pageAt(`/?page=${n}`, `${MENU}${layouts.cards}<div>${pager(n)}</div>`));
      const { follow = '' } = await learnQueries(pages[0], { name: NAMES[0] });

      expect(
        pages.map(({ content }) => content.links(typedQuery('', follow))),
        follow,
      ).toEqual([[pages[1].url], [pages[2].url], []]);
    });
  }

  test("does not take a thing's properties for a list", async () => {
    const properties = Object.entries({ Colour: 'Blue', Code: 'AB-12', Stock: '4' });
    for (const row of [
      '<tr><td>K</td><td>V</td></tr>',
      '<li>K: V</li>',
      '<li><b>K:</b> V</li>',
      '<li>K: <b>V</b></li>',
      '<dt>K</dt><dd>V</dd>',
    ]) {
      const pageOf = (shown: string[][]) => {
        const rows = shown.map(([label, value]) => row.replace('K', label).replace('V', value)).join('');
        return pageAt('/x', row.startsWith('<tr>') ? `<table>${rows}</table>` : `<div>${rows}</div>`);
      };
      const learned = await learnQueries(pageOf(properties), { sku: 'AB-12' });

      expect(rowsOf(pageOf(properties.slice(1)), learned), JSON.stringify(learned)).toEqual([{ sku: 'AB-12' }]);
    }
  });
});

test('says why it cannot learn', async () => {
  const page = pageAt('/x', '<h1>Blue kettle</h1><p>Steel</p>');

  await expect(learnQueries(page, {})).rejects.toThrow('There is nothing to learn from.');
  await expect(learnQueries(page, { name: ' ' })).rejects.toThrow('The example of "name" must be a text or a number');
  await expect(learnQueries(page, { name: 'Blue ketle' })).rejects.toThrow('The nearest text is "Blue kettle".');
  await expect(learnQueries(page, { name: ['Blue kettle', 'Steel'] })).rejects.toThrow('not in like records');
});
