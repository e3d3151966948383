import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { FilesPipeline, HttpClient, HttpResponse, Spider } from '../../../src/index.js';
import { tagged } from '../../cli/project.js';
import { answer, inTurn, redirect } from '../../http/site.js';
import { filesIn, test } from './support.js';

class Reports extends Spider<{ files: { url: string; path: string }[] }> {
  override parse(response) {
    return { fileUrls: response.css('a::attr(href)').getAll() };
  }
}

const PDF = { 'content-type': 'application/pdf' };
const links = (...hrefs) => hrefs.map((href) => `<a href="${href}">x</a>`).join('');

async function crawl({ origin }, folder, options = {}, filesOptions = {}) {
  const pipelines = [new FilesPipeline(folder, filesOptions)];
  const stateDir = join(folder, '../state');
  const spider = new Reports({
    startUrls: [origin],
    client: new HttpClient(),
    logLevel: 'silent',
    stateDir,
    pipelines,
    ...options,
  });
  const [item] = await spider.collect();
  return { files: item?.files, stats: spider.stats };
}

test('downloads with the session, under robots.txt and middleware, and only what has changed', async ({
  site,
  folder,
}) => {
  const shop = await site({
    '/robots.txt': 'User-agent: *\nDisallow: /private',
    '/': answer(
      200,
      { 'set-cookie': 'id=7' },
      links('a.pdf', '/a.pdf#page=2', '/private.pdf', '/hop', '/gone.pdf', '/own'),
    ),
    '/a.pdf': tagged('first', 'application/pdf'),
    '/hop': redirect('/private.pdf'),
  });
  const fetch = (request, next) =>
    request.url.endsWith('/own')
      ? new HttpResponse({ url: request.url, status: 200, body: 'own' })
      : next(request.replace({ headers: { ...request.headers, 'x-key': 'k' } }));
  const options = { middlewares: [{ name: 'keyed', fetch }] };

  const { files, stats } = await crawl(shop, folder, options);
  const sha256 = createHash('sha256').update('first').digest('hex');
  expect(files).toMatchObject([
    { url: `${shop.origin}/a.pdf`, path: expect.stringMatching(/^a-\w+\.pdf$/), size: 5, sha256 },
    { size: 3 },
  ]);
  expect(Object.values(filesIn(folder))).toEqual(['first', 'own']);
  expect(shop.requests.filter(({ url }) => url === '/a.pdf')).toMatchObject([
    { headers: { cookie: 'id=7', 'x-key': 'k' } },
  ]);
  expect(shop.paths()).not.toContain('/private.pdf');
  expect(stats.outcome).toBe('complete');

  expect((await crawl(shop, folder, options)).files).toEqual(files);
  expect(shop.requests.findLast(({ url }) => url === '/a.pdf').headers['if-none-match']).toBeDefined();
  shop.routes['/a.pdf'] = tagged('second', 'application/pdf');
  await crawl(shop, folder, options);
  expect(Object.values(filesIn(folder))).toEqual(['second', 'own']);
});

test('a file that is cut short leaves nothing, and its page is read again', async ({ site, folder }) => {
  const cut = (response) =>
    response.writeHead(200, { ...PDF, 'content-length': 99 }).write('half', () => response.destroy());
  const shop = await site({ '/': tagged(links('/a.pdf')), '/a.pdf': inTurn(cut, cut, answer(200, PDF, 'whole')) });
  expect(await crawl(shop, folder, { conditionalRequests: true })).toMatchObject({
    files: [],
    stats: { outcome: 'partial' },
  });
  expect(readdirSync(folder, { recursive: true })).toEqual(['.reprise-files', '.reprise-files/journal']);
  await crawl(shop, folder, { conditionalRequests: true, maxRetries: 1 });
  expect(Object.values(filesIn(folder))).toEqual(['whole']);
});

