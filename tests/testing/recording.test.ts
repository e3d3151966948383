import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { BrowserClient, HttpClient, Request, Spider, type SpiderResponse } from '../../src/index.js';
import { expect, test } from '../../src/testing/index.js';

class Shop extends Spider {
  override *parse(response: SpiderResponse) {
    yield `${new URL(response.url).pathname} ${response.rendered ? response.css('h1::text').get() : response.text}`;
    if (response.rendered) yield* response.followAll('a');
  }
}

const search = (word: string) =>
  `fetch('/search', { method: 'POST', body: '${word}' }).then((answer) => answer.text())`;

test('a recorded crawl is replayed without a request to the site', async ({ site, crawl }, info) => {
  const recording = info.outputPath('shop.json');
  const shop = await site({
    '/robots.txt': 'User-agent: *\nDisallow: /private',
    '/': '<h1>home</h1><img src="/logo.png"><a href="/old"></a><a href="/old.json"></a><a href="/private"></a><a href="/lost"></a>',
    '/old': { status: 301, headers: { location: '/new' } },
    '/new': '<h1></h1><script src="/app.js"></script>',
    '/app.js': {
      headers: { 'content-encoding': 'gzip' },
      body: gzipSync(`Promise.all([${search('café')}, ${search('tea')}])
        .then((found) => { document.querySelector('h1').textContent = found.join(); })`),
    },
    '/search': (request, response) => request.pipe(response),
    '/old.json': { status: 302, headers: { location: '/new.json' } },
    '/new.json': '{"price":20}',
  });
  const live = await crawl(Shop, { startUrls: [shop.url] }, { recording });
  expect(live.items).toEqual(['/ home', '/new café,tea', '/new.json {"price":20}']);
  expect(readFileSync(recording, 'utf8')).not.toContain(`${shop.url}/logo.png`);
  shop.requests.length = 0;

  const replayed = await crawl(Shop, { startUrls: [shop.url] }, { recording });

  expect(replayed.items).toEqual(live.items);
  expect(replayed.stats).toMatchObject({ requestsDisallowed: 1, statusCounts: { 200: 3, 404: 1 } });
  expect(shop.requests).toEqual([]);
});

test('a recording of an HTTPS site is replayed', async ({ site, crawl }, info) => {
  const recording = info.outputPath('shop.json');
  const shop = await site({ '/': '<h1>home</h1>' });
  await crawl(Shop, { startUrls: [shop.url] }, { recording });
  // The site speaks no TLS, so only the file can answer this.
  const secure = shop.url.replace('http:', 'https:');
  writeFileSync(recording, readFileSync(recording, 'utf8').replaceAll(shop.url, secure));

  expect((await crawl(Shop, { startUrls: [secure] }, { recording })).items).toEqual(['/ home']);
});

for (const Client of [BrowserClient, HttpClient]) {
  test(`${Client.name} names a request that is not in the recording`, async ({ site, crawl }, info) => {
    const recording = info.outputPath('shop.json');
    const shop = await site({ '/': '<h1>home</h1>', '/other': '<h1>other</h1>' });
    await crawl(Shop, { startUrls: [shop.url], client: new Client() }, { recording });

    await expect(
      crawl(Shop, { startUrls: [`${shop.url}/other`], client: new Client() }, { recording }),
    ).rejects.toThrow(`GET ${shop.url}/other is not in the recording ${recording}`);

    expect(shop.requests.map(({ path }) => path)).not.toContain('/other');
  });
}

