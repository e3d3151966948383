import { expect, test } from '../../../src/testing/index.js';
import { Headings, page, texts } from '../support.js';

const notFound = { status: 404, body: `<h1></h1><script>document.querySelector('h1').append('No such page')</script>` };

test('a dead link starts no browser on later runs, until its page is there', async ({ site, crawl }) => {
  const shop = await site({ '/': page('list', '/dead'), '/dead': notFound });
  const run = () => crawl(Headings, { startUrls: [shop.url] });
  await run();
  for (const _ of [2, 3]) expect((await run()).stats).toMatchObject({ pagesRendered: 0, pagesMissing: 1 });

  shop.routes['/dead'] = `<h1></h1><script>document.querySelector('h1').append('back')</script>`;
  expect(texts((await run()).items)).toEqual(['back']);

  shop.routes['/dead'] = notFound;
  expect((await run()).stats.changes.gone).toBe(1);
  expect((await run()).stats).toMatchObject({ pagesRendered: 0, changes: { gone: 0 } });
});

test('an errback that reads the missing page still gets it rendered', async ({ site, crawl }) => {
  class Reasons extends Headings {
    override onError(response) {
      return { text: response.css('h1::text').get() };
    }
  }
  const shop = await site({ '/': page('list', '/dead'), '/dead': notFound });
  await crawl(Reasons, { startUrls: [shop.url] });
  expect(texts((await crawl(Reasons, { startUrls: [shop.url] })).items)).toEqual(['No such page']);
});
