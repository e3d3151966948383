import { sortItems, startShop } from '../../../fixtures/shop/index.js';
import { BrowserClient, Request, Spider } from '../../../src/index.js';
import { expect, test } from '../../../src/testing/index.js';
import { PlainShopSpider } from '../shop-spider.js';

class ShopSpider extends PlainShopSpider {
  client = new BrowserClient({ navigation: 'soft' });
  concurrency = 2;
}

class Headings extends Spider {
  client = new BrowserClient({ navigation: 'soft' });
  concurrency = 1;

  parse(response) {
    return { path: new URL(response.url).pathname, text: response.css('main::text').get() };
  }
}

function recordingLogger() {
  const lines = [];
  const log = (...parts) => lines.push(parts.at(-1));
  return { lines, logger: { debug() {}, info: log, warn: log, error: log } };
}

/** An app whose `draw(id, isSoft)` runs on load and on every move of its router. */
function app(count, draw, data = {}) {
  const shell = `<main></main><script>
    const main = document.querySelector('main');
    const draw = ${draw};
    const id = () => Number(location.pathname.split('/').pop());
    addEventListener('popstate', () => draw(id(), true));
    draw(id(), false);
  </script>`;
  const paths = Array.from({ length: count }, (_, index) => `/item/${index + 1}`);
  return { paths, routes: { ...Object.fromEntries(paths.map((path) => [path, shell])), ...data } };
}

for (const [app, router] of [
  ['react', 'history'],
  ['react', 'hash'],
  ['vue', 'history'],
  ['vue', 'hash'],
] as const) {
  test(`moves through the ${router} router of a ${app} app, and every item is right`, async ({ crawl }) => {
    const shop = await startShop({ products: 40, app, router });
    const { items } = await crawl(ShopSpider, { startUrls: [shop.url] }).finally(shop.close);

    expect(sortItems(items)).toEqual(shop.expectedItems());
    const documents = shop.requests.filter(({ path }) => /^\/($|product\/|page\/)/.test(path));
    expect(documents.length).toBeGreaterThan(2);
    expect(documents.length).toBeLessThan(20);
  });
}

test('goes back to full loads, with a log line, on a site that has no router', async ({ crawl }) => {
  const shop = await startShop({ products: 12, app: 'plain' });
  const { lines, logger } = recordingLogger();
  const { items } = await crawl(ShopSpider, { startUrls: [shop.url], logger }).finally(shop.close);

  expect(sortItems(items)).toEqual(shop.expectedItems());
  expect(lines).toEqual([expect.stringMatching(/Soft navigation is off for .*\/product\/\*.*does not react/)]);
});

test('an app that keeps part of the last page never has it handed on', async ({ site, crawl }) => {
  const { paths, routes } = app(8, `(id) => main.append(' item ' + id)`);
  const { url } = await site(routes);
  const { lines, logger } = recordingLogger();
  const { items } = await crawl(Headings, { startUrls: paths.map((path) => new URL(path, url).href), logger });

  expect(items).toEqual(paths.map((path, index) => ({ path, text: `item ${index + 1}` })));
  expect(lines).toEqual([expect.stringContaining('a different page from a full load')]);
});

test('a trusted move whose data request fails is loaded in full', async ({ site, crawl }) => {
  const draw = `async (id, isSoft) => {
    document.title = id;
    const answer = await fetch('/data/' + id);
    if (answer.ok) main.textContent = await answer.text();
    else if (!isSoft) main.textContent = 'missing';
  }`;
  const data = Object.fromEntries([1, 2, 3, 4, 5, 6, 8].map((id) => [`/data/${id}`, `item ${id}`]));
  const { paths, routes } = app(8, draw, data);
  const { url, requests } = await site(routes);
  const { items } = await crawl(Headings, { startUrls: paths.map((path) => new URL(path, url).href) });

  expect(items.slice(5).map(({ text }) => text)).toEqual(['item 6', 'missing', 'item 8']);
  expect(requests.map(({ path }) => path).filter((path) => /^\/item\/[678]/.test(path))).toEqual(['/item/7']);
});

test('a sample catches an app that goes wrong later, and the warning says what it may have cost', async ({
  site,
  crawl,
}) => {
  const { paths, routes } = app(20, `(id, isSoft) => { main.textContent = id + (isSoft && id > 13 ? ' stale' : '') }`);
  const { url } = await site(routes);
  const { lines, logger } = recordingLogger();
  const { items } = await crawl(Headings, { startUrls: paths.map((path) => new URL(path, url).href), logger });

  expect(items.slice(14).map(({ text }) => text)).toEqual(['15', '16', '17', '18', '19', '20']);
  expect(lines).toEqual([expect.stringContaining('10 earlier pages of this kind were read that way unchecked')]);
});

