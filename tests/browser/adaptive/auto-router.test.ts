import { sortItems, startShop } from '../../../fixtures/shop/index.js';
import { BrowserClient, Spider } from '../../../src/index.js';
import { expect, test } from '../../../src/testing/index.js';
import { PlainShopSpider } from '../shop-spider.js';

class Texts extends Spider {
  client = new BrowserClient({ render: 'auto' });
  concurrency = 1;

  parse(response) {
    return { text: response.css('h1::text').get(), document: Number(response.headers['x-document']) };
  }

  onError(response) {
    return { text: `status ${response.status}` };
  }
}

const ids = Array.from({ length: 12 }, (_, index) => index + 1);

/** An app whose heading is what `textOf(id)` resolves to. It reports each start, and `get` remembers its answers. */
function app(textOf: string, extra = "''") {
  const shell = `<main></main><script>
    navigator.sendBeacon('/started');
    const known = {};
    const get = (path) => (known[path] ??= fetch(path).then((answer) => answer.text()));
    (onpopstate = async () => {
      const id = Number(location.pathname.split('/').pop());
      document.querySelector('main').innerHTML = '<h1>' + (await (${textOf})(id)) + '</h1>' + ${extra};
    })();
  </script>`;
  return {
    '/started': '',
    ...Object.fromEntries(ids.map((id) => [`/item/${id}`, { headers: { 'x-document': `${id}` }, body: shell }])),
    ...Object.fromEntries(ids.map((id) => [`/data/${id}`, `item ${id}`])),
  };
}

const urlsOf = ({ url }) => ids.map((id) => `${url}/item/${id}`);
const starts = ({ requests }) => requests.filter(({ path }) => path === '/started').length;
const texts = (items) => items.map(({ text }) => text);

test("moves through the router, and takes each page's status and headers from the server", async ({ site, crawl }) => {
  const shop = await site(app(`(id) => get('/data/' + id)`, `'<p>' + Math.random() + '</p>'`));
  shop.routes['/item/9'] = { ...shop.routes['/item/9'], status: 404 };
  shop.routes['/item/10'] = { status: 301, headers: { location: '/item/1' } };
  const { items } = await crawl(Texts, { startUrls: urlsOf(shop).slice(1) });

  expect(texts(items).slice(6)).toEqual(['item 8', 'status 404', 'item 1', 'item 11', 'item 12']);
  expect(items[6].document).toBe(8);
  // The random paragraph makes no two loads alike, but the callback does not read it.
  expect(starts(shop)).toBeLessThan(10);
});

test('a page whose document has a flag that the router would not bring is loaded in full', async ({ site, crawl }) => {
  const shop = await site(app(`async (id) => (await get('/data/' + id)) + (state.isNew ? ' new' : '')`));
  for (const id of ids) {
    const route = shop.routes[`/item/${id}`];
    route.body = `<script>state = { isNew: ${id === 10} }</script>${route.body}`;
  }
  const { items } = await crawl(Texts, { startUrls: urlsOf(shop), logLevel: 'error' });

  expect(texts(items).slice(8)).toEqual(['item 9', 'item 10 new', 'item 11', 'item 12']);
});

test('a routed page depends on its own data, and on data that the app had kept from other pages', async ({
  site,
  crawl,
}) => {
  const shop = await site({
    ...app(`async (id) => (await get('/data/' + id)) + (await get('/group/' + (id % 2)))`),
    '/group/0': ' even',
    '/group/1': ' odd',
  });
  const run = () => crawl(Texts, { startUrls: urlsOf(shop), conditionalRequests: true });
  await run();
  expect(starts(shop)).toBeLessThan(10);
  expect((await run()).stats).toMatchObject({ notModifiedCount: 12, pagesRendered: 0 });

  shop.routes['/data/5'] = 'kettle';
  shop.routes['/data/11'] = 'lamp';
  const edited = await run();
  expect([texts(edited.items), edited.stats.pagesRendered]).toEqual([['kettle odd', 'lamp odd'], 2]);

  shop.routes['/group/0'] = ' sale';
  expect(texts((await run()).items)).toEqual(
    expect.arrayContaining([2, 4, 6, 8, 10, 12].map((id) => `item ${id} sale`)),
  );
});

test('an app whose router asks for other data than a full load is recorded from full loads', async ({
  site,
  crawl,
}) => {
  const textOf = `(id) => get('/data/' + id + (Object.keys(known).length > 0 ? '?routed' : ''))`;
  const shop = await site({ ...app(textOf), '/data/11?routed': 'item 11' });
  const run = () => crawl(Texts, { startUrls: urlsOf(shop), conditionalRequests: true });
  await run();
  shop.routes['/data/11'] = 'lamp';

  expect(texts((await run()).items)).toEqual(['lamp']);
});

for (const options of [{ webStorage: true }, { app: 'vue', router: 'hash' }] as const) {
  test(`a re-crawl of a routed shop with ${Object.keys(options)} renders only the edited page`, async ({ crawl }) => {
    const shop = await startShop({ products: 20, ...options });
    const run = () =>
      crawl(PlainShopSpider, {
        startUrls: [shop.url],
        client: new BrowserClient({ render: 'auto' }),
        concurrency: 1,
        conditionalRequests: true,
        replayItems: true,
      });
    try {
      await run();
      shop.setPrice(17, 5);
      const { items, stats } = await run();
      expect([sortItems(items), stats.pagesRendered]).toEqual([shop.expectedItems(), 1]);
      if (!('webStorage' in options)) return;
      shop.setCurrency({ symbol: '€', rate: 2 });
      expect(sortItems((await run()).items)).toEqual(shop.expectedItems());
    } finally {
      await shop.close();
    }
  });
}
