import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { freePort } from '../../../fixtures/servers/loopback.js';
import { BrowserClient, FilesPipeline, HttpClient, Spider } from '../../../src/index.js';
import { answer, test } from '../../http/site.js';

const PDF = answer(200, { 'content-type': 'application/pdf' }, '%PDF');

class Pages extends Spider {
  override logLevel = 'silent';

  *parse(response) {
    const fileUrls = response.css('.file::attr(data-url)').getAll();
    yield { url: response.url, asked: response.request.url, fileUrls };
    yield* response.followAll('a');
  }

  onError({ error }) {
    return { failure: `${error.kind}: ${error.message}` };
  }
}

for (const Client of [HttpClient, BrowserClient]) {
  test(`with ${Client.name}, a start URL's password serves its whole origin, and secrets no other`, async ({
    site,
  }, info) => {
    const other = await site({ '/a.pdf': PDF });
    const shop = await site({ '/b': 'B', '/c': 'C', '/own.pdf': PDF });
    other.routes['/'] = `<a href="${shop.origin}/c"></a>`;
    shop.routes['/'] = `<a href="b"></a><a href="${other.origin}/"></a>
      <p class="file" data-url="${other.origin}/a.pdf"></p><p class="file" data-url="own.pdf"></p>`;
    const spider = new Pages({
      startUrls: [shop.origin.replace('//', '//ann:hunter%402@')],
      headers: { 'X-Api-Key': 'k', 'X-Auth-Email': 'e', 'X-Signature': 's', 'X-Team': 'prices' },
      client: new Client({ headers: { 'private-token': 't', 'client-secret': 's' } }),
      pipelines: [new FilesPipeline(info.outputPath('files'))],
      itemKey: 'url',
      stateDir: info.outputPath('state'),
    });
    const items = await spider.collect();

    expect(items).toHaveLength(4);
    expect(JSON.stringify(items) + readFileSync(info.outputPath('state/state.sqlite'), 'latin1')).not.toMatch(
      /hunter|ann:/,
    );
    expect(shop.paths().sort()).toEqual(['/', '/b', '/c', '/own.pdf', '/robots.txt']);
    const secrets = { authorization: `Basic ${btoa('ann:hunter@2')}`, 'x-api-key': 'k', 'private-token': 't' };
    for (const { headers } of shop.requests) expect(headers).toMatchObject(secrets);
    expect(other.paths().sort()).toEqual(['/', '/a.pdf', '/robots.txt']);
    for (const { headers } of other.requests) {
      expect(Object.keys(headers).filter((name) => /^x-|auth|token|secret/.test(name))).toEqual(['x-team']);
    }
  });
}

test("a resumed crawl still has a start request's password", async ({ site }, info) => {
  const shop = await site({ '/': '<a href="b"></a>', '/b': '<a href="c"></a>', '/c': 'C' });
  class Own extends Pages {
    override startRequests() {
      return [shop.origin.replace('//', '//ann:pw@')];
    }
  }
  const options = { client: new HttpClient(), resume: true, stateDir: info.outputPath('state') };
  for await (const { url } of new Own(options).stream()) if (url.endsWith('/b')) break;
  await new Own(options).collect();
  expect(shop.paths()).toContain('/c');
  expect(shop.requests.filter(({ headers }) => !headers.authorization)).toEqual([]);
});

test('a host that cannot be reached is reported as that, and not as a fault of robots.txt', async ({ resolver }) => {
  const startUrls = [`http://127.0.0.1:${await freePort()}/`, 'http://absent.test/'];
  const items = await new Pages({ startUrls, client: new HttpClient(), runChecks: false }).collect();
  expect(items.map(({ failure }) => failure).sort()).toEqual([
    'network: The host is unreachable: the connection was refused (ECONNREFUSED).',
    'network: The host name was not found (ENOTFOUND).',
  ]);
  expect(resolver.asked).toContain('absent.test');
});