const urlsOf = (url, paths) => paths.map((path) => new URL(path, url).href);

for (const [what, draw, expected] of [
  [
    'keeps an optional part of the last page',
    `(id) => {
      if (!main.firstChild) main.innerHTML = '<h1></h1>';
      main.firstChild.textContent = id;
      if (id === 7) main.insertAdjacentHTML('beforeend', ' <b class="sale">sale</b>');
    }`,
    ['6', '7 sale', '8', '9'],
  ],
  [
    'changes its title and still shows the last page',
    `(id, isSoft) => {
      document.title = id;
      setTimeout(() => (main.textContent = id), isSoft && id === 7 ? 5000 : 0);
    }`,
    ['6', '7', '8', '9'],
  ],
]) {
  test(`a trusted app that ${what} is caught at that page`, async ({ site, crawl }) => {
    const { paths, routes } = app(9, draw);
    const { items } = await crawl(Headings, { startUrls: urlsOf((await site(routes)).url, paths) });

    expect(items.slice(5).map(({ text }) => text)).toEqual(expected);
  });
}

test("a not-found route gets the server's 404 or redirect, and its kind stays soft", async ({ site, crawl }) => {
  const draw = `(id) => { main.innerHTML = id === 6 || id === 8 ? '<p class="lost">Not found</p>' : '<h1>' + id + '</h1>' }`;
  const { paths, routes } = app(10, draw);
  routes['/item/20'] = routes['/item/1'];
  routes['/item/6'] = { status: 404, body: routes['/item/1'] };
  routes['/item/8'] = { status: 301, headers: { location: '/item/20' } };
  const { url, requests } = await site(routes);
  const { items, stats } = await crawl(Headings, { startUrls: urlsOf(url, paths) });

  expect(items.slice(4).map(({ text }) => text)).toEqual(['5', '7', '20', '9', '10']);
  expect(stats.statusCounts[404]).toBe(1);
  expect(requests.map(({ path }) => path)).not.toContain('/item/10');
});

test('a request with other headers than the shown page had is loaded in full', async ({ site, crawl }) => {
  const { paths, routes } = app(7, `(id) => { main.textContent = id + ' ' + currency }`);
  for (const [path, shell] of Object.entries(routes)) {
    routes[path] = ({ headers }, response) =>
      response
        .setHeader('content-type', 'text/html')
        .end(`<script>currency = '${headers['x-currency'] ?? 'EUR'}'</script>${shell}`);
  }
  const urls = urlsOf((await site(routes)).url, paths);
  class Currencies extends Headings {
    startRequests() {
      return urls.map((url, index) => new Request(url, index === 5 ? { headers: { 'x-currency': 'USD' } } : {}));
    }
  }
  const { items } = await crawl(Currencies);

  expect(items.slice(4).map(({ text }) => text)).toEqual(['5 EUR', '6 USD', '7 EUR']);
});

test('moves that always end at another URL are given up, with a log line', async ({ site, crawl }) => {
  const { paths, routes } = app(12, `(id) => { main.textContent = id; history.replaceState(null, '', '?tab=1') }`);
  for (const path of paths) routes[`${path}?tab=1`] = routes[path];
  const { lines, logger } = recordingLogger();
  const { items } = await crawl(Headings, { startUrls: urlsOf((await site(routes)).url, paths), logger });

  expect(items.map(({ text }) => text)).toEqual(paths.map((_, index) => `${index + 1}`));
  expect(lines).toEqual([expect.stringContaining('moves in a row had to be loaded again')]);
});

for (const [concurrency, contexts, route] of [
  [1, 3, '/#/item/'],
  [4, 2, '/?item='],
] as const) {
  test(`routes like ${route}1 are right with ${concurrency} at once on ${contexts} contexts`, async ({
    site,
    crawl,
  }) => {
    const { url, requests } = await site({
      '/': `<main></main><script>
        (onpopstate = () => setTimeout(() => (document.querySelector('main').textContent = /\\d+$/.exec(location)), 20))();
      </script>`,
    });
    const ids = Array.from({ length: 16 }, (_, index) => index + 1);
    const client = new BrowserClient({ navigation: 'soft', contexts });
    const { items } = await crawl(Headings, { startUrls: ids.map((id) => url + route + id), client, concurrency });

    expect(items.map(({ text }) => Number(text)).sort((a, b) => a - b)).toEqual(ids);
    expect(requests.filter(({ path }) => path === '/').length).toBeLessThan(10);
  });
}