test('maxSize, and not maxBodySize, bounds a file once it is decompressed', async ({ site, folder }) => {
  const shop = await site({
    '/': links('/fits', '/stated', '/packed'),
    '/fits': answer(200, PDF, 'x'.repeat(1000)),
    '/stated': answer(200, { ...PDF, 'content-length': '1001' }, 'x'.repeat(1001)),
    '/packed': answer(200, { ...PDF, 'content-encoding': 'gzip' }, gzipSync('x'.repeat(500_000))),
  });
  const { files, stats } = await crawl(
    shop,
    folder,
    { client: new HttpClient({ maxBodySize: 200 }) },
    { maxSize: 1000 },
  );
  expect(files).toMatchObject([{ size: 1000 }]);
  expect(stats.pipelineErrors).toBe(2);
});

test("a server's name for a file stays a name", async ({ site, folder }) => {
  const named = (disposition) => answer(200, { ...PDF, 'content-disposition': `attachment; ${disposition}` }, 'x');
  const shop = await site({
    '/': links('/1', '/2', '/3', '/4'),
    '/1': named('filename="../../up.pdf"'),
    '/2': named(`filename="e.pdf"; filename*=UTF-8''..%5C%C3%A9.pdf`),
    '/3': named('filename=.bashrc'),
    '/4': named('filename="up.pdf"'),
  });
  const { files } = await crawl(shop, folder);
  expect(files.map(({ path }) => path.replace(/-\w{12}/, ''))).toEqual(['up.pdf', 'é.pdf', '_bashrc.pdf', 'up.pdf']);
  expect(Object.keys(filesIn(folder))).toHaveLength(4);
});

test('files take their turns as pages do', async ({ site, folder }) => {
  const shop = await site({ '/': links('/1', '/2'), '/1': answer(200, PDF), '/2': answer(200, PDF) });
  const startedAt = Date.now();
  await crawl(shop, folder, { requestDelay: 100 });
  expect(shop.requests.at(-1).at - startedAt).toBeGreaterThanOrEqual(200);
});

test('resolves a relative URL as its page does, and reads a name in UTF-8', async ({ site, folder }) => {
  const named = { ...PDF, 'content-disposition': Buffer.from('attachment; filename="März.pdf"').toString('latin1') };
  const shop = await site({
    '/': redirect('/new/list'),
    '/new/list': `<base href="files/">${links('a.pdf')}`,
    '/new/files/a.pdf': answer(200, named, 'A'),
  });

  const { files } = await crawl(shop, folder);

  expect(files).toMatchObject([{ url: `${shop.origin}/new/files/a.pdf`, path: expect.stringMatching(/^März-/) }]);
});

test('a login page never takes the place of a file', async ({ site, folder }) => {
  const shop = await site({
    '/': links('/invoice', '/page'),
    '/invoice': inTurn(answer(200, PDF, 'paid'), redirect('/login')),
    '/login': '<html>Log in',
    '/page': '<html>Terms',
  });
  await crawl(shop, folder);

  const { stats } = await crawl(shop, folder);

  expect(stats).toMatchObject({ outcome: 'partial', pipelineErrors: 1 });
  expect(Object.values(filesIn(folder))).toEqual(['paid', '<html>Terms']);
});

test('names a file after its type, and reads a name that is encoded as in a mail', async ({ site, folder }) => {
  const library = await site({
    '/': links('/get.php?id=3', '/get.php?id=4', '/menu'),
    '/get.php?id=4': answer(200, { 'content-type': 'application/octet-stream' }, 'picture'),
    '/get.php?id=3': answer(200, { 'content-type': 'image/png' }, 'picture'),
    '/menu': answer(200, { ...PDF, 'content-disposition': 'attachment; filename="=?utf-8?B?TWVuw7wucGRm?="' }, 'menu'),
  });
  const { files } = await crawl(library, folder);
  expect(files.map(({ path }) => path.replace(/-\w+/, ''))).toEqual(['get.png', 'get', 'Menü.pdf']);
});
