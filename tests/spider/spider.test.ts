import { existsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { inspect } from 'node:util';
import { expect, test } from '@playwright/test';
import { FakeClient, HttpClient, HttpResponse, ModelSpider, model, Spider } from '../../src/index.js';
import { numbered, SITE, spiderOf } from '../engine/support.js';
import { listeningLogger } from '../recrawl/support.js';

test('an option wins over a field, and a bad setting is named', async () => {
  class Slow extends Spider {
    override concurrency = 0;
    override logLevel = 'silent';
  }
  await expect(new Slow().crawl()).rejects.toThrow('Invalid setting "concurrency"');
  expect((await new Slow({ concurrency: 1 }).crawl()).requestsMade).toBe(0);
  expect(() => new Spider({ concurency: 1 })).toThrow(
    new TypeError('Unknown setting "concurency". Did you mean "concurrency"?'),
  );
  expect(() => new Spider({ startUrls: SITE })).toThrow('"startUrls"');
  await expect(new Spider({ startUrls: ['x.test'] }).crawl()).rejects.toThrow('"x.test" is not an HTTP URL');
});

for (const failing of [undefined, 'onOpen', 'startRequests', 'onClose']) {
  test(`opens and closes in order when ${failing ?? 'nothing'} throws`, async () => {
    const calls = [];
    const note = (name, result?) => () => {
      calls.push(name);
      if (name === failing) throw new Error(name);
      return result;
    };
    const pipeline = { openSpider: note('openSpider'), processItem: (item) => item, closeSpider: note('closeSpider') };
    const client = Object.assign(new FakeClient(), { close: note('close') });
    const methods = { onOpen: note('onOpen'), startRequests: note('startRequests', [SITE]), onClose: note('onClose') };
    const error = await spiderOf(methods, { pipelines: [pipeline], client })
      .spider.crawl()
      .then(
        () => undefined,
        ({ message }) => message,
      );
    expect(error).toBe(failing);
    expect(calls.filter((call) => call !== 'startRequests')).toEqual([
      'openSpider',
      'onOpen',
      'onClose',
      'closeSpider',
      'close',
    ]);
  });
}

for (const concurrency of [1, 8, 64, 300]) {
  test(`a stream stays about 100 items ahead at concurrency ${concurrency}`, async () => {
    let [made, read] = [0, 0];
    const { spider } = spiderOf({ parse: () => ++made }, { startUrls: numbered(600), concurrency });
    for await (const _ of spider.stream()) {
      if (read++ === 0) await setTimeout(100);
      expect(made - read).toBeLessThanOrEqual(100);
    }
    expect(read).toBe(600);
  });
}

test('leaving a stream ends the crawl, even inside an endless callback', async () => {
  let closes = 0;
  const { spider } = spiderOf({
    *parse() {
      for (let count = 0; count < 1e6; count++) yield count;
    },
    onClose: () => closes++,
  });
  for (const _ of [1, 2]) for await (const _item of spider.stream()) break;
  expect(closes).toBe(2);
  expect(spider.stats.itemsScraped).toBeLessThan(110);
});

test('a signal stops a crawl whose client hangs, and a second crawl is refused meanwhile', async () => {
  class Hanging extends HttpClient {
    override fetch() {
      return new Promise<never>(() => {});
    }
  }
  for (const client of [{ fetch: Hanging.prototype.fetch }, new Hanging()]) {
    const { spider } = spiderOf({}, { client });
    const crawling = spider.crawl({ signal: AbortSignal.timeout(50) });
    await expect(spider.collect()).rejects.toThrow('already crawling');
    expect(await crawling).toMatchObject({ requestsMade: 0, requestsFailed: 0 });
  }
});

test('a shared client is closed by the last crawl to leave it', async () => {
  let [closes, release] = [0, () => {}];
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  const client = { fetch: async (url) => new HttpResponse({ url, status: 200 }), close: async () => void closes++ };
  const slow = spiderOf({ parse: () => held }, { client }).spider.crawl();
  await spiderOf({}, { client }).spider.crawl();
  expect(closes).toBe(0);
  release();
  await slow;
  expect(closes).toBe(1);
});

test('resumes with its stats, and then starts afresh', async () => {
  const stop = new AbortController();
  const options = { startUrls: numbered(10), resume: true, concurrency: 1, stateDir: test.info().outputPath() };
  const { spider } = spiderOf({}, options, (path) => (path === '/4' && stop.abort()) || 200);
  const first = await spider.collect({ signal: stop.signal });
  expect([first.length, (await spider.collect()).length]).toEqual([4, 6]);
  expect(spider.stats).toMatchObject({
    requestsScheduled: 10,
    requestsMade: 10,
    itemsScraped: 10,
    requestsFiltered: 0,
  });
  expect(await spider.collect()).toHaveLength(10);
});

test('resume refuses an anonymous callback, which without it needs no state folder', async () => {
  const stateDir = test.info().outputPath('state');
  const methods = { parse: (response) => response.follow('/a', { callback: () => 'item' }) };
  expect(await spiderOf(methods, { stateDir }).spider.collect()).toEqual(['item']);
  expect(existsSync(stateDir)).toBe(false);
  await expect(spiderOf(methods, { stateDir, resume: true }).spider.crawl()).rejects.toThrow(
    "write callback: 'methodName'",
  );
});

test("never gives a user's logger the password of a URL", async () => {
  const { logger, calls } = listeningLogger();
  const methods = {
    parse({ url }) {
      throw new Error('unreadable', { cause: new Error(url) });
    },
  };
  const startUrls = ['https://me:hunter2@x.test/', 'https://me:hunter2@x.test/down'];
  await spiderOf(methods, { logger, startUrls }, (path) => (path === '/' ? 200 : 500)).spider.crawl();
  const shown = inspect(calls, { depth: 9 });
  expect(shown).toContain('unreadable');
  expect(shown).not.toContain('hunter2');
});

test('a ModelSpider needs no parse', async () => {
  const client = new FakeClient({
    [SITE]: '<p><b>a</b></p><p><b>b</b></p><a href="/2"></a>',
    [`${SITE}/2`]: '<p><b>c</b></p>',
  });
  const spider = new ModelSpider({
    client,
    startUrls: [SITE],
    model: model({ name: 'b::text' }),
    itemsQuery: 'p',
    followQuery: 'a',
  });
  expect(await spider.collect()).toEqual([{ name: 'a' }, { name: 'b' }, { name: 'c' }]);
  await expect(new ModelSpider().crawl()).rejects.toThrow('needs a "model"');
});

test('onFailure is told of what failed and of what robots.txt forbids', async () => {
  const client = new FakeClient({
    [`${SITE}/robots.txt`]: 'User-agent: *\nDisallow: /secret',
    [SITE]: '<a href="/secret"></a><a href="/missing"></a>',
  });
  const failures = [];
  const spider = new ModelSpider({
    client,
    startUrls: [SITE],
    model: model({ name: 'b::text' }),
    followQuery: 'a',
    logLevel: 'silent',
  });

  await spider.crawl({ onFailure: ({ url, kind, status }) => failures.push([url, kind, status]) });

  expect(failures.sort()).toEqual([
    [`${SITE}/missing`, 'status', 404],
    [`${SITE}/secret`, 'disallowed', undefined],
  ]);
});
