import { IgnoredParams } from '../../../src/core/ignored-params.js';
import { Spider } from '../../../src/index.js';
import { expect, test } from '../../../src/testing/index.js';
import { overHttp, page } from '../support.js';

class Urls extends Spider {
  override conditionalRequests = true;

  override *parse(response) {
    yield { url: response.url };
    yield* response.followAll('a');
  }
}

const paths = (site) => site.requests.map(({ url }) => url).filter((url) => url.startsWith('/a'));

test('leaves out session ids and click trackers, in a query or a path', () => {
  const { plainUrl } = new IgnoredParams();
  expect(plainUrl('http://a.test/p;jsessionid=1A/x?id=7&utm_source=mail&PHPSESSID=9#/r')).toBe(
    'http://a.test/p/x?id=7#/r',
  );
  expect(plainUrl('http://a.test/p?gclid=1')).toBe('http://a.test/p');
  expect(plainUrl('http://a.test/p;size=2?sid=1&&q=utm_source')).toBe('http://a.test/p;size=2?sid=1&&q=utm_source');
  expect(new IgnoredParams(['ref*', /^s$/]).plainUrl('http://a.test/?Referrer=1&s=2&gclid=3')).toBe(
    'http://a.test/?gclid=3',
  );
});

test('a page whose links carry a new session id in each run is neither new nor gone', async ({ site, crawl }) => {
  const routes = (id) => ({ '/': page('list', `/a?PHPSESSID=${id}`, `/a?PHPSESSID=${id}x`), '/a': page('a') });
  const shop = await site(routes('one'));
  await crawl(Urls, overHttp(shop));

  shop.routes = routes('two');
  const { items, stats } = await crawl(Urls, overHttp(shop, { replayItems: true }));
  expect(stats).toMatchObject({ changes: { new: 0, changed: 0, unchanged: 2, gone: 0 }, notModifiedCount: 1 });
  expect(items).toContainEqual({ url: `${shop.url}/a?PHPSESSID=two` });
  expect(paths(shop)).toEqual(['/a?PHPSESSID=one', '/a?PHPSESSID=two']);
});

test('a rendered page is checked at its URL as written now', async ({ site, crawl }) => {
  const shop = await site({ '/a': page('a') });
  await crawl(Urls, { startUrls: [`${shop.url}/a?jsessionid=1`] });
  const { stats } = await crawl(Urls, { startUrls: [`${shop.url}/a?jsessionid=2`] });
  expect(stats).toMatchObject({ pagesRendered: 0, notModifiedCount: 1 });
  expect(paths(shop)).toEqual(['/a?jsessionid=1', '/a?jsessionid=2']);
});

test('click trackers tell requests apart within a run, unless the user lists them', async ({ site, crawl }) => {
  const shop = await site({ '/': page('list', '/a?utm_source=top', '/a?utm_source=end'), '/a': page('a') });
  const urls = async (options) => (await crawl(Urls, overHttp(shop, options))).items.map(({ url }) => url).sort();
  const fresh = await urls({});
  expect(fresh).toHaveLength(3);
  expect(await urls({ replayItems: true })).toEqual(fresh);
  expect(await urls({ conditionalRequests: false, ignoreParams: ['utm_*'] })).toHaveLength(2);
});
