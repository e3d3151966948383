import { expect } from '@playwright/test';
import iconv from 'iconv-lite';
import { BrowserClient, HttpClient, HttpResponse, Request, SpiderResponse } from '../../../src/index.js';
import { test } from '../../http/site.js';

const LINKS = [
  '/s?q=本',
  '/本?q=表 é€#本',
  '?q=&#x1F600;&r=%E6',
  '/s?q=Привет',
  '/s#x?q=本',
  'mailto:a@x.test?subject=本',
];
const references = (text) => text.replace(/[^\0-\x7f]/gu, (character) => `&#${character.codePointAt(0)};`);

test("a link's query is in its page's encoding, just as Chromium has it", async ({ site }) => {
  const html = references(LINKS.map((href) => `<a href="${href}">link</a>`).join(''));
  const served = (type, body) => (response) => response.writeHead(200, { 'content-type': type }).end(body);
  const labels = ['Shift_JIS', 'EUC-JP', 'GBK', 'EUC-KR', 'Big5', 'windows-1251', 'iso-8859-1', 'utf-8'];
  const routes = {
    ...Object.fromEntries(labels.map((label) => [`/${label}`, served(`text/html; charset=${label}`, html)])),
    '/meta': served('text/html', iconv.encode('<meta charset="sjis"><a href="/s?q=本">本</a>', 'sjis')),
    '/utf-16': served('text/html', iconv.encode(html, 'utf-16')),
  };
  const { origin } = await site(routes);
  const [browser, http] = [new BrowserClient(), new HttpClient()];
  const actions = [(page) => page.$$eval('a', (links) => links.map(({ href }) => href))];
  try {
    for (const path of Object.keys(routes)) {
      const rendered = await browser.fetch(origin + path, { actions });
      for (const response of [rendered, await http.fetch(origin + path)]) {
        const followed = new SpiderResponse(response, new Request(response.url));
        const joined = response
          .css('a::attr(href)')
          .getAll()
          .map((href) => followed.urljoin(href));
        expect.soft([response.css('a').links(), joined], path).toEqual([rendered.results[0], rendered.results[0]]);
      }
    }
  } finally {
    await Promise.all([browser.close(), http.close()]);
  }
});

test('links in JSON and feeds are UTF-8, whatever the charset', () => {
  for (const type of ['application/json', 'application/rss+xml']) {
    const headers = { 'content-type': `${type}; charset=Shift_JIS` };
    const response = new HttpResponse({ url: 'https://x.test/', status: 200, headers, body: Buffer.from('1') });
    expect(new SpiderResponse(response, new Request(response.url)).urljoin('?q=本')).toBe(
      'https://x.test/?q=%E6%9C%AC',
    );
  }
});
