import { expect } from '@playwright/test';
import { BrowserClient, HttpClient, Spider } from '../../src/index.js';
import { page } from '../recrawl/support.js';
import { withStorage as test } from '../spider/runtime/storages.js';

class Urls extends Spider {
  *parse(response) {
    yield response.url.replace(/^.*?\/\/[^/]*/, '');
    yield* response.followAll('a');
  }
  onGone({ url }) {
    return `gone ${url}`;
  }
}

const link = (href) => `<a href="${href}">link</a>`;
const heading = (route, id, attributes = '') =>
  `<h2 id="${id}"><a ${attributes} href="${route}?id=${id}">${id}</a></h2>`;

/** An app that draws the view for its whole fragment, or else the one for its route's path. */
const app = (views) =>
  `<main></main><script>const views = ${JSON.stringify(views)};
  document.querySelector('main').innerHTML = views[location.hash] ?? views[location.hash.replace(/(?<=.)[?#].*/, '')];</script>`;

test('a link loses its anchor, so its page is the same in every run', async ({ site, storage }) => {
  const docs = await site({ '/guide': page('guide', '#top', '#') });
  const options = {
    ...(await storage('memory')),
    startUrls: [docs.origin],
    conditionalRequests: true,
    replayItems: true,
  };
  for (const anchor of ['#install', '#usage', '#:~:text=x']) {
    docs.routes['/'] = page('', `/guide${anchor}`);
    const spider = new Urls({ ...options, client: new HttpClient() });
    expect((await spider.collect()).slice(1)).toEqual(['/guide']);
    expect(spider.stats.changes.new).toBe(anchor === '#install' ? 2 : 0);
  }
});

test('a start URL, and a link with a key or dontFilter, keep their fragments', async ({ site, storage }) => {
  const docs = await site({ '/': '' });
  class Tabs extends Spider {
    *parse(response) {
      yield new URL(response.url).hash;
      if (response.request.depth === 0)
        yield [response.follow('#a', { key: 'a' }), response.follow('#b', { dontFilter: true })];
    }
  }
  const spider = new Tabs({
    ...(await storage('memory')),
    startUrls: [`${docs.origin}/#start`],
    client: new HttpClient(),
  });
  expect((await spider.collect()).sort()).toEqual(['#a', '#b', '#start']);
});

test('anchors within a route add no page, and parameters that pick a page do', async ({ site, storage }) => {
  const shelf = heading('#/shelf', 'kettle') + heading('#/shelf', 'pot');
  const docs = await site({
    '/': app({
      '#/': `<h2 id="top">Home</h2>${['#/?id=top', '#/toc', '#/plain#end', '#/shelf', '#/product?id=7', '#/product?id=8'].map(link)}`,
      '#/toc': `<h2 id="a">A</h2><h2 id="b">B</h2>${['#/toc?id=a', '#/toc?id=b', '#/toc?id=removed'].map(link)}`,
      '#/plain': 'plain',
      '#/shelf': shelf,
      '#/shelf?id=kettle': heading('#/shelf', 'kettle'),
      '#/shelf?id=pot': heading('#/shelf', 'pot'),
      '#/product?id=7': heading('#/product', '7', 'class="anchor"'),
      '#/product?id=8': heading('#/product', '8', 'class="anchor"'),
    }),
  });
  const options = { ...(await storage('memory')), startUrls: [`${docs.origin}/#/`], concurrency: 1 };
  const urls = await new Urls({ ...options, client: new BrowserClient() }).collect();
  const routes = ['', 'plain', 'product?id=7', 'product?id=8', 'shelf', 'shelf?id=kettle', 'shelf?id=pot', 'toc'];
  expect(urls.sort()).toEqual(routes.map((route) => `/#/${route}`));
});

test('a page that is linked only by a permalink is rendered once, and is never new or gone for that', async ({
  site,
  storage,
}) => {
  const guide = ['intro', 'usage', 'faq'].map((id) => heading('#/guide', id, 'class="anchor"')).join('');
  const docs = await site({ '/guide/': app({ '#/guide': guide }) });
  const options = {
    ...(await storage('memory')),
    startUrls: [docs.origin],
    conditionalRequests: true,
    replayItems: true,
    auditRate: 0,
  };
  const rendered = [];
  for (const [run, id] of ['intro', 'usage', 'usage'].entries()) {
    docs.routes['/'] = page('', `/guide/#/guide?id=${id}`);
    const spider = new Urls({ ...options, client: new BrowserClient() });
    expect(await spider.collect()).toEqual(['/', '/guide/#/guide']);
    expect(spider.stats.changes.new).toBe(run === 0 ? 2 : 0);
    rendered.push(spider.stats.pagesRendered);
  }
  expect(rendered).toEqual([2, 2, 0]);
});
