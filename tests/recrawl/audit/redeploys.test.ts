import { sortItems, startShop } from '../../../fixtures/shop/index.js';
import { BrowserClient, Spider } from '../../../src/index.js';
import { codeChangeOf, partsOf } from '../../../src/recrawl/audit/document-parts.js';
import { expect, test } from '../../../src/testing/index.js';
import { PlainShopSpider } from '../../browser/shop-spider.js';
import { listeningLogger, texts } from '../support.js';

class Texts extends Spider {
  client = new BrowserClient({ render: 'auto' });
  conditionalRequests = true;
  concurrency = 1;

  parse(response) {
    return { text: response.css('h1::text').get() };
  }
}

const ids = Array.from({ length: 10 }, (_, index) => index + 1);
const urlsOf = ({ url }) => ids.map((id) => `${url}/item/${id}`);

/** An app whose heading is the value of `expression`, which may use `id` and `get`. */
function deploy(shop, release: number, expression: string) {
  for (const id of ids) shop.routes[`/item/${id}`] = `<h1></h1><script src="/app-${release}.js"></script>`;
  shop.routes[`/app-${release}.js`] = `const get = (path) => fetch(path).then((answer) => answer.json());
    (onpopstate = async () => {
      const id = Number(location.pathname.split('/').pop());
      document.querySelector('h1').textContent = ${expression};
    })();`;
}

const NAMES = 'kettle lamp stool tray clock basket vase mirror rug shelf'.split(' ');
const data = () =>
  Object.fromEntries(ids.map((id) => [`/data/${id}`, JSON.stringify({ name: `The ${NAMES[id - 1]}` })]));
const NAME = "(await get('/data/' + id)).name";

test('after a redeploy only a sample is rendered, and later runs work through the rest', async ({ crawl }) => {
  const shop = await startShop({ products: 40 });
  const run = () =>
    crawl(PlainShopSpider, {
      startUrls: [shop.url],
      client: new BrowserClient({ render: 'auto' }),
      concurrency: 2,
      conditionalRequests: true,
    });
  try {
    await run();
    shop.redeploy();
    shop.setPrice(30, 5);
    const { items, stats } = await run();
    expect(sortItems(items)).toEqual([shop.expectedItems()[29]]);
    expect(stats.pagesRendered).toBeLessThan(15);
    expect(stats.notModifiedCount).toBe(41);

    shop.setPrice(31, 6);
    const later = await run();
    expect(sortItems(later.items)).toEqual([shop.expectedItems()[30]]);
    expect(later.stats.pagesRendered).toBeLessThan(4);
    expect(later.stats.pagesInferred).toBeLessThan(stats.pagesInferred);
  } finally {
    await shop.close();
  }
});

test("a page's text that is written in the code is never assumed", async ({ site, crawl }) => {
  const shop = await site(data());
  const withNotes = (notes) => `${NAME} + ' ' + ${JSON.stringify(notes)}[id - 1]`;
  const notes = NAMES.map((name) => `${name}ish`);
  deploy(shop, 1, withNotes(notes));
  await crawl(Texts, { startUrls: urlsOf(shop) });
  deploy(shop, 2, withNotes(notes.with(8, 'new')));

  expect(texts((await crawl(Texts, { startUrls: urlsOf(shop) })).items)).toContain('The rug new');
});

test("a flag in one page's entry of data that all pages share is in the sample", async ({ site, crawl }) => {
  const shop = await site({ ...data(), '/flags': JSON.stringify(ids.map((id) => ({ id, isNew: id === 9 }))) });
  const flag = "(await get('/flags'))[id - 1].isNew";
  deploy(shop, 1, `${NAME} + (${flag} ? '' : '')`);
  await crawl(Texts, { startUrls: urlsOf(shop) });
  deploy(shop, 2, `${NAME} + (${flag} ? ' new' : '')`);

  expect(texts((await crawl(Texts, { startUrls: urlsOf(shop) })).items)).toContain('The rug new');
});

for (const [usual, odd] of [
  ['In stock', 'Out of stock'],
  [1, 2],
]) {
  test(`a page with "${odd}" where all others have "${usual}" is in the sample`, async ({ site, crawl }) => {
    const stateOf = (id) => JSON.stringify({ name: `The ${NAMES[id - 1]}`, state: id === 8 ? odd : usual });
    const shop = await site(Object.fromEntries(ids.map((id) => [`/data/${id}`, stateOf(id)])));
    deploy(shop, 1, NAME);
    await crawl(Texts, { startUrls: urlsOf(shop) });
    deploy(shop, 2, `(await get('/data/' + id)).state == '${odd}' ? 'Ask us' : ${NAME}`);

    expect(texts((await crawl(Texts, { startUrls: urlsOf(shop) })).items)).toContain('Ask us');
  });
}

