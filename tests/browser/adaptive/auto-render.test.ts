import { sortItems, startShop } from '../../../fixtures/shop/index.js';
import { BrowserClient, Request, Spider, waitFor } from '../../../src/index.js';
import { expect, test } from '../../../src/testing/index.js';
import { PlainShopSpider } from '../shop-spider.js';

class ShopSpider extends PlainShopSpider {
  client = new BrowserClient({ render: 'auto' });
  concurrency = 2;
}

class Prices extends Spider {
  client = new BrowserClient({ render: 'auto' });
  concurrency = 1;

  parse(response) {
    return { price: response.css('.price::text').get(), rendered: response.rendered };
  }
}

const ids = Array.from({ length: 12 }, (_, index) => index + 1);
const whole = (id) => `<h1>Item</h1><p class="price">${id}</p>`;
const setPrice = (id) => `<script>document.querySelector('.price').textContent = '${id}'</script>`;

async function catalogue(site, page) {
  const { url } = await site(Object.fromEntries(ids.map((id) => [`/item/${id}`, page(id)])));
  return ids.map((id) => new URL(`/item/${id}`, url).href);
}

test('renders only the pages that need it, and a re-crawl still finds a change in either kind', async ({ crawl }) => {
  const shop = await startShop({ products: 60, serverRendered: 0.9 });
  const options = { startUrls: [shop.url], conditionalRequests: true, replayItems: true };
  try {
    const first = await crawl(ShopSpider, options);
    expect(sortItems(first.items)).toEqual(shop.expectedItems());
    expect(first.stats.pagesRendered).toBeLessThan(22);

    for (let id = 31; id <= 40; id++) shop.setPrice(id, 1000 + id);
    const second = await crawl(ShopSpider, options);
    expect(sortItems(second.items)).toEqual(shop.expectedItems());
    expect(second.stats.changes.unchanged).toBeGreaterThanOrEqual(50);
  } finally {
    await shop.close();
  }
});

test('a kind whose plain pages hold a placeholder is always rendered', async ({ site, crawl }) => {
  const startUrls = await catalogue(site, (id) => whole('Loading') + setPrice(id));
  const { items } = await crawl(Prices, { startUrls });

  expect(items).toEqual(ids.map((id) => ({ price: `${id}`, rendered: true })));
});

for (const [what, odd] of [
  ['a script that the others lack', whole('Loading') + setPrice(9)],
  ['nothing for a query', `<h1>Item</h1><p class="price"></p>`],
]) {
  test(`among trusted plain pages, one with ${what} is rendered`, async ({ site, crawl }) => {
    const startUrls = await catalogue(site, (id) => (id === 9 ? odd : whole(id)));
    const { items } = await crawl(Prices, { startUrls });

    expect(ids.filter((id) => items[id - 1].rendered)).toEqual([1, 2, 3, 9]);
    expect(items[8].price).not.toBe('Loading');
  });
}

test('a callback that reads the raw text gets renders, since its reading cannot be repeated', async ({
  site,
  crawl,
}) => {
  class Raw extends Prices {
    parse(response) {
      return { ...super.parse(response), length: response.text.length };
    }
  }
  const { stats } = await crawl(Raw, { startUrls: await catalogue(site, whole) });

  expect(stats.pagesRendered).toBe(ids.length);
});

test('a request with actions, or with render: true, is rendered in a trusted kind', async ({ site, crawl }) => {
  const urls = await catalogue(site, whole);
  class Insisting extends Prices {
    startRequests() {
      const insist = { 7: { actions: [waitFor('h1')] }, 8: { render: true } };
      return urls.map((url, index) => new Request(url, insist[index + 1]));
    }
  }
  const { items } = await crawl(Insisting);

  expect(ids.filter((id) => items[id - 1].rendered)).toEqual([1, 2, 3, 7, 8]);
});

const fillIn = `<script>
  const price = document.querySelector('.price');
  if (!/^\\d/.test(price.textContent)) price.textContent = location.pathname.split('/').pop();
</script>`;

