import { expect, test } from '@playwright/test';
import { mend } from '../../../src/extract/learn/mend.js';
import { pageAt, rowsOf } from './support.js';

const PRODUCTS = Array.from({ length: 12 }, (_, id) => ({
  name: `Kettle ${'ABCDEFGHIJKL'[id]}`,
  price: (1999 + id * 10_000) / 100,
  sku: `KT-${300 + id}`,
}));
const euros = (amount: number) => `€${amount.toFixed(2).replace('.', ',')}`;

/** Mends one field on a page for each product. Gives the proposal, and what its query reads on each page. */
function mendOn(field: string, body: (product, id: number) => string, known = (product, _id: number) => product) {
  const pages = PRODUCTS.map((product, id) => pageAt(`/p/${id}`, `<h1>${product.name}</h1>${body(product, id)}`));
  const [result] = mend(
    pages.map((page, id) => ({ tree: page.content.tree, items: [known(PRODUCTS[id], id)] })),
    [field],
  );
  const read = 'query' in result ? pages.map((page) => rowsOf(page, { fields: { value: result.query } })[0].value) : [];
  return { ...result, read };
}

test('finds a converted price among look-alikes, whichever form a page has', () => {
  const { read, ...proposal } = mendOn(
    'price',
    ({ price }, id) =>
      `<p><span class="a1x">${euros(19.99)}</span></p>${id % 3 ? `<div class="b2y">${euros(price)}</div>` : `<div class="c3z"><i>${euros(price + 5)}</i><b>${euros(price)}</b></div>`}<ul><li><span>${euros(price + 100)}</span></ul>`,
  );

  expect(proposal).toMatchObject({ agrees: 12, of: 12 });
  expect(read).toEqual(PRODUCTS.map(({ price }) => euros(price)));
});

test("does not follow yesterday's price into the struck one", () => {
  for (const struck of ['<del>$</del>', '<span class="price-old">$</span>', '<span>Was $</span>']) {
    const today = (price: number, id: number) => euros(id % 3 ? price : price - 5);
    const { read, agrees } = mendOn(
      'price',
      ({ price }, id) =>
        `<div>${id % 3 ? '' : struck.replace('$', euros(price))}<span>${today(price, id)}</span></div>`,
    );

    expect({ read, agrees }, struck).toEqual({ read: PRODUCTS.map(({ price }, id) => today(price, id)), agrees: 8 });
  }
});

test('finds a converted price that always has words beside it', () => {
  const { read } = mendOn('price', ({ price }) => `<p class="a1x">${euros(price)} a month</p>`);

  expect(read).toEqual(PRODUCTS.map(({ price }) => `${euros(price)} a month`));
});

test('finds a price that was kept as text with its currency, though one has changed', () => {
  const today = (price: number, id: number) => `USD ${id === 3 ? 7.5 : price}`;
  const { read } = mendOn(
    'price',
    ({ price }, id) => `<p class="a1x">${today(price, id)}</p>`,
    ({ price }) => ({ price: `USD ${price}` }),
  );

  expect(read).toEqual(PRODUCTS.map(({ price }, id) => today(price, id)));
});

test('cuts out a date that was kept as it is written', () => {
  const day = (id: number) => `2026-03-${10 + id}`;
  const { read } = mendOn(
    'day',
    (_, id) => `<p class="a1x">Written by Ann on ${day(id)}</p>`,
    (_, id) => ({ day: day(id) }),
  );

  expect(read).toEqual(PRODUCTS.map((_, id) => day(id)));
});

test('proposes no copy in a meta tag that differs on one page', () => {
  const about = (id: number) => `It is kettle ${'ABCDEFGHIJKL'[id]} of our range, and a fine one`;
  const body = (_, id: number) => `<meta name="description" content="${id === 5 ? 'Our shop' : about(id)}">`;

  expect(mendOn('about', body, (_, id) => ({ about: about(id) }))).not.toHaveProperty('query');
});

test('finds parts of a text, dates, links, lists and amounts with their currency', () => {
  const body = ({ sku, price }, id) =>
    `<p>Code: ${sku}</p><p>${id + 1} March 2026</p><img src="/i/${id}.png"><b>${euros(price)}</b><ul><li>steel<li>size ${id}</ul>`;
  const known = ({ sku, price }, id) => ({
    sku,
    day: new Date(Date.UTC(2026, 2, id + 1)).toJSON(),
    image: `http://shop.example/i/${id}.png`,
    tags: ['steel', `size ${id}`],
    cost: { amount: price, currency: 'EUR' },
  });

  expect(['sku', 'day', 'image', 'tags', 'cost'].map((field) => mendOn(field, body, known).read[1])).toEqual([
    'KT-301',
    '2 March 2026',
    '/i/1.png',
    'steel',
    '€119,99',
  ]);
});

