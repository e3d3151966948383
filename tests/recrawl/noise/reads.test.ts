import { Spider } from '../../../src/index.js';
import { expect, test } from '../../../src/testing/index.js';
import { made, Prices, prices, token } from './support.js';

/** It is the page that is audited, and so the other is skipped whenever it matches. */
const listing = made(() => `<a class="item" href="/p">p</a><!-- ${token()} -->`);

test('mainContent() is unchanged by a new footer and sidebar, but not by a class that hides some of it', async ({
  site,
  crawl,
}) => {
  class Articles extends Spider {
    override conditionalRequests = true;

    override *parse(response) {
      if (response.url.endsWith('/p')) yield { text: response.mainContent().text };
      yield* response.followAll('a.item');
    }
  }
  const page = { posts: ['Mugs'], year: 2025, offer: '' };
  const article = made(
    () => `<style>.off { display: none }</style>
      <aside><ul>${page.posts.map((post) => `<li class="post"><a href="/${post}">${post}</a></li>`).join('')}</ul></aside>
      <main><h1>Kettle</h1><p>${'It boils water, and does so quickly. '.repeat(9)}</p><p${page.offer}>Half price today.</p></main>
      <footer>© ${page.year}<p class="off">Thanks for signing up</p></footer>`,
  );
  const shop = await site({ '/': listing, '/p': article });
  const run = () => crawl(Articles, { startUrls: [shop.url] });
  expect((await run()).items[0].text).toContain('Half price');

  Object.assign(page, { posts: ['Jugs', 'Mugs'], year: 2026 });
  expect(await run()).toMatchObject({ items: [], stats: { pagesInferred: 1 } });

  page.offer = ' class="off"';
  expect((await run()).items).toEqual([{ text: expect.not.stringContaining('Half price') }]);
});

test('a value that the callback reads is not noise just because it is on other pages', async ({ site, crawl }) => {
  class Revisions extends Spider {
    override conditionalRequests = true;

    override *parse(response) {
      const revision = response.css('input::attr(value)').get();
      if (response.url.endsWith('/p')) yield { revision: revision.slice(0, 7) };
      yield* response.followAll('a.item');
    }
  }
  let revision = token();
  const form = (value: () => string, links = '') => made(() => `${links}<input value="${value()}"><script>1</script>`);
  const links = ['a', 'b', 'c', 'p'].map((path) => `<a class="item" href="/${path}">p</a>`).join('');
  const others = Object.fromEntries(['/a', '/b', '/c'].map((path) => [path, form(token)]));
  const shop = await site({ '/': form(token, links), ...others, '/p': form(() => revision) });
  const run = () => crawl(Revisions, { startUrls: [shop.url] });
  await run();
  await run();

  revision = token();
  expect(await run()).toMatchObject({ items: [{ revision: revision.slice(0, 7) }], stats: { pagesInferred: 3 } });
});

test('a place that has changed the outputs of one page is no noise there, however many others agree', async ({
  site,
  crawl,
}) => {
  let price = 20;
  const form = (more: string) => made(() => `<input value="${price}${token()}"><p class="price"></p>${more}`);
  const script = `document.querySelector('.price').append(document.querySelector('input').value.slice(0, 2))`;
  const paths = ['/a', '/b', '/c', '/d'];
  const links = [...paths, '/p'].map((path) => `<a class="item" href="${path}">p</a>`).join('');
  const others = Object.fromEntries(paths.map((path) => [path, form('')]));
  const shop = await site({ '/': form(links), ...others, '/p': form(`<script>${script}</script>`) });
  for (; price < 23; price++) {
    expect(prices((await crawl(Prices, { startUrls: [shop.url] })).items)).toContain(`/p ${price}`);
  }
});