test('no credentials are written, and a replay needs none', async ({ site, crawl }, info) => {
  const recording = info.outputPath('shop.json');
  const shop = await site({
    '/login': { headers: { 'set-cookie': 'sid=hush-cookie-value' }, body: '{"access_token":"hush-issued-token"}' },
    '/account': (request, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html', 'set-cookie': 'theme=hush' })
        .end(`<h1>orders</h1><!-- ${request.headers.cookie} ${request.headers.authorization} -->`),
  });
  const spiderWith = (secret: string) =>
    class extends Shop {
      override headers = { authorization: `Bearer ${secret}-bearer-token` };
      override *startRequests() {
        yield new Request(`${shop.url}/login`, { form: { user: 'ada', password: secret }, callback: 'loggedIn' });
      }
      loggedIn() {
        return new Request(`${shop.url}/account?api_key=${secret}`);
      }
    };

  await crawl(spiderWith('hush'), {}, { recording });

  expect(shop.requests.at(-1)?.headers.cookie).toContain('hush-cookie-value');
  expect(readFileSync(recording, 'utf8')).not.toMatch(/hush|cookie/i);
  expect((await crawl(spiderWith('other'), {}, { recording })).items).toEqual(['/account orders']);
});

test('a URL that was answered in two ways is replayed in that order', async ({ site, crawl }, info) => {
  const recording = info.outputPath('shop.json');
  let visits = 0;
  const shop = await site({ '/': (_, response) => response.writeHead(visits++ ? 200 : 500).end('back') });
  const options = { startUrls: [shop.url], client: new HttpClient(), maxRetries: 1 };
  await crawl(Shop, options, { recording });

  expect((await crawl(Shop, options, { recording })).stats.statusCounts).toEqual({ 200: 1, 500: 1 });
  expect(visits).toBe(2);
});

test('a site that is down leaves no recording', async ({ site, crawl }, info) => {
  const recording = info.outputPath('shop.json');
  const shop = await site({ '/': { status: 500 } });

  const crawling = crawl(Shop, { startUrls: [shop.url], client: new HttpClient() }, { recording });

  await expect(crawling).rejects.toThrow(/shop.json was not recorded, since no request succeeded/);
  expect(existsSync(recording)).toBe(false);
});

test("a caller's key is struck out, and a key that names a page is not", async ({ site, crawl }, info) => {
  const recording = info.outputPath('shop.json');
  const api = await site({ '/': '{"id":1}' });
  const wiki = await site({ '/': (request, response) => response.end(request.url) });
  const pages = ['kettle-of-copper', 'kettle-of-steel'].map((name) => `${wiki.url}/?key=${name}`);
  const run = (key: string) =>
    crawl(Shop, { startUrls: [`${api.url}/?key=${key}`, ...pages], client: new HttpClient() }, { recording });

  const live = await run('a-long-private-value');

  expect(readFileSync(recording, 'utf8')).not.toContain('a-long-private-value');
  expect(live.items).toEqual(['/ {"id":1}', '/ /?key=kettle-of-copper', '/ /?key=kettle-of-steel']);
  expect((await run('')).items).toEqual(live.items);
});

test('two sessions that ask for one URL each get their own page back', async ({ site, crawl }, info) => {
  const recording = info.outputPath('shop.json');
  const shop = await site({
    '/': (request, response) =>
      response.setHeader('content-type', 'text/html').end(`<h1>${request.headers['accept-language']}</h1>`),
  });
  const languages = ['de', 'fr', 'it', 'es'];
  class Languages extends Spider {
    override concurrency = 4;
    override client = new BrowserClient({
      sessions: Object.fromEntries(languages.map((name) => [name, { headers: { 'accept-language': name } }])),
    });
    override *startRequests() {
      for (const session of languages) yield new Request(shop.url, { session });
    }
    override *parse(response: SpiderResponse) {
      yield `${response.request.session} ${response.css('h1::text').get()}`;
    }
  }
  await crawl(Languages, {}, { recording });

  expect((await crawl(Languages, {}, { recording })).items).toEqual(languages.map((name) => `${name} ${name}`));
});

test('a recording in another format is refused', async ({ crawl }, info) => {
  const recording = info.outputPath('shop.json');
  writeFileSync(recording, '{"version":2}');

  await expect(crawl(Shop, {}, { recording })).rejects.toThrow(/its format is 2, not 1.*--update-snapshots/);
});
