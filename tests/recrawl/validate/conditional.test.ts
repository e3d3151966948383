import { statSync } from 'node:fs';
import { Request, Spider } from '../../../src/index.js';
import { readChangeReport } from '../../../src/recrawl/records/records.js';
import { StateFile } from '../../../src/storage/sqlite/state-file.js';
import { expect, test } from '../../../src/testing/index.js';
import {
  CLIENTS,
  gone,
  Headings,
  listeningLogger,
  overHttp,
  page,
  redirect,
  texts,
  withoutValidators,
} from '../support.js';

for (const [name, client] of Object.entries(CLIENTS)) {
  test(`skips, follows stored links and delivers a change after a throw, with ${name}`, async ({ site, crawl }) => {
    const shop = await site({ '/': page('home', '/a'), '/a': page('one') });
    let throws = false;
    const skipped = [];
    class Fragile extends Headings {
      override *parse(response) {
        if (throws) throw new Error('broken');
        yield* super.parse(response);
      }
      override onNotModified(request, response) {
        skipped.push([request.headers, response.status]);
      }
    }
    const run = () => crawl(Fragile, { startUrls: [shop.url], client: client(), concurrency: 1 });
    expect((await run()).stats.changes).toEqual({ new: 2, changed: 0, unchanged: 0, gone: 0 });

    const second = await run();
    expect(second.items).toEqual([]);
    expect(second.stats).toMatchObject({ notModifiedCount: 2, requestsFailed: 0, statusCounts: { 304: 2 } });
    expect(shop.requests.filter(({ status }) => status === 304)).toHaveLength(2);
    expect(skipped).toEqual(Array(2).fill([{}, 304]));

    shop.routes['/a'] = page('two');
    throws = true;
    expect((await run()).stats.callbackErrors).toBe(1);
    throws = false;
    const last = await run();
    expect(texts(last.items)).toEqual(['two']);
    expect(last.stats.changes).toEqual({ new: 0, changed: 1, unchanged: 1, gone: 0 });
  });
}

test('a changed page costs one request, and one without validators drops the old ones', async ({ site, crawl }) => {
  const shop = await site({ '/': page('one') });
  const run = async () => texts((await crawl(Headings, overHttp(shop, { obeyRobots: false }))).items);
  await run();
  shop.routes['/'] = withoutValidators(page('two'));
  expect([await run(), await run()]).toEqual([['two'], ['two']]);
  expect(shop.requests.map(({ headers }) => 'if-none-match' in headers)).toEqual([false, true, false]);
});

test('Last-Modified alone is enough, and a file put back to an older one is noticed', async ({ site, crawl }) => {
  let [text, date] = ['new', 'Tue, 02 Jan 2024 00:00:00 GMT'];
  const shop = await site({
    '/': (request, response) => {
      const isCurrent = Date.parse(date) <= Date.parse(request.headers['if-modified-since'] ?? '');
      response.writeHead(isCurrent ? 304 : 200, { 'last-modified': date }).end(isCurrent ? undefined : page(text));
    },
  });
  const run = async () => texts((await crawl(Headings, overHttp(shop))).items);
  expect([await run(), await run()]).toEqual([['new'], []]);
  [text, date] = ['old', 'Mon, 01 Jan 2024 00:00:00 GMT'];
  expect([await run(), await run()]).toEqual([['old'], []]);
});

test("leaves alone other methods and a request's own conditional headers", async ({ site, crawl }) => {
  const shop = await site({ '/': page('home') });
  class Own extends Headings {
    override *startRequests() {
      yield new Request(shop.url, { headers: { 'If-None-Match': '"mine"' } });
      yield new Request(shop.url, { form: { a: 1 } });
    }
  }
  await crawl(Own, overHttp(shop, { obeyRobots: false }));
  expect((await crawl(Own, overHttp(shop, { obeyRobots: false }))).items).toHaveLength(2);
  const sent = new Set(shop.requests.map(({ method, headers }) => `${method} ${headers['if-none-match']}`));
  expect(sent).toEqual(new Set(['GET "mine"', 'POST undefined']));
});

test('a redirect to another page with the same ETag is a change', async ({ site, crawl }) => {
  const headers = { etag: '"1"' };
  const shop = await site({
    '/': redirect('/a'),
    '/a': { headers, body: page('a') },
    '/b': { headers, body: page('b') },
  });
  await crawl(Headings, overHttp(shop));
  shop.routes['/'] = redirect('/b');
  expect(texts((await crawl(Headings, overHttp(shop))).items)).toEqual(['b']);
});

for (const method of ['processItem', 'flush']) {
  test(`a page is fetched again after a pipeline's ${method} failed`, async ({ site, crawl }) => {
    const shop = await site({ '/': page('home') });
    const failing = { processItem: (item) => item, [method]: () => Promise.reject(new Error('disk')) };
    expect((await crawl(Headings, overHttp(shop, { pipelines: [failing] }))).stats.pipelineErrors).toBe(1);
    expect(texts((await crawl(Headings, overHttp(shop))).items)).toEqual(['home']);
  });
}

test('version, maxAge and headers make records stale', async ({ site, crawl }) => {
  const shop = await site({ '/': page('home') });
  const counts = [];
  for (const options of [
    {},
    {},
    { maxAge: 0 },
    { version: '2' },
    { version: '2' },
    { version: '2', headers: { a: 'b' } },
  ]) {
    counts.push((await crawl(Headings, overHttp(shop, options))).items.length);
  }
  expect(counts).toEqual([1, 0, 1, 1, 0, 1]);
});

