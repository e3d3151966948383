import { expect, test } from 'reprise-crawler/test';
import Reviews from '../../examples/client-with-wait.js';
import News from '../../examples/feed-monitor.js';
import Timeline from '../../examples/infinite-scroll.js';
import Catalogue from '../../examples/json-api.js';
import Details from '../../examples/list-to-detail.js';
import Orders from '../../examples/login.js';
import { firstBookUnder } from '../../examples/model-stream.js';
import BargainHunter from '../../examples/pipelines.js';
import Prices from '../../examples/price-monitor.js';

const card = (title: string, price: string, more = '') =>
  `<div class="card"><h2>${title}</h2><p class="price">${price}</p><a href="/${title}"></a>${more}</div>`;

test('pipelines drop what is invalid or dear', async ({ site, crawl }) => {
  const shop = await site({ '/': card('kettle', '20') + card('oven', '300') + card('mug', 'ask') });
  const { items, stats } = await crawl(BargainHunter, { startUrls: [shop.url] });
  expect(items).toEqual([{ title: 'kettle', price: 20 }]);
  expect(stats.itemsDropped).toBe(2);
});

test('a model spider streams', async ({ site }) => {
  const shop = await site({ '/': `${card('atlas', '40')}<a class="next" href="/2"></a>`, '/2': card('poems', '8') });
  expect(await firstBookUnder(10, shop.url)).toEqual({ title: 'poems', price: 8 });
});

test('a JSON API is read to its last page', async ({ site, crawl }) => {
  const api = await site({ '/': '{"products":[{"id":1}],"next":"/2"}', '/2': '{"products":[{"id":2}]}' });
  expect((await crawl(Catalogue, { startUrls: [api.url] })).items).toEqual([{ id: 1 }, { id: 2 }]);
});

test('a sale goes first, and a lost detail page keeps its title', async ({ site, crawl }) => {
  const shop = await site({
    '/': card('kettle', '20') + card('mug', '3', '<b class="sale"></b>'),
    '/mug': '<p class="stock">4</p>',
  });
  expect((await crawl(Details, { startUrls: [shop.url], concurrency: 1 })).items).toEqual([
    { title: 'mug', stock: '4' },
    { title: 'kettle', failure: 'status 404' },
  ]);
});

test('a client subclass waits for a long timer', async ({ site, crawl }) => {
  const shop = await site({
    '/': `<body><script>setTimeout(() => { document.body.innerHTML = '<p class="review">Good</p>' }, 1500)</script>`,
  });
  expect((await crawl(Reviews, { startUrls: [shop.url] })).items).toEqual([{ reviews: ['Good'] }]);
});

test('infinite scroll gathers every post', async ({ site, crawl }) => {
  const social = await site({
    '/': `<body><script>
      let count = 0;
      const add = () => document.body.insertAdjacentHTML('beforeend', '<div class="post" style="height:1500px"><p>' + ++count);
      add();
      onscroll = () => count < 3 && scrollY + innerHeight > document.body.scrollHeight - 50 && add();
    </script>`,
  });
  expect((await crawl(Timeline, { startUrls: [social.url] })).items).toEqual(['1', '2', '3'].map((text) => ({ text })));
});

test('a login opens the orders', async ({ site, crawl }) => {
  const form = '<form method="post" action="/session"><input name="password"><button>Go</button></form>';
  const shop = await site({
    '/login': form,
    '/session': { status: 303, headers: { location: '/orders', 'set-cookie': 'member=1' } },
    '/orders': ({ headers }, response) =>
      response.setHeader('content-type', 'text/html').end(headers.cookie ? '<p class="order">A1</p>' : form),
  });
  expect((await crawl(Orders, { startUrls: [`${shop.url}/orders`] })).items).toEqual([{ order: 'A1' }]);
});

test('the price monitor tells only what changed or went', async ({ site, crawl }) => {
  const price = (amount: number) => `<p class="price">${amount}</p>`;
  const listing = ['a', 'b', 'c'].map((name) => `<a class="product" href="/${name}"></a>`).join('');
  const shop = await site({ '/': listing, '/a': price(1), '/b': price(2), '/c': price(3) });
  const options = { startUrls: [shop.url], concurrency: 1 };
  expect((await crawl(Prices, options)).items).toHaveLength(3);

  shop.routes['/b'] = price(5);
  delete shop.routes['/c'];

  expect((await crawl(Prices, options)).items).toEqual([
    { url: `${shop.url}/b`, price: '5' },
    { url: `${shop.url}/c`, price: null },
  ]);
});

test('the feed monitor reads only new articles', async ({ site, crawl }) => {
  const feed = (...paths: string[]) =>
    `<rss>${paths.map((path) => `<item><link>${path}</link></item>`).join('')}</rss>`;
  const news = await site({ '/feed.xml': feed('/1'), '/1': '<article>Old', '/2': '<article><h1>New</h1>' });
  const options = { startUrls: [`${news.url}/feed.xml`] };
  await crawl(News, options);

  news.routes['/feed.xml'] = feed('/2', '/1');

  expect((await crawl(News, options)).items).toEqual([{ url: `${news.url}/2`, markdown: '# New' }]);
});