test('proposes nothing that it cannot confirm', () => {
  const stock = (_, id) => ({ stock: id === 5 ? 'Sold out' : 'In stock', shown: true });
  const results = [
    mendOn('price', () => '<p>Log in to see prices</p>'),
    mendOn('price', () => `<p>Delivery: ${euros(19.99)}</p>`),
    mendOn('price', ({ price }) => `<s>${euros(price)}</s><b>${euros(price - 1)}</b>`),
    mendOn('stock', () => '<a>In stock</a>', stock),
    mendOn(
      'stock',
      () => '<p>In stock</p><p>In stock</p>',
      () => ({ stock: 'In stock' }),
    ),
    mendOn('shown', () => '<p>true</p>', stock),
  ];

  expect(results.filter((result) => 'query' in result)).toEqual([]);
});

test('finds the records of a list whose order and prices have changed', () => {
  const today = (id: number) => euros(PRODUCTS[id].price + (id % 5 ? 0 : 1));
  const pages = [0, 6].map((first) => {
    const ids = [5, 4, 3, 2, 1, 0].map((id) => first + id);
    const cards = ids.map(
      (id) => `<div class="tile"><em>${euros(4.99)}</em><em>${today(id)}</em><a>${PRODUCTS[id].name}</a></div>`,
    );
    return { page: pageAt(`/${first}`, `<h1>Shelf ${first}</h1>${cards.join('')}`), first, ids };
  });
  const known = pages.map(({ page, first }) => ({
    tree: page.content.tree,
    items: PRODUCTS.slice(first, first + 6).map((product) => ({ ...product, shelf: `Shelf ${first}` })),
  }));

  const [price, shelf, sku] = mend(known, ['price', 'shelf', 'sku']);

  expect(price).toMatchObject({ items: '.tile', agrees: 2, of: 2 });
  expect(rowsOf(pages[0].page, { items: price.items, fields: { price: price.query } })).toEqual(
    pages[0].ids.map((id) => ({ price: today(id) })),
  );
  expect(shelf).toEqual({ field: 'shelf', query: 'h1::text', agrees: 2, of: 2 });
  expect(sku).toEqual({ field: 'sku', reason: "its values are not on today's pages" });
});

test('reads a converted price from its own text, with its sign', () => {
  const forms = [
    (price: number) => `<p data-price="${price}"><b class="x7k2pq">${euros(price)}</b></p>`,
    (price: number) => `<p>Price: ${euros(price)}</p>`,
    (price: number, id: number) => `<p class="offer">${id % 3 ? '' : 'Offers from '}<b>${euros(price)}</b></p>`,
  ];
  for (const form of forms)
    expect(mendOn('price', ({ price }, id) => form(price, id)).read).toEqual(PRODUCTS.map(({ price }) => euros(price)));
});

/** Mends the names on one page that lists every product. Gives what the proposal reads there. */
function namesIn(body: string, items: Record<string, unknown>[]) {
  const page = pageAt('/', body);
  const [result] = mend([{ tree: page.content.tree, items }], ['name']);
  const rows = 'query' in result && rowsOf(page, { items: result.items, fields: { name: result.query } });
  return rows ? rows.map(({ name }) => name) : 'none';
}

test('keeps the one record of a long list that has no link', () => {
  const names = Array.from({ length: 80 }, (_, id) => `Mug ${id}`);
  const rows = names.map(
    (name, id) => `<tr><td>${id === 37 ? `<b>${name}</b>` : `<a class="entry"><b>${name}</b></a>`}`,
  );

  expect(
    namesIn(
      `<table>${rows.join('')}</table>`,
      names.map((name) => ({ name })),
    ),
  ).toEqual(names);
});

test('finds a list whose records name other items too, and that has lost a field', () => {
  const cards = PRODUCTS.map(({ name }, id) => {
    const other = id % 3 ? '' : `<h3 class="x9f2ka">${PRODUCTS[(id + 1) % 12].name}</h3>`;
    return `<div class="tile">${other}<h3 class="x7k2pq">${name}</h3><i>${PRODUCTS[id].sku}</i></div>`;
  });
  const filter = PRODUCTS.map(({ price }) => `<option>${euros(price)}</option>`).join('');

  expect(namesIn(`<select>${filter}</select>${cards.join('')}`, PRODUCTS)).toEqual(PRODUCTS.map(({ name }) => name));
});

