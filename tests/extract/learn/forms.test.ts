import { expect, test } from '@playwright/test';
import { learnQueries } from '../../../src/core/learn-queries.js';
import { pageAt, rowsOf } from './support.js';

const THINGS = Array.from({ length: 24 }, (_, id) => ({
  id,
  name: `${['Blue', 'Oak', 'Steel', 'Wool'][id % 4]} ${['kettle', 'table', 'pan', 'rug', 'lamp', 'pot'][id >> 2]}`,
  price: `$${20 + id * 3}.99`,
  image: `/i/${100 + id}.jpg`,
  url: `/p/${id}`,
  day: `${id + 1} March 2026`,
}));
const link = ({ id, name }) => `<a href="/p/${id}">${name}</a>`;
const card = (html: string) => `<div class="card">${html}</div>`;

/** A list on three pages whose records have several forms, with the first record as the example. */
const lists: Record<string, { record(thing): string; field?: string; example?: string; header?: string }> = {
  'a sale has its own classes, and every price has one without tax beside it': {
    record: (thing) =>
      card(
        `${link(thing)}${thing.id % 5 === 3 ? `<i class="price-old">$99.00</i><i class="price-new">` : '<i class="price">'}${thing.price}</i><i class="price-tax">Ex Tax: $${17 + thing.id}.10</i>`,
      ),
  },
  'only the last page has a sale': {
    record: (thing) =>
      card(
        `${link(thing)}<p class="price">${thing.id > 20 ? `<del>$99.00</del> <ins>${thing.price}</ins>` : thing.price}</p>`,
      ),
  },
  'some have a delivery charge just before the price': {
    record: (thing) =>
      card(
        `${link(thing)}${thing.id % 3 === 1 ? '<p>Delivery <b class="money">$2.95</b></p>' : ''}<p><b class="money">${thing.price}</b></p>`,
      ),
  },
  'the example is on sale, which is also told to screen readers': {
    record: ({ id, name, price }) =>
      card(
        `${link({ id, name })}<p class="price">${id % 5 ? `<b class="amount">${price}</b>` : `<del><b class="amount">$99.00</b></del><ins><b class="amount">${price}</b></ins><span class="screen-reader-text">Current price is: ${price}.</span>`}</p>`,
      ),
  },
  'a badge is a link too': {
    field: 'url',
    record: ({ id, url, name }) =>
      card(`${id % 5 === 3 ? '<a href="/sale">Sale</a>' : ''}<a href="${url}"><img></a><h2>${name}</h2>`),
  },
  'a cell spans rows': {
    header: '<tr><th>Group<th>Name<th>Price<th>Delivery',
    record: (thing) =>
      `<tr>${thing.id % 4 ? '' : `<td rowspan="4">Group ${thing.id}`}<td>${link(thing)}<td>${thing.price}<td>$2.95`,
  },
  'a recommended price has its own column': {
    header: '<tr><td><b>Artikel</b><td><b>UVP</b><td><b>Preis</b>',
    record: (thing) => `<tr><td>${link(thing)}<td>${thing.id % 5 === 3 ? '$99.00' : thing.price}<td>${thing.price}`,
  },
  'a badge stands in front of some names': {
    record: ({ id, name, price }) =>
      card(`<h3>${id % 4 === 1 ? '<span class="badge">New</span> ' : ''}${name}</h3><b>${price}</b>`),
  },
  'later images are not yet loaded': {
    field: 'image',
    record: (thing) =>
      card(`<img ${thing.id % 8 < 3 ? 'src' : 'src="/blank.gif" data-src'}="${thing.image}">${link(thing)}`),
  },
  'a badge is an image too': {
    field: 'image',
    record: (thing) =>
      card(`${thing.id % 5 === 3 ? '<img src="/sale.png">' : ''}<img src="${thing.image}">${link(thing)}`),
  },
  'a converted date stands within a sentence': {
    field: 'day',
    example: '2026-03-01',
    record: (thing) => card(`${link(thing)}<small>Posted on ${thing.day} · ${thing.id + 2} comments</small>`),
  },
};

for (const [form, { record, field = 'price', example = THINGS[0][field], header }] of Object.entries(lists)) {
  test(`reads every record of a list where ${form}`, async () => {
    const pages = [1, 2, 3].map((number) => {
      const records = THINGS.slice(number * 8 - 8, number * 8)
        .map(record)
        .join('');
      const next = number < 3 ? `<a rel="next" href="/?page=${number + 1}">Next</a>` : '';
      return pageAt(
        number > 1 ? `/?page=${number}` : '/',
        (header ? `<table>${header}${records}</table>` : records) + next,
      );
    });
    const loadPages = async (urls: string[]) => pages.filter(({ url }) => urls.includes(url));

    const learned = await learnQueries(pages[0], { name: THINGS[0].name, [field]: example }, { loadPages });
    expect(pages.flatMap((page) => rowsOf(page, learned))).toEqual(
      THINGS.map((thing) => ({ name: thing.name, [field]: thing[field] })),
    );
  });
}

test('finds like pages through an archive, though their dates differ', async () => {
  const pathOf = (id: number) => `/${2000 + id}/0${id + 1}/post-${'abcdef'[id]}/`;
  const posts = [0, 1, 2, 3, 4, 5].map((id) =>
    pageAt(pathOf(id), `<a href="/archive/">Older</a><h1>${THINGS[id].name}</h1>`),
  );
  const archive = pageAt('/archive/', posts.map(({ url }) => `<a href="${url}">Read</a>`).join(''));
  const asked: string[] = [];
  const loadPages = async (urls: string[]) => {
    asked.push(...urls);
    return [archive, ...posts].filter(({ url }) => urls.includes(url));
  };

  await learnQueries(posts[0], { title: THINGS[0].name }, { loadPages });
  expect(asked.sort()).toEqual([...posts.slice(1), archive].map(({ url }) => url));
});

test("takes no other field's value, and no day of the week, for a label", async () => {
  const post = (author: string, day: string) =>
    pageAt(
      '/post',
      `<p class="by">by ${author} | ${day}</p><p class="sent">Sent, ${day[0] === '1' ? 'Thu' : 'Fri'}, ${day[0]}0:27</p>`,
    );

  const learned = await learnQueries(post('Ann Lee', '1 May 2026'), {
    author: 'Ann Lee',
    day: '1 May 2026',
    time: '10:27',
  });
  expect(rowsOf(post('Bo Park', '2 June 2026'), learned)).toEqual([
    { author: 'Bo Park', day: '2 June 2026', time: '20:27' },
  ]);
});
