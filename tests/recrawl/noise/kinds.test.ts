import { randomBytes, randomUUID } from 'node:crypto';
import { expect, test } from '../../../src/testing/index.js';
import { listeningLogger } from '../support.js';
import { json, made, Prices, prices, setsPrice, token } from './support.js';

let turn = 0;
const rotated = (parts: string[]) => parts.map((_, index) => parts[(index + turn) % parts.length]).join('');
const priced = (price: string) => `<p class="price">${price}</p>`;

/** Gives out tokens, and takes each back once. */
function tokenBooth() {
  const given = new Set<string>();
  const give = () => [...given.add(randomBytes(18).toString('base64'))].at(-1);
  return { give, takes: (value) => given.delete(value) };
}

/** Each gives the routes of a page that never has the same bytes twice, and shows `price()`. */
const KINDS: Record<string, (price: () => string) => object> = {
  'a nonce': (price) => ({
    '/p': made(() => `${priced(price())}<script nonce="${randomBytes(16).toString('base64')}">1</script>`),
  }),
  'a CSRF token in a form': (price) => ({
    '/p': made(() => `${priced(price())}<form><input type="hidden" name="csrf" value="${token()}"></form>`),
  }),
  'generated element ids': (price) => ({
    '/p': made(() => {
      const id = `field-${randomUUID()}`;
      return `${priced(price())}<label for="${id}">Amount</label><input id="${id}"><script>1</script>`;
    }),
  }),
  'the time and a request id in data': (price) => ({
    '/p': priced('') + setsPrice(`return (await get('/data')).price`),
    '/data': json(() => ({ price: price(), requestId: randomUUID(), now: new Date().toISOString() })),
  }),
  'a render time and a relative time': (price) => ({
    '/p': made(
      () => `${priced(price())}<footer>Edited ${++turn} minutes ago. Took ${turn * 7} ms</footer><script>1</script>`,
    ),
  }),
  'a shuffled list that the callback does not read': (price) => ({
    '/p': made(() => {
      turn++;
      const related = ['mug', 'pan', 'jug', 'pot', 'cup', 'tin', 'box'].map((name) => `<li>${name}</li>`);
      return `${priced(price())}<ul>${rotated(related)}</ul><script>1</script>`;
    }),
  }),
  'streamed parts in another order': (price) => ({
    '/p': made(() => {
      turn++;
      const parts = Object.entries({ price: price(), a: 'x', b: 'y', c: 'z', d: 'u', e: 'v', f: 'w' }).map(
        ([name, text]) => `<div hidden id="${name}">${text}</div><script>put("${name}")</script>`,
      );
      const put = `function put(id) { document.querySelector('.' + id)?.append(document.getElementById(id).textContent) }`;
      return `<script>${put}</script>${priced('')}${rotated(parts)}`;
    }),
  }),
  'a token of the document that is good for one data request': (price) => {
    const { give, takes } = tokenBooth();
    const script = `return get('/data', { headers: { 'x-key': document.querySelector('meta').content } })`;
    return {
      '/p': made(() => `<meta name="key" content="${give()}">${priced('')}${setsPrice(script)}`),
      '/data': json(({ headers }) => (takes(headers['x-key']) ? price() : 'refused')),
    };
  },
  'a token that one data request gives to the next': (price) => {
    const { give, takes } = tokenBooth();
    return {
      '/p': priced('') + setsPrice(`return get('/data?key=' + encodeURIComponent((await get('/key')).key))`),
      '/key': json(() => ({ key: give() })),
      '/data': json(({ url }) => (takes(new URL(url, 'http://host').searchParams.get('key')) ? price() : 'refused')),
    };
  },
  "a new session's cookie and token": (price) => ({
    '/p': made((_request, response) => {
      const session = token();
      response.setHeader('set-cookie', `session=${session}`);
      return priced('') + setsPrice(`return get('/data', { headers: { 'x-csrf': '${session}' } })`);
    }),
    '/data': json(({ headers }) => (headers.cookie === `session=${headers['x-csrf']}` ? price() : 'refused')),
  }),
};

for (const [name, routesFor] of Object.entries(KINDS)) {
  test(`skips a page with ${name}, and still sees its price change`, async ({ site, crawl }) => {
    let price = '20';
    // The listing is the page that is audited.
    const listing = made(() => `<a class="item" href="/p">p</a><!-- ${token()} -->`);
    const shop = await site({ '/': listing, ...routesFor(() => price) });
    const run = () => crawl(Prices, { startUrls: [shop.url] });
    expect(prices((await run()).items)).toEqual(['/ undefined', '/p 20']);
    await run();

    const third = await run();
    expect(third.items).toEqual([]);
    expect(third.stats).toMatchObject({ pagesRendered: 1, notModifiedCount: 2, pagesInferred: 1, itemsFound: 2 });
    expect(third.stats.changes).toEqual({ new: 0, changed: 0, unchanged: 2, gone: 0 });

    price = '18';
    expect(prices((await run()).items)).toEqual(['/p 18']);
  });
}

test('skips a page that comes in one of a few versions, once each has been rendered', async ({ site, crawl }) => {
  let banner = 'red';
  const page = (links) => made(() => `${priced('20')}${links}<script>const banner = '${banner}'</script>`);
  const shop = await site({ '/': page('<a class="item" href="/p">p</a>'), '/p': page('') });
  const skipped = [];
  for (banner of ['red', 'blue', 'red', 'green']) {
    skipped.push((await crawl(Prices, { startUrls: [shop.url] })).stats.pagesInferred);
  }
  expect(skipped).toEqual([0, 0, 1, 0]);
});

test('asks for the same bytes with ignoreNoise off, and says where they differ without the token', async ({
  site,
  crawl,
}) => {
  const tokens: string[] = [];
  const form = () => `<input name="csrf" value="${tokens[tokens.push(token()) - 1]}">`;
  const shop = await site({ '/': made(() => `<a class="item" href="/p">p</a>${form()}`), '/p': made(form) });
  const { logger, text } = listeningLogger();
  const run = () => crawl(Prices, { startUrls: [shop.url], ignoreNoise: false, logger });
  await run();
  await run();
  expect((await run()).stats).toMatchObject({ pagesRendered: 2, notModifiedCount: 0 });
  for (const secret of tokens) expect(text()).not.toContain(secret);
});

test('names the place that keeps pages from being skipped, with what stands there', async ({ site, crawl }) => {
  let visitors = 40;
  const page = (links) =>
    made(() => `${links}<b id="took">${visitors}ms</b><span id="visitors">${++visitors} here</span><script>1</script>`);
  const shop = await site({ '/': page('<a class="item" href="/p">p</a>'), '/p': page('') });
  const { logger, text } = listeningLogger();
  await crawl(Prices, { startUrls: [shop.url] });
  await crawl(Prices, { startUrls: [shop.url], logger });
  expect(text()).toContain('2 pages were rendered only because their document changed at body span#visitors (43 here)');
});

test('does not advise ignoring a request whose text is in the items', async ({ site, crawl }) => {
  let views = 0;
  const page = (links) => links + priced('') + setsPrice(`return (await get('/data')).price`);
  const shop = await site({
    '/': page('<a class="item" href="/p">p</a>'),
    '/p': page(''),
    '/data': json(() => ({ price: '19.90', views: views++ })),
  });
  const { logger, text } = listeningLogger();
  await crawl(Prices, { startUrls: [shop.url] });
  await crawl(Prices, { startUrls: [shop.url], logger });
  expect(text()).toContain(`2 pages were rendered only because GET ${shop.url}/data changed at views`);
  expect(text()).not.toContain('ignoreRequests');
});