test('takes in new items of a list, but no other section and no repeats', () => {
  const tiles = (names: string[]) => names.map((name) => `<div class="tile"><a>${name}</a></div>`).join('');
  const names = PRODUCTS.map(({ name }) => name);
  const items = names.map((name) => ({ name }));
  const sections = `<div class="shelf own">${tiles([...names, 'Pan'])}</div><div class="shelf more">${tiles(['Rug', 'Lamp'])}</div>`;

  expect(namesIn(sections, items)).toEqual([...names, 'Pan']);
  expect(namesIn(`<div>${tiles([...names, names[3]])}</div>`, items)).toBe('none');
  const strangers = names.map((name) => name.replace('Kettle', 'Rug'));
  expect(namesIn(`<div>${tiles([...names, ...strangers])}</div>`, items)).toBe('none');
});

test('does not take a tool tip for a value that has left the page, if it often differs', () => {
  const about = (id: number) => `Boils ${'ABCDEFGHIJKL'[id]} fast`;
  const result = mendOn(
    'about',
    (_, id) => `<a title="${id % 4 ? about(id) : 'See more'}"></a>`,
    (_, id) => ({ about: about(id) }),
  );

  expect(result).toMatchObject({ reason: expect.stringContaining('only copies') });
});

test('takes no copy of a text that has other quotes, or is cut short', () => {
  const about = (id: number) => `Kettle ${'ABCDEFGHIJKL'[id]} ${id === 5 ? 'won’t' : 'will not'} rust in years of use`;
  const known = (_, id: number) => ({ about: about(id) });
  const meta = (text: string) => `<meta property="og:description" content="${text}">`;
  const respelt = (id: number) => about(id).replace('’', "'");
  const shown = (id: number) => `<div><p>New<p>${about(id)}<p>Buy</div>`;

  for (const copy of [(id) => meta(respelt(id)), (id) => `<p id="about">${respelt(id)}</p>`])
    expect(mendOn('about', (_, id) => copy(id) + shown(id), known).read[5]).toBe(about(5));
  expect(mendOn('about', (_, id) => meta(respelt(id)), known)).toHaveProperty('reason');
  expect(mendOn('about', (_, id) => meta(id % 3 ? about(id) : about(id).slice(0, 20)), known)).toHaveProperty('reason');
});

test('takes a lower price beside the known one for a sale only if that is not the struck one', () => {
  const beside = (tag: string) =>
    mendOn(
      'price',
      ({ price }, id) => `<p><b>${euros(price)}</b>${id % 4 ? '' : `<${tag}>${euros(price - 5)}</${tag}>`}</p>`,
    );

  expect(beside('del')).toMatchObject({ agrees: 12 });
  expect(beside('i')).toMatchObject({ reason: expect.stringContaining('may be crossed out') });
});

test('does not take the lowest price of the last 30 days for the price', () => {
  const today = (price: number, id: number) => euros(id % 4 ? price : price + 5);
  const { read } = mendOn(
    'price',
    ({ price }, id) =>
      `<p class="a1x">${today(price, id)}</p><p class="b2y">Lowest price in the last 30 days: <span>${euros(price)}</span></p>`,
  );

  expect(read).toEqual(PRODUCTS.map(({ price }, id) => today(price, id)));
});

test('finds a former price though sales have begun and ended', () => {
  const today = (price: number, id: number) => (id < 8 && id !== 0 ? euros(price + 5) : undefined);
  const { read } = mendOn(
    'oldPrice',
    ({ price }, id) =>
      `<p>${today(price, id) ? `<del><b class="a1x">${today(price, id)}</b></del>` : ''}<b class="a1x">${euros(price)}</b></p>`,
    ({ price }, id) => ({ oldPrice: id < 6 ? euros(price + 5) : undefined }),
  );

  expect(read).toEqual(PRODUCTS.map(({ price }, id) => today(price, id)));
});

test('finds a former price that only a style sheet crosses out, on the day that a sale begins', () => {
  const former = (price: number, id: number) => (id < 5 || id === 9 ? euros(price + 5) : undefined);
  const { read } = mendOn(
    'oldPrice',
    ({ price }, id) =>
      `<p>${former(price, id) ? `<span><i>Listed</i><b class="a1x">${former(price, id)}</b></span>` : ''}<b class="b2y">${euros(price)}</b></p>`,
    ({ price }, id) => ({ oldPrice: id < 5 ? former(price, id) : undefined }),
  );

  expect(read.map((text) => text || undefined)).toEqual(PRODUCTS.map(({ price }, id) => former(price, id)));
});

