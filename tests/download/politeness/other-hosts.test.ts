import { expect } from '@playwright/test';
import { BrowserClient, HttpClient, Spider } from '../../../src/index.js';
import { shortestGap } from '../../frontier/support.js';
import { answer, inTurn, redirect, test } from '../../http/site.js';

class Headings extends Spider {
  override logLevel = 'silent';
  parse(response) {
    return response.css('h1::text').get();
  }
  onError({ error }) {
    return error.kind;
  }
}

for (const [Client, seconds] of [
  [HttpClient, 0.8],
  [BrowserClient, 0.5],
] as const) {
  test(`redirects keep to the Crawl-delay of the host that they lead to, with ${Client.name}`, async ({ site }) => {
    const paths = ['/1', '/2', '/3', '/4'];
    const slow = await site({ '/robots.txt': `User-agent: *\nCrawl-delay: ${seconds}` });
    const links = await site({});
    for (const path of paths)
      [links.routes[path], slow.routes[path]] = [redirect(slow.origin + path), `<h1>${path}</h1>`];
    const spider = new Headings({
      startUrls: paths.map((path) => links.origin + path),
      client: new Client(),
      concurrency: 4,
    });
    expect((await spider.collect()).sort()).toEqual(paths);
    const times = slow.requests.filter(({ url }) => paths.includes(url)).map(({ at }) => at);
    // The margin is for the way from a turn to the server.
    expect(shortestGap(times)).toBeGreaterThan(seconds * 400);
  });
}

test('a redirect to a closed host fails without reaching it', async ({ site }) => {
  const closed = await site({ '/': answer(429, { 'retry-after': '3600' }) });
  const links = await site({ '/': redirect(`${closed.origin}/page`) });
  const spider = new Headings({ startUrls: [closed.origin, links.origin], client: new HttpClient(), concurrency: 1 });
  expect(await spider.collect()).toEqual(['blocked', 'blocked']);
  expect(closed.paths()).not.toContain('/page');
});

for (const where of ['its own host', 'another host']) {
  test(`a 429 for a page's data from ${where} pauses it, and the page is read again`, async ({ site }) => {
    const shop = await site({});
    const api = where === 'its own host' ? shop : await site({});
    const cors = { 'access-control-allow-origin': '*' };
    api.routes['/data'] = inTurn(answer(429, { ...cors, 'retry-after': '2' }), answer(200, cors, 'Kettle'));
    shop.routes['/1'] = shop.routes['/2'] =
      `<h1></h1><script>fetch('${api.origin}/data').then((answer) => answer.text())
      .then((text) => { document.querySelector('h1').textContent = text; });</script>`;
    const spider = new Headings({ startUrls: [`${shop.origin}/1`, `${shop.origin}/2`], concurrency: 1 });
    expect(await spider.collect()).toEqual(['Kettle', 'Kettle']);
    const [refused, next] = api.requests.filter(({ url }) => url === '/data');
    expect(next.at - refused.at).toBeGreaterThanOrEqual(2000);
  });
}