for (const [what, page] of [
  ['a placeholder that the shared script fills in', (id) => whole(id === 9 ? 'n/a' : id) + fillIn],
  [
    'a numbered chunk of its own',
    (id) => `${whole(id === 9 ? 0 : id)}<script src="/${id === 9 ? 52 : 17}.js"></script>`,
  ],
  [
    'a meta refresh',
    (id) =>
      id === 9
        ? `<meta http-equiv="refresh" content="0; url=/moved">${whole(0)}`
        : `<meta http-equiv="content-language" content="en">${whole(id)}`,
  ],
  ['a Refresh header', (id) => (id === 9 ? { headers: { refresh: '0; url=/moved' }, body: whole(0) } : whole(id))],
]) {
  test(`among trusted plain pages, one with ${what} gives the right item`, async ({ site, crawl }) => {
    const { url } = await site({
      ...Object.fromEntries(ids.map((id) => [`/item/${id}`, page(id)])),
      '/17.js': '',
      '/52.js': `document.querySelector('.price').textContent = 9`,
      '/moved': whole(9),
    });
    const { items } = await crawl(Prices, { startUrls: ids.map((id) => `${url}/item/${id}`) });

    expect(items.map(({ price }) => Number(price))).toEqual(ids);
    expect(ids.filter((id) => items[id - 1].rendered)).toEqual([1, 2, 3, 9]);
  });
}

const slugs = [...'abcdefghijklmnop'].map((letter) => `kettle-${letter}`);

for (const [what, pathOf, extra] of [
  ['a slug inside the URL', (slug) => `/${slug}/details`, () => ''],
  ['its slug as an id and a class', (slug) => `/item/${slug}`, (slug) => `<h2 id="${slug}" class="${slug}">More</h2>`],
  ['a script in capitals', (slug) => `/item/${slug}`, (slug) => `<SCRIPT></SCRIPT><p>${slug}</p>`],
  [
    'inline state of its own',
    (slug) => `/item/${slug}`,
    (slug, index) => `<script>state = ${JSON.stringify({ name: `"${slug}"`, sizes: Array(index).fill(1.5) })}</script>`,
  ],
]) {
  test(`whole pages, each with ${what}, come to be read over plain HTTP`, async ({ site, crawl }) => {
    const pageOf = (slug, index) => (index === 14 ? whole(0) + setPrice(14) : whole(index)) + extra(slug, index);
    const { url } = await site(Object.fromEntries(slugs.map((slug, index) => [pathOf(slug), pageOf(slug, index)])));
    const { items, stats } = await crawl(Prices, { startUrls: slugs.map((slug) => url + pathOf(slug)) });

    expect(items.map(({ price }) => Number(price))).toEqual([...slugs.keys()]);
    expect(stats.pagesRendered).toBeLessThan(10);
  });
}

test('a page that its callback passes over proves nothing about pages like it', async ({ site, crawl }) => {
  class Choosy extends Prices {
    parse(response) {
      return response.url.endsWith('/5') ? undefined : super.parse(response);
    }
  }
  const startUrls = await catalogue(site, (id) => (id === 5 || id === 9 ? whole(0) + setPrice(id) : whole(id)));
  const { items } = await crawl(Choosy, { startUrls });

  expect(items.map(({ price }) => Number(price))).toEqual(ids.filter((id) => id !== 5));
});

for (const [what, data] of [
  ['a JSON script', (isNew) => `<script type="application/json">{"offer":{"isNew":${isNew}}}</script>`],
  ['a string of an inline script', (isNew) => `<script>state = "{\\"isNew\\":${isNew}}"</script>`],
  ['an attribute', (isNew) => `<i data-mark="${isNew ? 'fresh' : 'none'}"></i>`],
  ['a meta tag', (isNew) => `<p></p><meta name="mark" content="${isNew ? 'fresh' : 'none'}">`],
] as const) {
  test(`a page that a shared script treats differently, for a flag in ${what}, is rendered`, async ({
    site,
    crawl,
  }) => {
    const { url } = await site({
      ...Object.fromEntries(
        ids.map((id) => [`/item/${id}`, `${whole(id)}${data(id === 9)}<script src="/a.js"></script>`]),
      ),
      '/a.js': `if (/true|fresh/.test(document.body.innerHTML)) document.querySelector('.price').textContent = 0`,
    });
    const { items, stats } = await crawl(Prices, { startUrls: ids.map((id) => `${url}/item/${id}`) });

    expect([items[8].price, stats.pagesRendered]).toEqual(['0', 4]);
  });
}