test('does not follow a former price that is the current one again', () => {
  const today = (price: number, id: number) => (id > 0 && id < 6 ? euros(price + 5) : undefined);
  const { read } = mendOn(
    'oldPrice',
    ({ price }, id) =>
      `<p class="post-${id}">${today(price, id) ? `<del><b class="a1x">${today(price, id)}</b></del>` : ''}<b class="a1x">${euros(id ? price : price + 5)}</b></p>`,
    ({ price }, id) => ({ oldPrice: id < 6 ? euros(price + 5) : undefined }),
  );

  expect(read).toEqual(PRODUCTS.map(({ price }, id) => today(price, id)));
});

test('finds a converted price in a currency that several countries share', () => {
  const shown = (price: number) => `${price.toFixed(2).replace('.', ',')} kr`;

  expect(mendOn('price', ({ price }) => `<p class="a1x">${shown(price)}</p>`).read).toEqual(
    PRODUCTS.map(({ price }) => shown(price)),
  );
});

test('finds a price that has gained the code of its currency', () => {
  const { read } = mendOn(
    'price',
    ({ price }) => `<p class="a1x">$${price} USD</p>`,
    ({ price }) => ({ price: `$${price}` }),
  );

  expect(read[0]).toContain('$19.99');
});

test('finds one list in several sections, and proposes none that would lose items', () => {
  const mendWith = (record: (name: string, id: number) => string) => {
    const shelves = ['new', 'used'].map((kind, half) => {
      const records = PRODUCTS.slice(half * 6, half * 6 + 6).map(({ name }, id) => record(name, id));
      return `<section class="${kind}">${records.join('')}</section>`;
    });
    return namesIn(
      shelves.join(''),
      PRODUCTS.map(({ name }) => ({ name })),
    );
  };

  expect(mendWith((name) => `<div class="tile"><a>${name}</a></div>`)).toHaveLength(12);
  expect(mendWith((name, id) => (id % 5 === 1 ? `<h2>${name}</h2>` : `<div class="tile"><a>${name}</a></div>`))).toBe(
    'none',
  );
});

test.describe('where a list has changed since', () => {
  const items = PRODUCTS.map(({ name, sku }) => ({ name, sku }));
  const tile = ({ name, sku }, more = '') =>
    `<div class="tile ${more}"><h3 class="a1x">${name}</h3><i class="b2y">${sku}</i></div>`;
  const tiles = items.map((item) => tile(item));
  const names = items.map(({ name }) => name);
  const pan = { name: 'Steel pan', sku: 'PN-100' };

  test('keeps a new first record of another build', () => {
    const body = `<main>${tile(pan, 'lead')}${tiles.slice(1).join('').replaceAll('<div', '<div data-reply')}</main>`;

    expect(namesIn(body, items)).toEqual([pan.name, ...names.slice(1)]);
  });

  test('keeps a new record that has the name and the code of another', () => {
    expect(namesIn(`<main>${tiles.with(4, tiles[7]).join('')}</main>`, items)).toEqual(names.with(4, names[7]));
  });

  test('finds a value that records share, though one of them has been replaced', () => {
    const rooms = PRODUCTS.map(({ name }, id) => ({ name, beds: `${2 + (id % 3)}`, baths: `${1 + (id % 2)}` }));
    const today = [...rooms.slice(1), { name: 'Steel pan', beds: '4', baths: '2' }];
    const records = today.map(
      ({ name, beds, baths }) =>
        `<div class="tile"><h3>${name}</h3><i class="a1x">${beds}</i><i class="b2y">${baths}</i></div>`,
    );
    const page = pageAt('/', records.join(''));
    const [result] = mend([{ tree: page.content.tree, items: rooms }], ['beds']);

    expect('query' in result && rowsOf(page, { ...result, fields: { beds: result.query } })).toEqual(
      today.map(({ beds }) => ({ beds })),
    );
  });

  test('proposes nothing where it cannot tell further records from adverts', () => {
    const advert = tile(pan).replace('<h3', '<em class="c3z">Promoted</em><h3');

    expect(namesIn(`<main>${tiles.join('')}${tile(pan)}</main>`, items)).toEqual([...names, pan.name]);
    expect(namesIn(`<main>${tiles.join('')}${advert}</main>`, items)).toBe('none');
  });

  test('pairs an item with its own record, and not with one that mentions it', () => {
    const mention = ({ name, sku }) => `<h3 class="a1x also">${name}</h3><i class="b2y also">${sku}</i><h3`;
    const records = tiles.map((own, id) => (id % 3 ? own : own.replace('<h3', mention(items[(id + 7) % 12]))));

    expect(namesIn(`<main>${records.join('')}</main>`, items)).toEqual(names);
  });

  test('proposes no query that finds nothing in a new record', () => {
    const lead = `<div class="tile"><h3 class="a1x">${pan.name}</h3><i class="b2y">${pan.sku}</i></div>`;
    const marked = tiles.slice(1).map((own) => own.replace('<h3', '<h3 itemprop="name"'));

    expect(namesIn(`<main>${lead}${marked.join('')}</main>`, items)).toEqual([pan.name, ...names.slice(1)]);
  });
});

