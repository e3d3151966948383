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
    'a label and, in a sale, the struck price share its element': (id) =>
      `<p class="cost">Price: ${priceOf(id)} ${id % 2 ? '<del>€99,00</del>' : ''}</p>${related(id)}`,
    'a bold label precedes bare text': (id) =>
      `<div>${id % 2 ? '<b>Weight:</b> 2 kg<br>' : ''}<b>Price:</b> ${priceOf(id)}<br><b>Delivery:</b> €4,99</div>${related(id)}`,
    'only the example and some related products are on sale': (id) => {
      const cost = (of: number) =>
        `<div class="cost">${of % 3 ? `<b class="normal">${priceOf(of)}</b>` : `<s>€99,00</s><b class="now">${priceOf(of)}</b>`}</div>`;
      return `<section>${cost(id)}</section><ul>${each((name, of) => (of === id ? '' : `<li><a href="/p/${of}">${name}</a>${cost(of)}`))}</ul>`;
    },
    'a sale is also told to screen readers': (id) =>
      `<p class="cost">${id % 2 ? `<del><bdi>€99,00</bdi></del><span class="sr">Original price was: €99,00.</span><ins><bdi>${priceOf(id)}</bdi></ins><span class="sr">Current price is: ${priceOf(id)}.</span>` : `<bdi>${priceOf(id)}</bdi>`}</p>${related(id)}`,
    'only a style sheet crosses a price out': (id) =>
      `<div class="css-9x8k2a">${id % 3 === 1 ? `<b class="css-1q2w3e">€${30 + id * 7},00</b><b class="css-7h6g5f">` : '<b class="css-4r5t6y">'}${priceOf(id)}</b><b class="css-0p9o8i">plus €4,99 delivery</b></div>${related(id)}`,
    'a label has a no-break space': (id) =>
      `<dl>${id % 2 ? '<dt>Port&nbsp;:<dd>€2,00' : ''}<dt>Prix&nbsp;:<dd>${priceOf(id)}${id % 3 ? '<dt>Kilo&nbsp;:<dd>€9,00' : ''}</dl>${related(id)}`,
    'related products have the label that a sale replaces': (id) =>
      `<dl>${id % 2 ? '<dt>Was<dd>€99,00<dt>Now' : '<dt>Price'}<dd>${priceOf(id)}</dl><section class="related">${each((name, of) => `<article><a href="/p/${of}">${name}</a><dl><dt>Price<dd>CHF ${of}.00</dl></article>`)}</section>`,
    'a sale adds a class that names the list price': (id) =>
      `<p class="cost ${id % 2 ? '' : 'with-list-price'}">${priceOf(id)}</p>${id % 2 ? '' : '<s>€99,00</s>'}${related(id)}`,
    'only a sale puts two prices in one text': (id) =>
      `<p class="cost">${id % 2 ? 'Was €99,00, now ' : ''}${priceOf(id)}</p>${related(id)}`,
    'some pages have another template, and all declare it': (id) =>
      `<script type="application/ld+json">{"@type":"Product","offers":{"price":"${19 + id * 7}.99"}}</script>${id % 2 ? `<table><tr><td class="deal">${priceOf(id)}<td>€2,00</table>` : `<p class="cost">${priceOf(id)}</p>`}${related(id)}`,
    'the declared price lags behind a sale': (id) =>
      `<meta property="product:price:amount" content="${(id % 2 ? 29 : 19) + id * 7}.99"><p>${id % 2 ? `<i class="x7k2pq">€${29 + id * 7},99</i> for you:` : ''}<b class="cost">${priceOf(id)}</b></p>${related(id)}`,
    'a bar repeats the name and the price': (id) =>
      `<div class="offer"><b>${NAMES[id]}</b><i class="cost">${priceOf(id)}</i></div>`.repeat(2) + related(id),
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

  const learnOn = async (body: (id: number) => string, examples) => {
    const links = each((name, id) => `<a href="/p/${id}">${name}</a>`);
    const pages = NAMES.map((name, id) => pageAt(`/p/${id}`, `<h1>${name}</h1>${body(id)}<nav>${links}</nav>`));
    const learned = await learnQueries(pages[0], examples, { loadPages: async () => pages });
    return pages.flatMap((page) => rowsOf(page, learned));
  };

  test('tells a related product by its card, in a currency with no sign', async () => {
    const cost = (id: number) => `<b class="${id % 2 ? 'x7k2pq' : 'x9f2ka'}">${100 + id},00 kr</b>`;
    const cards = [2, 4].map((id) => `<a class="x1t5rs" href="/p/${id}"><i>${NAMES[id]}</i>${cost(id)}</a>`).join('');
    const rows = await learnOn((id) => `<div id="buy">${cost(id)}</div><div>${cards}</div>`, { price: '100,00 kr' });

    expect(rows).toEqual(NAMES.map((_, id) => ({ price: `${100 + id},00 kr` })));
  });

  test('cuts a code from its caption, and goes by the text of a link and by a label in the plural', async () => {
    const links = (id: number) => [`<a href="/manual/${id}">Manual</a>`, `<a href="/parts/${id}">Parts</a>`];
    const body = (id: number) =>
      `<p class="code">Art.${7000 + id}</p><div>${(id % 2 ? links(id).reverse() : links(id)).join('')}</div>
       <p>${id % 3 ? '<span>Colour:</span><a>Red</a>' : ''}<span>Maker${id % 2 ? 's' : ''}:</span><a>Firm ${'ABCDEF'[id]}</a></p>`;
    const rows = await learnOn(body, { code: '7000', guide: 'http://shop.example/manual/0', firm: 'Firm A' });

    expect(rows).toEqual(
      NAMES.map((_, id) => ({ code: `${7000 + id}`, guide: `/manual/${id}`, firm: `Firm ${'ABCDEF'[id]}` })),
    );
  });

  test('goes by a label with figures, and not by a comment that names the author', async () => {
    const body = (id: number) =>
      `<ul>${'<li><b>Pages:</b> 200'.repeat(id % 3)}<li><b>ISBN-13:</b> 978-030726999${id}</ul><p><i class="x7k2pq">Writer ${'ABCDEF'[id]}</i></p>
       <ol><li class="comment"><b class="name">${id ? `Reader ${'ABCDEF'[id]}` : 'Writer A'}</b></ol>`;
    const rows = await learnOn(body, { code: '978-0307269990', by: 'Writer A' });

    expect(rows).toEqual(NAMES.map((_, id) => ({ code: `978-030726999${id}`, by: `Writer ${'ABCDEF'[id]}` })));
  });

  test('leaves a labelled value empty where its line or its term is missing', async () => {
    const maker = (id: number) => (id % 2 ? undefined : `Firm ${'ABCDEF'[id]}`);
    const bodies = [
      (id: number) => `<p>Part: X${id}<br>${maker(id) ? `Maker: ${maker(id)}<br>` : ''}Status: In stock</p>`,
      (id: number) => `<dl>${maker(id) ? `<dt>Size 16:9 by<dd>${maker(id)}` : ''}<dt>Status<dd>In stock</dl>`,
    ];
    for (const body of bodies) {
      const rows = await learnOn(body, { firm: 'Firm A' });
      expect(rows.map(({ firm }) => firm || undefined)).toEqual(NAMES.map((_, id) => maker(id)));
    }
  });

  test('finds a title whose rank differs from page to page', async () => {
    const links = each((name, id) => `<a href="/p/${id}">${name}</a>`);
    const pages = NAMES.map((name, id) => {
      const rank = `h${2 + (id % 3)}`;
      return pageAt(`/p/${id}`, `<nav>${links}</nav><p>Guide</p><${rank}>On the ${name}</${rank}><p>Text</p>`);
    });
    const learned = await learnQueries(pages[0], { title: `On the ${NAMES[0]}` }, { loadPages: async () => pages });

    expect(pages.flatMap((page) => rowsOf(page, learned))).toEqual(NAMES.map((name) => ({ title: `On the ${name}` })));
  });

  test('does not take the start of a title for its label', async () => {
    const learned = await learnQueries(pageAt('/p/1', '<h1>Kettle: the guide</h1>'), { title: 'Kettle: the guide' });

    expect(learned.fields.title).toBe('h1::text');
  });

  test('does not go by an id that is made from the value', async () => {
    const about = (id: number) => `Made from ${NAMES[id].toLowerCase()} parts`;
    const page = (id: number) =>
      pageAt(`/p/${id}`, `<h2 id="${about(id).toLowerCase().replaceAll(' ', '-')}">${about(id)}</h2>`);

    expect(rowsOf(page(1), await learnQueries(page(0), { about: about(0) }))).toEqual([{ about: about(1) }]);
  });

  test('prefers the class that all states share, and takes two links for no list', async () => {
    const stockOf = (id: number) => (id % 2 ? 'Sold out' : 'In stock');
    const pages = NAMES.map((name, id) =>
      pageAt(
        `/p/${id}`,
        `<h1>${name}</h1><p class="delivery-${id % 2 ? 'none' : 'available'} delivery-note">${stockOf(id)}</p><p class="by"><a rel="author">Ann</a> <a>World</a></p>${related(id)}`,
      ),
    );
    const loadPages = async (urls: string[]) => pages.filter(({ url }) => urls.includes(url));
    const learned = await learnQueries(pages[0], { stock: 'In stock' }, { loadPages });

    expect(pages.map((page) => rowsOf(page, learned)[0].stock)).toEqual(NAMES.map((_, id) => stockOf(id)));
    expect(await learnQueries(pages[0], { author: 'Ann' })).toEqual({ fields: { author: '[rel=author]::text' } });
  });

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

  test('finds a number among others, a date in figures, and the third part of a line', async () => {
    const page = pageAt(
      '/x',
      '<h1>Kettle</h1><p>4.5 (1,003 reviews)</p><p>21.05.2026</p><p>Acme · AB-12 · In stock</p>',
    );
    const learned = await learnQueries(page, { name: 'Kettle', reviews: 1003, day: '2026-05-21', stock: 'In stock' });

    expect(rowsOf(page, learned)).toEqual([{ name: 'Kettle', reviews: '1,003', day: '21.05.2026', stock: 'In stock' }]);
  });

  test('does not go by a colour, and keeps the lines of a labelled text apart', async () => {
    const pageOf = (colour: string, stock: string, care: string) =>
      pageAt(
        '/x',
        `<h1>Kettle</h1><p class="text-${colour}-600">${stock}</p><dl><dt>Care:<dd>${care}<dt>Size:<dd>L</dl>`,
      );
    const examples = { name: 'Kettle', stock: 'In stock', care: 'Rinse' };
    const learned = await learnQueries(pageOf('green', 'In stock', 'Rinse'), examples);

    expect(rowsOf(pageOf('red', 'Sold out', 'Rinse<br>Dry'), learned)).toEqual([
      { name: 'Kettle', stock: 'Sold out', care: 'Rinse Dry' },
    ]);
  });

  test('checks on the pages of a list above it, if it links to none of its kind', async () => {
    const cost = (id: number) =>
      `${id % 2 ? '<s><b class="cost">€99,00</b></s>' : ''}<b class="cost">${priceOf(id)}</b>`;
    const pages = NAMES.map((name, id) => pageAt(`/p/${id}`, `<a href="/">Home</a><h1>${name}</h1><p>${cost(id)}</p>`));
    const home = pageAt(
      '/',
      each((name, id) => `<a href="/p/${id}">${name}</a>`),
    );
    const loadPages = async (urls: string[]) => [home, ...pages].filter(({ url }) => urls.includes(url));
    const learned = await learnQueries(pages[0], { price: priceOf(0) }, { loadPages });

    expect(rowsOf(pages[1], learned)).toEqual([{ price: priceOf(1) }]);
  });

  test('is ready for a sale that no page has yet', async () => {
    const amount = (price: string) => `<span class="amount"><bdi><i class="price-sign">€</i>${price}</bdi></span>`;
    const pageWith = (box: string) => pageAt('/p/1', `<h1>Kettle</h1><p class="price">${box}</p>`);
    const [usual, onSale] = [amount('19.99'), `<del>${amount('29.99')}</del> <ins>${amount('19.99')}</ins>`];
    for (const [example, other] of [
      [usual, onSale],
      [onSale, usual],
    ]) {
      const learned = await learnQueries(pageWith(example), { price: 19.99 });

      expect(rowsOf(pageWith(other), learned), learned.fields.price).toEqual([{ price: '€19.99' }]);
    }
  });

  test('checks on the one product in 200 whose card differs, wherever a URL names its index file', async () => {
    const ids = Array.from({ length: 200 }, (_, id) => id);
    const isOnSale = (id: number) => id === 137;
    const cost = (id: number) =>
      `${isOnSale(id) ? '<b class="cost was">€9999,00</b>' : ''}<b class="cost">${priceOf(id)}</b>`;
    const pageOf = (id: number, file = '') =>
      pageAt(`/p/${id}/${file}`, `<a href="/">Home</a><h1>Kettle ${id}</h1>${cost(id)}`);
    const cards = ids.map(
      (id) => `<li><a href="/p/${id}/">Kettle ${id}</a>${isOnSale(id) ? '<i class="flash">Sale</i>' : ''}`,
    );
    const pages = [pageAt('/', `<ul>${cards.join('')}</ul>`), ...ids.map((id) => pageOf(id))];
    const loadPages = async (urls: string[]) => pages.filter(({ url }) => urls.includes(url));
    const learned = await learnQueries(pageOf(0, 'index.html'), { price: priceOf(0) }, { loadPages });

    expect(rowsOf(pageOf(137), learned)).toEqual([{ price: priceOf(137) }]);
  });

  test('takes no word out of a sentence that every page has', async () => {
    const topics = ['content', 'design', 'travel', 'food', 'music', 'books'];
    const body = (id: number) =>
      `<a id="skip">Skip to main content</a><div><p><b>Ann</b><p><b>${topics[id]}</b><p><b>2026</b></div>`;

    expect(await learnOn(body, { topic: 'content' })).toEqual(topics.map((topic) => ({ topic })));
  });

  test('keeps to the labelled place of a value that most pages lack, though a mention of it is on all', async () => {
    const pages = NAMES.map((name, id) => {
      const maker = id % 4 ? '' : `<dl><dt>Made by:<dd>Acme ${id}</dl>`;
      const others = NAMES.map((_, other) => `<a class="seller" href="/p/${other}">Acme ${other}</a>`).join('');
      return pageAt(`/p/${id}`, `<h1>${name}</h1>${maker}<div>${others}</div>`);
    });
    const loadPages = async (urls: string[]) => pages.filter(({ url }) => urls.includes(url));
    const learned = await learnQueries(pages[0], { name: NAMES[0], maker: 'Acme 0' }, { loadPages });

    expect([3, 4].map((id) => rowsOf(pages[id], learned)[0].maker)).toEqual([undefined, 'Acme 4']);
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
      '<a href="/logout">Out</a><a href="/deconnexion">X</a><a href="/bye">Abmelden</a><a href="/pan" rel="nofollow">Pan</a><a href="http://other.example/rug">Rug</a>';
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
  const card = (name: string, id: number) =>
    `<div class="card"><img><h3><a>${name}</a></h3><b class="cost">${priceOf(id)}</b></div>`;
  const layouts: Record<string, string> = {
    cards: `<ul>${each((name, id) => `<li class="card"><h2><a href="/p/${id}">${name}</a></h2>${id % 2 ? '<s class="price">€99,00</s>' : ''}<span class="price">${priceOf(id)}</span></li>`)}</ul><aside><ul><li class="card"><h2>Advert</h2><span class="price">€1,00</span></li></ul></aside>`,
    'a table with a header': `<table><tr><th>Name</th><th>Delivery</th><th>Price</th></tr>${each((name, id) => `<tr class="${id % 2 ? 'odd' : 'even'}"><td>${name}</td><td>${priceOf(0)}</td><td class="cost">${priceOf(id)}</td></tr>`)}</table>`,
    'a table whose header is only emphasised': `<table><tr><td><b>Name</b><td><b>Note</b><td><b>Cost</b>${each((name, id) => `<tr><td>${name}<td>Steel<td>${priceOf(id)}`)}</table>`,
    'rows of which few have a link': `<table>${each((name, id) => `<tr><td>${id % 3 ? name : `<a class="more" href="/p/${id}">${name}</a>`}<td>${priceOf(id)}`)}</table>`,
    'a term and a definition in each box': each((name, id) => `<li><dl><dt>${name}<dd>${priceOf(id)}</dl>`),
    'a table beside one of another width': `<table>${each((name, id) => `<tr class="row"><td>${name}<td>${priceOf(id)}`)}</table><table><tr class="row"><td>Post<td>€4,00<td>2 days</table>`,
    'cards beside placeholders for screen readers': `<div class="sr-only">${card('Loading', 9)}</div><div class="all">${each(card)}</div>`,
    'rows of a grid': [0, 3]
      .map(
        (first) =>
          `<div class="row">${each((name, id) => (id >= first && id < first + 3 ? `<div class="col-4"><div class="x7k2pq"><b>${name}</b><i>${priceOf(id)}</i></div></div>` : ''))}</div>`,
      )
      .join(''),
    'terms and definitions': `<dl>${each((name, id) => `<dt>${name}</dt><dd><p>In stock</p><p class="cost">${priceOf(id)}</p></dd>`)}</dl>`,
    'a table whose list prices mostly equal its prices': `<table><tr><td>Name<td>List price<td>Price${each((name, id) => `<tr><td>${name}<td>${id === 2 ? '€99,00' : priceOf(id)}<td>${priceOf(id)}`)}<tr><td colspan="2">Total<td>€225,00</table>`,
    'cards that differ in class': `<div class="all">${each((name, id) => `<div class="${id % 3 ? 'css-1q2w3e' : 'css-7h6g5f'}"><img><h3>${name}</h3><b>${priceOf(id)}</b></div>`)}</div>`,
    'headings with a changing number of paragraphs': each(
      (name, id) => `<h3>${name}</h3>${id === 5 ? '<p class="new">New</p>' : ''}<p class="cost">${priceOf(id)}</p>`,
    ),
    'rows whose only class holds their id': ['a', 'b']
      .map(
        (half, at) =>
          `<table id="${half}">${each((name, id) => (id < 3 === (at === 0) ? `<tr class="entry:${String(id).repeat(20)}f"><td>${name}<td>${priceOf(id)}<tr class="note:${id}"><td colspan="2">More` : ''))}</table>`,
      )
      .join(''),
    'a summary that sections repeat': `<ul>${each((name, id) => `<li><a>${name}</a> <b>${priceOf(id)}</b>`)}</ul>${each((name, id) => `<div class="part"><h3>${name}</h3><p class="cost">${priceOf(id)}</p></div>`)}`,
    'cards whose former price has the usual label': each(
      (name, id) =>
        `<div class="card"><h3>${name}</h3><p class="now"><i>${id === 4 ? 'Sale' : 'Regular'} price:</i>${priceOf(id)}</p>${id === 4 ? '<p class="compare"><i>Regular price:</i>€99,00</p>' : ''}</div>`,
    ),
    'cards whose sale has other markup, a saving and an unmarked former price': each(
      (name, id) =>
        `<div class="card"><h3>${name}</h3><div>${id % 3 ? `<b data-ui="full">${priceOf(id)}</b>` : `<b data-ui="deal">${priceOf(id)}</b><p>Save €10,00</p><p>else <b>€${29 + id * 7},99</b></p>`}</div></div>`,
    ),
    'cards of which some have words before the price': each(
      (name, id) =>
        `<div class="card"><h3>${name}</h3><p class="offer">${id % 3 ? '4 offers from ' : ''}<b>${priceOf(id)}</b></p></div>`,
    ),
    'cards of which some have a badge beside the name': each(
      (name, id) =>
        `<div class="card"><p class="name">${id === 5 ? '<b>New</b> ' : ''}<em>${name}</em></p><i>${priceOf(id)}</i></div>`,
    ),
    'cards whose only price is called the original one': each(
      (name, id) =>
        `<div class="card"><h3>${name}</h3><p>${'Well made. '.repeat(9)}</p><div>${id % 3 ? `<b class="original">${priceOf(id)}</b>` : `<b class="deal">${priceOf(id)}</b><i>Was €99,00</i>`}</div></div>`,
    ),
    'cards whose tool tips mostly repeat their names': each(
      (name, id) =>
        `<div class="card"><a class="link" title="${id === 5 ? 'New: ' : ''}${name}"><img></a><p class="x7k2pq">${name}</p><b>${priceOf(id)}</b></div>`,
    ),
    'terms whose first definition has a class': `<dl>${each((name, id) => `<dt>${name}</dt><dd${id ? '' : ' class="lead"'}>${priceOf(id)}</dd>`)}</dl>`,
    'a list that goes on after its featured records': `<div id="top">${each((name, id) => (id < 2 ? card(name, id) : ''))}</div><div id="rest" class="more"><div>${each((name, id) => (id < 2 ? '' : card(name, id)))}</div></div>`,
    'a list with a carousel and a copy for phones': `<div class="hidden-desktop">${each(card)}</div><div class="grid">${each(card)}</div><div class="grid carousel">${card('Rug', 7)}${card('Vase', 8)}</div>`,
    'a thread with replies to replies': `<ol>${each((name, id) => `<li class="comment depth-${id % 3}"><article><h3><a>${name}</a></h3><p><b class="cost">${priceOf(id)}</b></p></article>${id % 3 < 2 ? '<ul class="children">' : '</li></ul></li></ul></li>'}`)}</ol>`,
    'one of two tables whose columns differ': `<table><tr><th>Name (1<th>Price${each((name, id) => `<tr><td>${name}<td>${priceOf(id)}`)}</table><table><tr><th>Country<th>Delivery<tr><td>Peru<td>€9,00<tr><td>Chad<td>€8,00</table>`,
    'a table with a title and a header of plain cells': `<table><tr><td colspan="2">Prices<tr><td>Name<td>Price${each((name, id) => `<tr><td>${name}<td>${priceOf(id)}`)}</table>`,
    'cards whose classes name their categories': [0, 3]
      .map(
        (first) =>
          `<ul class="products">${each((name, id) => (id >= first && id < first + 3 ? `<li class="product shipping-taxable"><h3>${name}</h3><footer><b>${priceOf(id)}</b></footer>` : ''))}</ul>`,
      )
      .join(''),
    'cards whose sale shows the saving like a price': each(
      (name, id) =>
        `<div class="card"><h3>${name}</h3><div class="prices">${id % 3 === 2 ? `<s><b class="money">€99,00</b></s><span><b class="money">${priceOf(id)}</b></span><span>Save <b class="money">€${80 - id * 7},01</b></span>` : `<b class="money">${priceOf(id)}</b>`}</div></div>`,
    ),
    'cards with a price before and after tax': each(
      (name, id) =>
        `<div class="card"><h3>${name}</h3>${id === 2 ? '<p class="was">€99,00</p>' : ''}<p><b>€${15 + id * 6},00</b> ex VAT</p><p><b>${priceOf(id)}</b> inc VAT</p></div>`,
    ),
    'stories of which the first has a larger heading': each(
      (name, id) =>
        `<article class="story"><h${id ? 3 : 2} class="headline"><a>${name}</a></h${id ? 3 : 2}><b>${priceOf(id)}</b></article>`,
    ),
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

  test('goes by a unit where an optional part shifts the others, and takes tags from two examples', async () => {
    const rows = NAMES.map((name, id) => ({ name, weight: `${id + 2} kilos`, 'tags[]': [`tag ${id}`, 'kitchen'] }));
    const record = (name: string, id: number) =>
      `<article><h3><a>${name}</a></h3><ul>${id % 2 ? '<li>New' : ''}<li>${2020 + id}<li>${id + 2} kilos<li>Steel</ul><p><a>tag ${id}</a><a>kitchen</a></p></article>`;
    const page = pageAt('/', each(record));
    const one = { name: NAMES[0], weight: '2 kilos', 'tags[]': 'tag 0' };
    const two = { name: NAMES.slice(0, 2), weight: ['2 kilos', '3 kilos'], 'tags[]': ['tag 0', 'tag 1'] };

    expect(rowsOf(page, await learnQueries(page, one))).toEqual(rows);
    expect(rowsOf(page, await learnQueries(page, two))).toEqual(rows);
  });

  test('finds a long list in which few records have one of the values', async () => {
    const record = (id: number) =>
      `<li class="job"><h3><a href="/${id}">Cook ${id}</a></h3><p class="town">Leeds</p>${id % 10 ? '' : `<b class="pay">€${id + 10},00</b>`}`;
    const page = pageAt('/', Array.from({ length: 20 }, (_, id) => record(id)).join(''));

    expect(rowsOf(page, await learnQueries(page, { name: 'Cook 0', pay: '€10,00' }))).toHaveLength(20);
  });

  test('keeps boxes with other ids apart, unless each has an example', async () => {
    const box = (id: string, names: string[]) =>
      `<div id="${id}"><h2>The ${id}</h2><dl>${names.map((name) => `<dt>${name}<dd>About ${name}`).join('')}</dl></div>`;
    const page = pageAt('/', box('goods', NAMES.slice(0, 4)) + box('spares', NAMES.slice(4)));
    const rowsFrom = async (...name: string[]) =>
      rowsOf(page, await learnQueries(page, { name, about: name.map((one) => `About ${one}`) }));

    expect(await rowsFrom(NAMES[0])).toHaveLength(4);
    expect(await rowsFrom(NAMES[0], NAMES[5])).toHaveLength(6);
  });

  test('keeps replies whose authors have no link', async () => {
    const comment = (name: string, id: number, replies = '') =>
      `<li class="comment"><article><header><span class="by">${id % 2 ? name : ''}</span>${id % 2 ? '' : `<a class="site">${name}</a>`}<time class="on">Day ${id}</time><a class="reply">Reply</a></header><div class="said">Text ${id}</div></article>${replies && `<ol>${replies}</ol>`}</li>`;
    const page = pageAt(
      '/',
      `<ul>${[0, 2, 4].map((id) => comment(NAMES[id], id, comment(NAMES[id + 1], id + 1))).join('')}</ul>`,
    );
    const learned = await learnQueries(page, { name: NAMES[0], day: 'Day 0', text: 'Text 0' });

    expect(rowsOf(page, learned).map(({ text }) => text)).toEqual(NAMES.map((_, id) => `Text ${id}`));
  });

  test('leaves out a notice that is styled like a record', async () => {
    const cards = each(
      (name, id) => `<div class="card"><h3><a href="/p/${id}">${name}</a></h3><p>Steel</p><b>${priceOf(id)}</b></div>`,
    );
    const page = pageAt('/', `<div class="card"><h3>Free returns</h3><p>For a month</p></div>${cards}`);
    const learned = await learnQueries(page, { name: NAMES[0], material: 'Steel' });

    expect(rowsOf(page, learned).map(({ name }) => name)).toEqual(NAMES);
  });

  test('takes all the paragraphs of a text whose example has one', async () => {
    const paragraphs = (id: number) => ['It boils fast.', 'It pours well.'].slice(0, 1 + (id % 2));
    const page = pageAt(
      '/',
      each(
        (name, id) =>
          `<div class="review"><h3>${name}</h3><div class="x7k2pq"><p>${paragraphs(id).join('<p>')}</div></div>`,
      ),
    );
    const learned = await learnQueries(page, { name: NAMES[0], text: 'It boils fast.' });

    expect(rowsOf(page, learned).map(({ text }) => text)).toEqual(NAMES.map((_, id) => paragraphs(id).join(' ')));
  });

  test('does not take the delivery charge where a price is "Free"', async () => {
    const shown = (id: number) => (id === 1 ? 'Free' : priceOf(id));
    const page = pageAt(
      '/',
      each(
        (name, id) =>
          `<li class="card"><h2>${name}</h2><span class="price">${shown(id)}</span><span class="ship">€4,95</span>`,
      ),
    );
    const learned = await learnQueries(page, { name: NAMES[0], price: priceOf(0) });

    expect(rowsOf(page, learned).map(({ price }) => price)).toEqual(NAMES.map((_, id) => shown(id)));
  });

  test('leaves a former price empty where there is no sale', async () => {
    const former = (id: number) => (id % 3 ? undefined : `€${30 + id * 7},00`);
    const page = pageAt(
      '/',
      each(
        (name, id) =>
          `<li class="card"><h2>${name}</h2><p>${former(id) ? `<span class="regular">${former(id)}</span><i>-20%</i>` : ''}<span class="price">${priceOf(id)}</span></p>`,
      ),
    );
    const learned = await learnQueries(page, { name: NAMES[0], price: priceOf(0), oldPrice: '€30,00' });

    expect(rowsOf(page, learned).map(({ oldPrice }) => oldPrice)).toEqual(NAMES.map((_, id) => former(id)));
  });

  test('finds a short list from one value, and keeps a first row that has no price', async () => {
    const short = pageAt(
      '/',
      each((name, id) => (id < 3 ? card(name, id) : '')),
    );
    const table = pageAt(
      '/',
      `<table>${each((name, id) => `<tr><td><a>${name}</a><td>${id ? priceOf(id) : 'Sold out'}`)}</table>`,
    );

    expect(rowsOf(short, await learnQueries(short, { name: NAMES[0] }))).toHaveLength(3);
    expect(rowsOf(table, await learnQueries(table, { name: NAMES[1], price: priceOf(1) }))).toHaveLength(6);
  });

  test('finds a label with an unclosed bracket', async () => {
    const page = pageAt(
      '/',
      each(
        (name, id) =>
          `<div class="card"><h3>${name}</h3><dl>${id % 2 ? '<dt>Size:<dd>Large' : ''}<dt>a) Maker:<dd>Maker ${'ABCDEF'[id]}</dl></div>`,
      ),
    );
    const learned = await learnQueries(page, { name: NAMES[0], maker: 'Maker A' });

    expect(rowsOf(page, learned).map(({ maker }) => maker)).toEqual([...'ABCDEF'].map((letter) => `Maker ${letter}`));
  });

  test('takes the whole of a name that is cut short, or that is a number', async () => {
    const names = ['Emma', 'A Portrait of the Artist as a Young Man', '1984', 'Persuasion'];
    const shown = (name: string) => (name.length > 12 ? `${name.slice(0, 12)}...` : name);
    const cards = names.map((name) => `<article><h3><a title="${name}">${shown(name)}</a></h3></article>`);
    const page = pageAt('/', cards.join(''));

    expect(rowsOf(page, await learnQueries(page, { name: 'Emma' }))).toEqual(names.map((name) => ({ name })));
  });

  test("leaves a field empty where a record lacks it, and does not take its neighbour's text", async () => {
    const brandOf = (id: number) => (id === 2 ? undefined : `Maker ${'ABCDEF'[id]}`);
    const brand = (id: number) => (brandOf(id) ? `<p class="x7k2pq">${brandOf(id)}</p>` : '');
    const page = pageAt(
      '/',
      each((name, id) => `<div class="card"><h3>${name}</h3>${brand(id)}<p class="stock">In stock</p></div>`),
    );
    const learned = await learnQueries(page, { name: NAMES[0], brand: 'Maker A' });

    expect(rowsOf(page, learned).map((row) => row.brand)).toEqual(NAMES.map((_, id) => brandOf(id)));
  });

  test('finds a list under a heading that is its brand, and keeps a range of prices whole', async () => {
    const shown = (id: number) => (id === 4 ? '€47,99<i> to </i>€60,00' : priceOf(id));
    const cards = each(
      (name, id) => `<div class="card"><i>Acme</i><h3>${name}</h3><b class="cost">${shown(id)}</b></div>`,
    );
    const page = pageAt('/', `<h1>Acme</h1>${cards}`);
    const learned = await learnQueries(page, { brand: 'Acme', name: NAMES[0], price: priceOf(0) });

    expect(rowsOf(page, learned)[4]).toEqual({ brand: 'Acme', name: NAMES[4], price: '€47,99 to €60,00' });
  });

  test('does not read a count from the price that has its amount', async () => {
    const sold = (id: number) => (id % 2 ? undefined : String(2 + 3 * id));
    const card = (name: string, id: number) =>
      `<li><a href="/p/${id}">${name}</a>${sold(id) ? `<i class="flag">${sold(id)}</i>` : ''}<b class="cost">€${2 + id},00</b>`;
    const page = pageAt('/', `<ul>${each(card)}</ul>`);
    const learned = await learnQueries(page, { sold: '2', price: '€2,00' });

    expect(rowsOf(page, learned)).toEqual(NAMES.map((_, id) => ({ sold: sold(id), price: `€${2 + id},00` })));
  });

  test('finds a number whose digit an earlier part of its text has too', async () => {
    const topic = (name: string, id: number) =>
      `<li><a href="/t/${id}">${name}</a><p>Ann · May 2026 · ${id} replies</p>`;
    const page = pageAt('/', `<ul>${each(topic)}</ul>`);
    const learned = await learnQueries(page, { title: NAMES[0], replies: '0' });

    expect(rowsOf(page, learned)).toEqual(NAMES.map((title, id) => ({ title, replies: String(id) })));
  });

  test('does not take the grid around the records for one more', async () => {
    const card = (name: string, id: number) =>
      `<div class="u-6"><section><div class="grid"><a href="/p/${id}"><div class="u-20">${name}</div><div class="u-4">${priceOf(id)}</div></a><p><i class="tag">T${id}</i></p></div></section></div>`;
    const page = pageAt('/', `<main><div class="shelf grid">${each(card)}</div></main>`);
    const learned = await learnQueries(page, { name: NAMES[1], price: priceOf(1), tag: 'T1' });

    expect(rowsOf(page, learned)).toEqual(NAMES.map((name, id) => ({ name, price: priceOf(id), tag: `T${id}` })));
  });

  test('checks a price on other lists, where its own has no sale', async () => {
    const list = (path: string, was: string) => {
      const card = (name: string, id: number) => `<li><h2>${name}</h2>${was}<b class="cost">${priceOf(id)}</b>`;
      return pageAt(path, `<a href="/c/home">Home</a><a href="/c/offers">Offers</a><ul>${each(card)}</ul>`);
    };
    const [home, offers] = [list('/c/home', ''), list('/c/offers', '<b class="cost was">€99,00</b>')];
    const loadPages = async (urls: string[]) => (urls.includes(offers.url) ? [offers] : []);
    const learned = await learnQueries(home, { name: NAMES[0], price: priceOf(0) }, { loadPages });

    expect(rowsOf(offers, learned)).toEqual(NAMES.map((name, id) => ({ name, price: priceOf(id) })));
  });

  test('gives equal examples a place each, in the order given', async () => {
    const rows = [
      ['Emma', 'Emma'],
      ['Dune', 'Paul'],
      ['Ulysses', 'Leopold'],
    ];
    const page = pageAt(
      '/',
      rows.map(([title, hero]) => `<div class="card"><b>${title}</b><i class="who">${hero}</i></div>`).join(''),
    );
    const learned = await learnQueries(page, { title: 'Emma', hero: 'Emma' });

    expect(rowsOf(page, learned)).toEqual(rows.map(([title, hero]) => ({ title, hero })));
  });

  test('checks on a record of a rare build, however long the list is', async () => {
    const mug = (id: number) =>
      `<li class="card"><h3>Mug ${id}</h3>${id === 151 ? '<s><b>€99,00</b></s>' : ''}<b>${priceOf(id % 100)}</b>`;
    const page = pageAt('/', `<ul>${Array.from({ length: 200 }, (_, id) => mug(id)).join('')}</ul>`);
    const learned = await learnQueries(page, { name: 'Mug 0', price: priceOf(0) });

    expect(rowsOf(page, learned)[151]).toEqual({ name: 'Mug 151', price: priceOf(51) });
  });

  const link = (page: number, text: string | number, more = '') =>
    page >= 1 && page <= 3 ? `<a href="/?page=${page}" ${more}>${text}</a>` : '';
  const pagers: Record<string, (page: number) => string> = {
    rel: (page) => link(page - 1, 'a', 'rel="prev"') + link(page + 1, 'b', 'rel="next"'),
    class: (page) => `<ul><li class="previous">${link(page - 1, '')}<li class="next">${link(page + 1, '')}</ul>`,
    words: (page) => link(page - 1, 'Zurück', 'class="btn"') + link(page + 1, 'Weiter', 'class="btn"'),
    arrows: (page) => link(page - 1, '‹') + link(page + 1, '›') + link(3, '»'),
    URL: (page) => link(page - 1, 'Edellinen') + link(page + 1, 'Seuraava'),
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

  for (const [fault, pager] of Object.entries({
    'has no arrow on its last few pages': (page: number, numbers: string) =>
      `${numbers} ${page <= 10 ? `<i>…</i> <a href="/?page=13">13</a> <a href="/?page=${page + 1}">›</a>` : ''}`,
    'has its arrow only where its numbers end': (page: number, numbers: string) =>
      `${numbers} ${page % 5 === 0 ? `<i></i><a href="/?page=${page + 1}">›</a>` : ''}`,
  })) {
    test(`follows to its end a pager that ${fault}`, async () => {
      const pageOf = (page: number) => {
        const window = [1, 2, 3, 4, 5].map((n) => n + 5 * Math.floor((page - 1) / 5)).filter((n) => n <= 13);
        const numbers = window.map((n) => (n === page ? `<b class="on">${n}</b>` : `<a href="/?page=${n}">${n}</a>`));
        return pageAt(`/?page=${page}`, `${layouts.cards}<div class="pager">${pager(page, numbers.join(' '))}</div>`);
      };
      const loadPages = async (urls: string[]) => urls.map((url) => pageOf(Number(url.split('=')[1])));
      const { follow = '' } = await learnQueries(pageOf(1), { name: NAMES[0] }, { loadPages });

      const pages = Array.from({ length: 13 }, (_, index) => pageOf(index + 1));
      const links = pages.flatMap(({ content }) => [...new Set(content.links(typedQuery('', follow)))]);
      expect(links, follow).toEqual(pages.slice(1).map(({ url }) => url));
    });
  }

  test('follows every number of a pager that does not mark its current page', async () => {
    const pageOf = (page: number) => {
      const numbers = [1, 2, 3].map((n) => (n === page ? n : `<a href="/list/page/${n}/">${n}</a>`));
      const path = page > 1 ? `/list/page/${page}/` : '/list/index.html';
      return pageAt(
        path,
        `<a href="/news/page/2/">News</a>${layouts.cards}<p class="pages">${numbers.join(' | ')}</p>`,
      );
    };
    const { follow = '' } = await learnQueries(pageOf(1), { name: NAMES[0] });

    const linksOn = (page: number) => pageOf(page).content.links(typedQuery('', follow));
    expect(
      [1, 2].map((page) => linksOn(page).map((url) => url.at(-2))),
      follow,
    ).toEqual([
      ['2', '3'],
      ['1', '3'],
    ]);
  });

  const townOf = (id: number) => ['Leeds', 'Paris', 'Bonn', 'Oslo'][id % 4];
  const firmOf = (id: number) => ['Acme', 'Globex', 'Hooli', 'Initech', 'Umbra'][id % 5];
  for (const [change, partsOf, absent] of [
    ['gain a badge', (id: number) => [id % 3 === 2 && 'New', firmOf(id), townOf(id)], ''],
    ['lack the first', (id: number) => [id % 3 < 2 && firmOf(id), townOf(id)], 'firm'],
    ['lack a middle one', (id: number) => [firmOf(id), id % 3 < 2 && townOf(id), `${id + 2} days ago`], 'town'],
  ] as const) {
    test(`tells unnamed parts apart where some records ${change}`, async () => {
      const ids = Array.from({ length: 15 }, (_, id) => id);
      const spansOf = (id: number) => partsOf(id).flatMap((part) => (part ? `<span>${part}</span>` : []));
      const jobs = ids.map(
        (id) => `<li class="job"><h2><a href="/${id}">Job ${id}</a></h2><p>${spansOf(id).join(' ')}</p>`,
      );
      const page = pageAt('/', `<ul>${jobs.join('')}</ul>`);
      const learned = await learnQueries(page, { firm: firmOf(0), town: townOf(0) });

      const rowOf = (id: number) => ({
        firm: firmOf(id),
        town: townOf(id),
        ...(absent && id % 3 === 2 && { [absent]: undefined }),
      });
      expect(rowsOf(page, learned), JSON.stringify(learned)).toEqual(ids.map(rowOf));
    });
  }

  test('leaves an advert out of a list, but not a sponsored product', async () => {
    const card = (name: string, href: string, mark = '') =>
      `<div class="card ${mark}"><h3><a href="${href}">${name}</a></h3><b>€9,00</b></div>`;
    const cards = NAMES.map((name, id) => card(name, `/p/${id}`));
    const advert = card('Cheap car cover', 'http://ads.example/7', 'sponsored');
    for (const [extra, more] of [
      [advert, []],
      [card('Jug', '/p/99', 'sponsored'), ['Jug']],
    ] as const) {
      const page = pageAt('/', `<section>${cards.join('')}${extra}</section>`);
      const rows = rowsOf(page, await learnQueries(page, { name: NAMES[0] }));
      expect(rows.map(({ name }) => name)).toEqual([...NAMES, ...more]);
    }
  });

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
  const page = pageAt('/x', '<h1>Blue kettle</h1><p>Steel</p><p>Added on 3 June 2026 03:26 PM</p>');

  await expect(learnQueries(page, {})).rejects.toThrow('There is nothing to learn from.');
  await expect(learnQueries(page, { name: ' ' })).rejects.toThrow('The example of "name" must be a text or a number');
  await expect(learnQueries(page, { name: 'Blue ketle' })).rejects.toThrow('The nearest text is "Blue kettle".');
  await expect(learnQueries(page, { time: '03:26 PM' })).rejects.toThrow(
    'No query can cut "03:26 PM" out of "Added on',
  );
  await expect(learnQueries(page, { name: ['Blue kettle', 'Steel'] })).rejects.toThrow('not in like records');
});