const MARKED = {
  'a flag in its own data': {
    test: "(await (await fetch('/api/' + id + '?v=' + Math.random())).json()).isNew",
    routes: (marked) => ids.map((id) => [`/api/${id}`, JSON.stringify({ isNew: id === marked })]),
  },
  'data that is named in its markup': {
    test: "(await (await fetch('/api/' + document.querySelector('i').dataset.sku)).json()).isNew",
    routes: (marked) => ids.map((id) => [`/api/K-${id * 7}`, JSON.stringify({ isNew: id === marked })]),
  },
  'data that others lack': {
    test: "(await fetch('/api/' + id)).ok",
    routes: (marked) => ids.map((id) => [`/api/${id}`, id === marked ? '{}' : { status: 404 }]),
  },
  'its place in a shared list': {
    test: "(await (await fetch('/api/new')).json()).includes(id)",
    routes: (marked) => [['/api/new', JSON.stringify([marked])]],
  },
};

for (const [what, marking] of Object.entries(MARKED)) {
  test(`a whole page that a script marks, for ${what}, is rendered, in a re-crawl too`, async ({ site, crawl }) => {
    const shop = await site({
      ...Object.fromEntries(
        ids.map((id) => [
          `/item/${id}`,
          `${whole(id)}<i data-sku="K-${id * 7}"></i><script type="module" src="/a.js"></script>`,
        ]),
      ),
      '/a.js': `const id = Number(location.pathname.split('/').pop());
        if (${marking.test}) document.querySelector('.price').textContent = 0`,
    });
    const startUrls = ids.map((id) => `${shop.url}/item/${id}`);
    for (const marked of [9, 7]) {
      Object.assign(shop.routes, Object.fromEntries(marking.routes(marked)));
      const { items, stats } = await crawl(Prices, { startUrls, conditionalRequests: true, replayItems: true });

      expect(items.map(({ price }) => Number(price))).toEqual(ids.map((id) => (id === marked ? 0 : id)));
      expect(stats.pagesRendered).toBeLessThan(6);
    }
  });
}

test("a page that asks for no data of its own does not stop the others' from being looked at", async ({
  site,
  crawl,
}) => {
  const page = (id) => `${whole(id)}${id === 5 ? '<s></s>' : ''}<script type="module" src="/a.js"></script>`;
  const shop = await site({
    ...Object.fromEntries(ids.map((id) => [`/item/${id}`, page(id)])),
    ...Object.fromEntries(MARKED['a flag in its own data'].routes(9)),
    '/a.js': `const id = location.pathname.split('/').pop();
      if (!document.querySelector('s') && ${MARKED['a flag in its own data'].test})
        document.querySelector('.price').textContent = 0`,
  });
  const { items } = await crawl(Prices, { startUrls: ids.map((id) => `${shop.url}/item/${id}`) });

  expect(ids.filter((id) => items[id - 1].rendered)).toEqual([1, 2, 3, 5, 9]);
});

test('a page that was read plain is read again once its script has changed', async ({ site, crawl }) => {
  const shop = await site({
    ...Object.fromEntries(ids.map((id) => [`/item/${id}`, `${whole(id)}<script src="/a.js"></script>`])),
    '/a.js': '',
  });
  const run = () => crawl(Prices, { startUrls: ids.map((id) => `${shop.url}/item/${id}`), conditionalRequests: true });
  expect((await run()).stats.pagesRendered).toBe(3);
  shop.routes['/a.js'] = `document.querySelector('.price').textContent += '0'`;

  expect((await run()).items.map(({ price }) => price)).toEqual(ids.map((id) => `${id}0`));
});