test('new code that asks for other data leaves records that find an edit there', async ({ site, crawl }) => {
  const shop = await site({ ...data(), ...Object.fromEntries(ids.map((id) => [`/note/${id}`, '""'])) });
  deploy(shop, 1, NAME);
  await crawl(Texts, { startUrls: urlsOf(shop) });
  deploy(shop, 2, `${NAME} + (await get('/note/' + id))`);
  expect((await crawl(Texts, { startUrls: urlsOf(shop) })).items).toEqual([]);
  shop.routes['/note/9'] = '" new"';

  expect(texts((await crawl(Texts, { startUrls: urlsOf(shop) })).items)).toEqual(['The rug new']);
});

test('an audit in a later run finds what the sample could not', async ({ site, crawl }) => {
  const shop = await site(data());
  const { logger, text } = listeningLogger();
  const run = () => crawl(Texts, { startUrls: urlsOf(shop), logger });
  deploy(shop, 1, NAME);
  await run();
  deploy(shop, 2, `${NAME} + (id > 3 ? '!' : '')`);
  expect((await run()).stats).toMatchObject({ pagesRendered: 3, pagesInferred: 7 });

  expect(texts((await run()).items)).toEqual(
    NAMES.slice(3)
      .map((name) => `The ${name}!`)
      .sort(),
  );
  expect(text()).toContain('skipped after a redeploy');
});

test("what 'auto' has learnt serves the next run, until the site's code changes", async ({ site, crawl }) => {
  const pageOf = (id) => `<h1>${id}</h1>${id === 8 ? '<b></b>' : ''}<script src="/app.js"></script>`;
  const shop = await site({ ...Object.fromEntries(ids.map((id) => [`/item/${id}`, pageOf(id)])), '/app.js': '' });
  const run = () => crawl(Texts, { startUrls: urlsOf(shop), conditionalRequests: false });
  expect((await run()).stats.pagesRendered).toBe(4);
  expect((await run()).stats.pagesRendered).toBe(1);
  shop.routes['/app.js'] = "if (document.querySelector('b')) document.querySelector('h1').append(' new')";

  expect(texts((await run()).items)).toContain('8 new');
});

test('pages that went unchecked are read again in the run after their shortcut proved wrong', async ({
  site,
  crawl,
}) => {
  const many = Array.from({ length: 14 }, (_, index) => index + 1);
  const script = "<script>const h1 = document.querySelector('h1'); if (h1.textContent > 11) h1.append('0')</script>";
  const { url } = await site(Object.fromEntries(many.map((id) => [`/item/${id}`, `<h1>${id}</h1>${script}`])));
  const run = () => crawl(Texts, { startUrls: many.map((id) => `${url}/item/${id}`), logLevel: 'error' });
  expect(texts((await run()).items)).toEqual(expect.arrayContaining(['12', '13', '140']));

  expect(texts((await run()).items)).toEqual(expect.arrayContaining(['120', '130']));
});

test('tells a change of code from a change of content', () => {
  const documentOf = ({ build = 'a1', price = 5, state = 1, nonce = 'abcdefgh1', more = '' }) => `<head>
    <link rel="stylesheet" href="/app-${build}.css"><!-- ${build} -->${more}
    <script nonce="${nonce}" src="/app-${build}.js"></script></head>
    <script type="application/json">{"buildId":"${build}","price":${price}}</script><script>state = ${state}</script>`;
  const changeTo = (now, both = {}) =>
    codeChangeOf(partsOf(documentOf(both)), partsOf(documentOf({ ...both, ...now })));
  const redeploy = { build: 'b2', nonce: 'abcdefgh2', more: '\n<script src="/more.js"></script>' };

  expect(changeTo(redeploy)).toEqual(expect.any(String));
  expect(changeTo(redeploy, { price: 7, state: 7 })).toBe(changeTo(redeploy));
  expect(changeTo({ ...redeploy, state: 2 })).not.toBe(changeTo(redeploy));
  expect([changeTo({ ...redeploy, price: 6 }), changeTo({ state: 2 })]).toEqual([undefined, undefined]);
});
