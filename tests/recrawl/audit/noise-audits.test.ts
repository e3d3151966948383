import { mergeTests } from '@playwright/test';
import { expect, test as withCrawl } from '../../../src/testing/index.js';
import { test as withRedis } from '../../frontier/support.js';
import { made, Prices, prices, token } from '../noise/support.js';
import { listeningLogger } from '../support.js';

const test = mergeTests(withCrawl, withRedis);

/** Each page's script halves its price when its token starts with "f", which none does until `sale` is set. */
function shopWithHiddenSale(pages: number, isOnSale: (path: string) => boolean) {
  const paths = Array.from({ length: pages }, (_, index) => `/p/${index}`);
  const script = `if (document.querySelector('input').value[0] === 'f') document.querySelector('.price').textContent = 10`;
  const page = (path, links = '') =>
    made(
      () =>
        `<p class="price">20</p>${links}<input value="${isOnSale(path) ? 'f' : 'a'}${token()}"><script>${script}</script>`,
    );
  const links = paths.map((path) => `<a class="item" href="${path}">p</a>`).join('');
  return { '/': page('/', links), ...Object.fromEntries(paths.map((path) => [path, page(path)])) };
}

test('an audit that fails renders the pages that waited for it, and the rule stays unlearned', async ({
  site,
  crawl,
}) => {
  let isOnSale = false;
  const shop = await site(shopWithHiddenSale(3, () => isOnSale));
  const { logger, text } = listeningLogger();
  let calls = 0;
  class Counted extends Prices {
    override *parse(response) {
      calls++;
      yield* super.parse(response);
    }
  }
  const startUrls = ['/p/0', '/p/1', '/p/2'].map((path) => shop.url + path);
  const run = () => crawl(Counted, { startUrls, logger });
  await run();
  await run();
  expect((await run()).stats).toMatchObject({ pagesRendered: 1, pagesInferred: 2 });

  isOnSale = true;
  calls = 0;
  const { items, stats } = await run();
  expect(prices(items)).toEqual(['/p/0 10', '/p/1 10', '/p/2 10']);
  expect([calls, stats.pagesInferred, stats.changes.changed]).toEqual([3, 0, 3]);
  expect(text()).toContain('audit mismatch');

  await run();
  expect((await run()).stats).toMatchObject({ pagesRendered: 3, pagesInferred: 0 });
});

const MODES = {
  redisUrl: async (redis) => ({ name: 'shop', redisUrl: (await redis()).url }),
  'replayItems and resume': async () => ({ replayItems: true, resume: true }),
};

for (const [name, settingsWith] of Object.entries(MODES)) {
  test(`a later audit that fails brings back the pages already skipped, with ${name}`, async ({
    site,
    crawl,
    redis,
  }) => {
    test.slow();
    const settings = await settingsWith(redis);
    let isOnSale = false;
    const shop = await site(shopWithHiddenSale(52, (path) => isOnSale && path !== '/'));
    const run = () => crawl(Prices, { startUrls: [shop.url], ...settings });
    await run();
    await run();

    isOnSale = true;
    const { items, stats } = await run();
    expect(items.filter(({ path }) => path !== '/').map(({ price }) => price)).toEqual(Array(52).fill('10'));
    expect(stats).toMatchObject({ pagesInferred: 0, notModifiedCount: 1, pagesSucceeded: 53, itemsFound: 53 });
    expect(stats.changes).toEqual({ new: 0, changed: 52, unchanged: 1, gone: 0 });
  });
}

test('replayItems gives the items of audited and inferred pages once', async ({ site, crawl }) => {
  const shop = await site(shopWithHiddenSale(2, () => false));
  const run = () => crawl(Prices, { startUrls: [shop.url], replayItems: true });
  await run();
  await run();
  const { items, stats } = await run();
  expect(prices(items)).toEqual(['/ 20', '/p/0 20', '/p/1 20']);
  expect(stats).toMatchObject({ pagesInferred: 2, itemsFound: 3 });
});
