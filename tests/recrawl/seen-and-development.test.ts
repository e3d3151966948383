import { BrowserClient, Request } from '../../src/index.js';
import { expect, test } from '../../src/testing/index.js';
import { app, gone, Headings, listeningLogger, overHttp, page, texts } from './support.js';

for (const conditionalRequests of [false, true]) {
  test(`skipSeen fetches only what is new or failed, conditionalRequests ${conditionalRequests}`, async ({
    site,
    crawl,
  }) => {
    const feed = await site({ '/': page('feed', '/old'), '/old': page('old', '/deep'), '/deep': { status: 500 } });
    const run = () => crawl(Headings, overHttp(feed, { skipSeen: true, conditionalRequests, obeyRobots: false }));
    await run();
    Object.assign(feed.routes, { '/': page('feed', '/old', '/new'), '/new': page('new'), '/deep': page('deep') });
    const { items } = await run();
    expect([texts(items), gone(items)]).toEqual([['deep', 'feed', 'new'], []]);
    expect(feed.requests.filter(({ path }) => path === '/old')).toHaveLength(1);
    feed.requests.length = 0;
    await run();
    expect(feed.requests.map(({ path }) => path)).toEqual(['/']);
  });
}

test('skipSeen exempts dontFilter requests and pages whose callback threw', async ({ site, crawl }) => {
  const feed = await site({ '/': 'feed', '/live': 'live', '/bad': 'bad' });
  class Feed extends Headings {
    override *parse(response) {
      if (response.text === 'bad') throw new Error('bad');
      if (response.text === 'feed')
        yield* [new Request(`${feed.url}/live`, { dontFilter: true }), response.follow('/bad')];
    }
  }
  const run = () => crawl(Feed, overHttp(feed, { skipSeen: true, conditionalRequests: false }));
  await run();
  expect((await run()).stats.requestsMade).toBe(3);
});

test('development mode replays rendered pages without the network, but not failures', async ({ site, crawl }) => {
  const shop = await site({
    '/': app(`return get('/data')`),
    '/data': 'one<a href="/down"></a>',
    '/down': { status: 500 },
  });
  class Capturing extends Headings {
    override *parse(response) {
      yield* super.parse(response);
      yield { rendered: response.rendered, captured: response.captured.map(({ text }) => text) };
    }
  }
  const { logger, text } = listeningLogger();
  const options = { startUrls: [shop.url], developmentMode: true, obeyRobots: false, logger };
  const run = () => crawl(Capturing, { ...options, client: new BrowserClient({ capture: ['/data'] }) });
  const first = await run();
  shop.requests.length = 0;
  expect((await run()).items).toEqual(first.items);
  expect(first.items[1]).toEqual({ rendered: true, captured: [shop.routes['/data']] });
  expect(shop.requests.map(({ path }) => path)).toEqual(['/down']);
  expect(text()).toContain('developmentMode turns conditionalRequests off');
});

for (const developmentFirst of [true, false]) {
  test(`a ${developmentFirst ? 'real' : 'development'} run does not resume the other kind's queue`, async ({
    site,
  }, info) => {
    const shop = await site({ '/': page('home', '/a') });
    const spider = (developmentMode) =>
      new Headings(
        overHttp(shop, {
          developmentMode,
          resume: true,
          conditionalRequests: false,
          stateDir: info.outputPath(),
          logLevel: 'silent',
        }),
      );
    const stop = new AbortController();
    shop.routes['/a'] = () => stop.abort();
    await spider(developmentFirst).crawl({ signal: stop.signal });
    shop.routes['/a'] = page('a');
    expect(texts(await spider(!developmentFirst).collect())).toEqual(['a', 'home']);
  });
}