test('an audit names the page that differs, and its host is then not skipped', async ({ site, crawl }) => {
  const stuck = (text) => ({ headers: { etag: '"stuck"' }, body: page(text) });
  const shop = await site({ '/': stuck('one') });
  await crawl(Headings, overHttp(shop));
  shop.routes['/'] = stuck('two');
  const { logger, text } = listeningLogger();
  expect(texts((await crawl(Headings, overHttp(shop, { auditRate: 1, logger }))).items)).toEqual(['two']);
  expect(text()).toContain(`${shop.url}: audit mismatch`);
});

test('dates, big integers and bytes come back as they went in; a class instance is never replayed', async ({
  site,
  crawl,
}) => {
  const shop = await site({ '/': page('home'), '/plain': 'a', '/instance': 'b' });
  const data = {
    at: new Date(5),
    big: 2n ** 70n,
    bytes: Buffer.from('ab'),
    view: new Uint8Array([1]),
    map: new Map([[1, 2]]),
  };
  class Money {
    amount = 3;
  }
  class Typed extends Spider {
    override *parse(response) {
      yield response.follow('/plain', { callback: 'plain', meta: data });
      yield response.follow('/instance', { callback: 'instance' });
    }
    plain = (response) => response.meta;
    instance = () => new Money();
  }
  const run = () => crawl(Typed, overHttp(shop, { conditionalRequests: true, replayItems: true, concurrency: 1 }));
  await run();
  const second = await run();
  expect(second.items).toStrictEqual([data, new Money()]);
  expect(second.stats.notModifiedCount).toBe(2);
  shop.routes['/plain'] = 'changed';
  expect((await run()).items[0]).toStrictEqual(data);
});

test('an anonymous callback runs again when the page that it closes over has changed', async ({ site, crawl }) => {
  const shop = await site({ '/': page('20'), '/kettle': page('kettle') });
  class Closing extends Headings {
    override *parse(listing) {
      const price = listing.css('h1::text').get();
      yield listing.follow('/kettle', {
        callback: (product) => ({ text: `${product.css('h1::text').get()} ${price}` }),
      });
    }
  }
  const run = async () => texts((await crawl(Closing, overHttp(shop))).items);
  expect([await run(), await run()]).toEqual([['kettle 20'], []]);
  shop.routes['/'] = page('18');
  expect(await run()).toEqual(['kettle 18']);
});

test('items that a stream never handed over come in the next run', async ({ site }, info) => {
  const paths = Array.from({ length: 20 }, (_, index) => `/${index}`);
  const shop = await site({
    '/': page('home', ...paths),
    ...Object.fromEntries(paths.map((path) => [path, page(path)])),
  });
  const spider = new Headings(overHttp(shop, { stateDir: info.outputPath('state') }));
  const read = [];
  for await (const item of spider.stream()) {
    if (read.push(item) < 2) continue;
    await expect.poll(() => spider.stats.itemsScraped).toBeGreaterThan(5);
    break;
  }
  expect(texts([...read, ...(await spider.collect())])).toEqual([...paths, 'home'].sort());
});

test('the state does not grow from run to run', async ({ site, crawl }, info) => {
  const paths = Array.from({ length: 40 }, (_, index) => `/${index}`);
  const shop = await site({ '/': page('home', '/missing', ...paths) });
  const sizes = [];
  for (let run = 0; run < 12; run++) {
    for (const path of paths) shop.routes[path] = page(`${run % 2}`);
    const { items } = await crawl(Headings, overHttp(shop, { resume: true }));
    expect(gone(items)).toEqual([]);
    sizes.push(statSync(info.outputPath('state', 'state.sqlite')).size);
  }
  // How full SQLite's pages are goes by the order of the writes. One run's leftovers would be more than this.
  expect(sizes.at(-1)).toBeLessThanOrEqual(Math.max(...sizes.slice(0, 4)) + 3 * 4096);
});

test('a page that one crawl asks for again goes to its callback again', async ({ site, crawl }) => {
  const shop = await site({ '/': page('pending') });
  class Polling extends Headings {
    tries = 0;
    override *parse(response) {
      yield ++this.tries < 3 ? response.request.replace({ dontFilter: true }) : { text: 'gave up' };
    }
  }
  expect(texts((await crawl(Polling, overHttp(shop, { maxRequests: 20 }))).items)).toEqual(['gave up']);
});

test('the change report keeps what the first of two visits to a page found', async ({ site, crawl }) => {
  const shop = await site({ '/': page('one') });
  const stateDir = test.info().outputPath('twice');
  class Twice extends Headings {
    override startRequests() {
      return [new Request(shop.url), new Request(shop.url, { dontFilter: true })];
    }
  }
  const findings = async () => {
    await crawl(Twice, overHttp(shop, { stateDir, concurrency: 1 }));
    const state = StateFile.openReadOnly(stateDir);
    const found = [];
    for await (const { finding } of (await readChangeReport(state)).pages) found.push(finding);
    state.close();
    return found;
  };

  expect(await findings()).toEqual(['new']);
  expect(await findings()).toEqual(['unchanged']);
  shop.routes['/'] = page('two');
  expect(await findings()).toEqual(['changed']);
});