test('keeps the record of a last page with one item, which lacks a field', () => {
  const time = (id: number) => (id < 11 ? `${10 + id} minutes` : undefined);
  const card = ({ name, sku }, id: number) =>
    `<article><h3><a href="/${id}">${name}</a></h3><p class="code">${sku}</p>${id < 11 ? `<b class="time">${time(id)}</b>` : ''}</article>`;
  const items = PRODUCTS.map(({ name, sku }, id) => ({ name, sku, time: time(id) }));
  const parts = [
    [0, 6],
    [6, 11],
    [11, 12],
  ];
  const pages = parts.map((part) =>
    pageAt(
      `/${part[0]}`,
      PRODUCTS.map(card)
        .slice(...part)
        .join(''),
    ),
  );
  const [result] = mend(
    pages.map((page, at) => ({ tree: page.content.tree, items: items.slice(...parts[at]) })),
    ['name'],
  );
  if (!('query' in result)) throw new Error(result.reason);

  expect(rowsOf(pages[2], { items: result.items, fields: { name: result.query } })).toEqual([{ name: 'Kettle L' }]);
});

test('does not put it down to chance that a value stands in its usual place, but behind another', () => {
  const topics = ['Kitchen', 'Garden', 'Office'];
  const tag = (topic: string) => `<a class="topic">${topic}</a>`;
  const tagsOf = (id: number) => (id === 4 ? ['New', topics[1], 'Gifts'] : [topics[id % 3], 'New', 'Gifts']).map(tag);
  const result = mendOn(
    'topic',
    (_, id) => `<p>${tagsOf(id).join(' ')}</p>`,
    (_, id) => ({ topic: topics[id % 3] }),
  );

  expect(result).toHaveProperty('reason');
});

test('proposes no price that every page now undercuts, unless the lower one is without tax', () => {
  const beside = (lead: string) =>
    mendOn('price', ({ price }) => `<b class="a1x">${euros(price)}</b><b class="b2y">${lead}${euros(price * 0.8)}</b>`);

  expect(beside('')).toMatchObject({ reason: expect.stringContaining('a lower price stands beside') });
  expect(beside('Ex Tax: ').read).toEqual(PRODUCTS.map(({ price }) => euros(price)));
});

test('takes no recommended price for one that has left the page', () => {
  const result = mendOn('price', ({ price }, id) => `<p>RRP: <b>${euros(id % 5 ? price : price + 15)}</b></p>`);

  expect(result).toMatchObject({ reason: expect.stringContaining('former or recommended') });
});

test('mends a price though some products are sold out and show none', () => {
  const { read } = mendOn('price', ({ price }, id) =>
    id % 4 ? `<b class="a1x">${euros(price)}</b>` : '<p>Sold out</p>',
  );

  expect(read).toEqual(PRODUCTS.map(({ price }, id) => (id % 4 ? euros(price) : undefined)));
});

for (const [change, today] of Object.entries({
  'is sorted anew': PRODUCTS.toReversed(),
  'has new items in front': [...['Mug', 'Pan', 'Rug'].map((name, id) => ({ name, price: 5.5 + id })), ...PRODUCTS],
})) {
  test(`follows items to other pages when a list ${change}`, () => {
    const pages = [0, 4, 8].map((start) => {
      const cards = today
        .slice(start, start + 4)
        .map(({ name, price }) => `<li class="card"><h2>${name}</h2><b class="cost">${euros(price)}</b>`);
      return { tree: pageAt(`/${start}`, cards.join('')).content.tree, items: PRODUCTS.slice(start, start + 4) };
    });

    expect(mend(pages, ['price'])).toMatchObject([{ items: '.card', query: '.cost::text', agrees: 3 }]);
  });
}

test('takes a hidden label for no label of the price after it', () => {
  const { read } = mendOn(
    'price',
    ({ price }) =>
      `<div><p hidden>Was: <b></b></p><p><b class="a1x">${euros(price)}</b></p><i>${euros(price * 2)} a pair</i></div>`,
  );

  expect(read).toEqual(PRODUCTS.map(({ price }) => euros(price)));
});
