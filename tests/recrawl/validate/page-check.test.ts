import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { expect, test } from '../../../src/testing/index.js';
import { app, Headings, page, texts, withoutValidators } from '../support.js';

const shell = app(`return get('/data')`);

test("checks a page's document and data in one round trip", async ({ site, crawl }) => {
  const shop = await site({ '/': withoutValidators(shell), '/data': 'one' });
  await crawl(Headings, { startUrls: [shop.url] });

  let answerDocument: () => void;
  const hasAskedForData = new Promise<void>((resolve) => {
    answerDocument = resolve;
  });
  shop.routes['/'] = (request, response) => hasAskedForData.then(() => withoutValidators(shell)(request, response));
  shop.routes['/data'] = (_request, response) => response.end('one', answerDocument);
  expect((await crawl(Headings, { startUrls: [shop.url] })).stats.notModifiedCount).toBe(1);
});

test('checks the data again when the document turns out to set a cookie', async ({ site, crawl }) => {
  const data = (request, response) => withoutValidators(request.headers.cookie ? 'two' : 'one')(request, response);
  const shop = await site({ '/': withoutValidators(shell), '/data': data });
  await crawl(Headings, { startUrls: [shop.url] });

  shop.routes['/'] = withoutValidators(shell, { 'set-cookie': 'region=north' });
  expect(texts((await crawl(Headings, { startUrls: [shop.url] })).items)).toEqual(['two']);
});

let tags = 0;
const SAME_BODY = {
  'an ETag for each coding': (request, response) => {
    const etag = `"${request.headers['accept-encoding'].replace(/\W/g, '')}${request.headers['sec-fetch-user'] ?? ''}"`;
    response.writeHead(200, { 'content-type': 'text/html', 'content-encoding': 'gzip', etag }).end(gzipSync(page('é')));
  },
  'a new weak ETag': (request, response) => withoutValidators(page('é'), { etag: `W/"${tags++}"` })(request, response),
  'windows-1252': (_request, response) =>
    response.writeHead(200, { 'content-type': 'text/html; charset=windows-1252' }).end(page('é'), 'latin1'),
};

for (const [name, route] of Object.entries(SAME_BODY)) {
  test(`skips the same body under ${name}`, async ({ site, crawl }) => {
    const shop = await site({ '/': route });
    await crawl(Headings, { startUrls: [shop.url] });
    expect((await crawl(Headings, { startUrls: [shop.url] })).stats).toMatchObject({ pagesRendered: 0 });
  });
}

test("a 304's later Date does not make a Last-Modified of the same second trustworthy", async ({ site, crawl }) => {
  const modified = new Date().toUTCString();
  const later = new Date(Date.parse(modified) + 1000).toUTCString();
  let body = 'one';
  const data = ({ headers }, response) => {
    const isKnown = headers['if-modified-since'] === modified;
    const own = { 'last-modified': modified, 'cache-control': 'no-cache', date: isKnown ? later : modified };
    response.writeHead(isKnown ? 304 : 200, own).end(isKnown ? undefined : body);
  };
  const shop = await site({ '/a': shell, '/b': shell, '/data': data });
  const options = { startUrls: [`${shop.url}/a`, `${shop.url}/b`], concurrency: 1 };
  await crawl(Headings, options);

  body = 'two';
  expect(texts((await crawl(Headings, options)).items)).toEqual(['two', 'two']);
});

test('a persisted GraphQL query stays checkable after a render that never saw its text', async ({ site, crawl }) => {
  const query = '{ name }';
  const extensions = { persistedQuery: { sha256Hash: createHash('sha256').update(query).digest('hex') } };
  const post = (body) => `get('/graphql', { method: 'POST', body: ${JSON.stringify(JSON.stringify(body))} })`;
  let [name, isKnown] = ['one', false];
  const shop = await site({
    '/a': app(
      `const first = await ${post({ extensions })}; return first.includes('NotFound') ? ${post({ query, extensions })} : first`,
    ),
    '/graphql': async (request, response) => {
      isKnown ||= Buffer.concat(await request.toArray()).includes('"query"');
      response.end(isKnown ? name : '{"errors":[{"message":"PersistedQueryNotFound"}]}');
    },
  });
  const run = async () => texts((await crawl(Headings, { startUrls: [`${shop.url}/a`] })).items);
  expect([await run(), await run()]).toEqual([['one'], []]);
  name = 'two';
  expect([await run(), await run()]).toEqual([['two'], []]);
});
