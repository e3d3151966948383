import { expect } from '@playwright/test';
import { HttpClient, Spider } from '../../../src/index.js';
import { answer, redirect, test } from '../../http/site.js';

class Paths extends Spider {
  override logLevel = 'silent';
  override obeyRobots = false;
  override client = new HttpClient();

  override *parse(response) {
    yield decodeURI(new URL(response.url).pathname);
    yield* response.followAll('a');
  }
}

const links = (...hrefs) => hrefs.map((href) => `<a href="${href}">x</a>`).join('');

test('patterns bound links and redirects, but not the start', async ({ site }) => {
  const docs = await site({
    '/': redirect('/home'),
    '/home': links('docs/a/b#top', '/docs/old/c', '/blog', '/docs/away', '/café/x', '/docs/d?sort=up'),
    '/docs/a/b': '',
    '/docs/away': redirect('/blog'),
    '/caf%C3%A9/x': '',
  });
  const spider = new Paths({
    startUrls: [docs.origin],
    includeUrls: ['/docs/*', '/café/*'],
    excludeUrls: ['*/old/*', /sort=/g],
  });
  expect((await spider.collect()).sort()).toEqual(['/café/x', '/docs/a/b', '/home']);
  expect(docs.paths().filter((path) => /blog|old|sort/.test(path))).toEqual([]);
  expect(spider.stats.outcome).toBe('complete');
});

test('patterns choose among the pages of a sitemap, and not among sitemaps', async ({ site }) => {
  const docs = await site({ '/docs/a': '' });
  const listing = (root, entry, ...paths) =>
    answer(
      200,
      { 'content-type': 'text/xml' },
      `<${root}>${paths.map((path) => `<${entry}><loc>${docs.origin}${path}</loc></${entry}>`).join('')}</${root}>`,
    );
  docs.routes['/index.xml'] = listing('sitemapindex', 'sitemap', '/pages.xml');
  docs.routes['/pages.xml'] = listing('urlset', 'url', '/docs/a', '/blog');
  await new Paths({ sitemapUrls: [`${docs.origin}/index.xml`], includeUrls: ['/docs/**'] }).crawl();
  expect(docs.paths()).toEqual(['/index.xml', '/pages.xml', '/docs/a']);
});

test('a glob that can match no URL is refused', async ({ site }) => {
  const spider = new Paths({ startUrls: [(await site({})).origin], includeUrls: ['docs/*'] });
  await expect(spider.crawl()).rejects.toThrow('"docs/*" can match no URL');
});
