import { readdirSync } from 'node:fs';
import { expect, held, linksTo, pathsOf, rendered, rendersOf, type Server, serve, sitemapOf, test } from './support.js';

/** The SDK itself asks once a second at most. */
async function ended({ sdk }: Server, { id }: { id: string }) {
  await expect
    .poll(async () => (await sdk.getCrawlStatus(id)).status, { timeout: 80_000, intervals: [100] })
    .not.toBe('scraping');
  return sdk.getCrawlStatus(id);
}

const crawl = async (server: Server, url: string, options = {}) =>
  ended(server, await server.sdk.startCrawl(url, options));

test('a second crawl gives every page, and renders only the edited one', async ({ server, serveSite }) => {
  const site = await serveSite({
    '/': rendered('Home', linksTo('/a', '/b', '/a#top')),
    '/a': rendered('A'),
    '/b': rendered('B', '<p>Before.</p>'),
  });
  const options = { scrapeOptions: { formats: ['markdown', { type: 'changeTracking', modes: ['git-diff'] }] } };
  const first = await server.sdk.crawl(`${site.url}/`, { ...options, pollInterval: 1 });
  expect(first).toMatchObject({ status: 'completed', completed: 3, total: 3 });
  expect(rendersOf(site)).toEqual(['/', '/a', '/b']);

  site.routes['/b'] = rendered('B', '<p>After.</p>');
  site.requests.length = 0;
  const { data } = await crawl(server, `${site.url}/`, options);

  expect(rendersOf(site)).toEqual(['/b']);
  expect(data.map((page) => [page.metadata.title, page.changeTracking.changeStatus]).sort()).toEqual([
    ['A', 'same'],
    ['B', 'changed'],
    ['Home', 'same'],
  ]);
  expect(data.find((page) => page.metadata.title === 'B').markdown).toBe('# B\n\nAfter.');
});

test('keeps to the scope that the options give', async ({ server, serveSite }) => {
  const other = await serveSite({ '/docs/': rendered('Other') });
  const site = await serveSite({
    '/docs': { status: 301, headers: { location: '/docs/' } },
    '/docs/': rendered('Docs', linksTo('a', 'a?ref=nav', '/docs-old', `${other.url}/docs/`, 'logo.png')),
    '/docs/a': rendered('A', linksTo('deep')),
    '/docs/deep': rendered('Deep'),
    '/docs/orphan': rendered('Orphan'),
    '/docs-old': rendered('Old'),
    '/moved': { status: 301, headers: { location: '/docs/' } },
  });
  site.routes['/robots.txt'] = `Sitemap: ${site.url}/map.xml`;
  site.routes['/map.xml'] = sitemapOf([`${site.url}/docs/`, `${site.url}/docs/orphan`, `${site.url}/docs-old`]);
  const titles = async (options, start = '/docs') =>
    (await crawl(server, site.url + start, options)).data
      .map((page) => page.metadata.title)
      .sort()
      .join(' ');
  const links = { sitemap: 'skip', ignoreQueryParameters: true };

  expect(await titles({})).toBe('A A Deep Docs Orphan');
  expect(await titles({ sitemap: 'only' })).toBe('Docs Orphan');
  expect(await titles({ ...links, crawlEntireDomain: true, maxDiscoveryDepth: 1 })).toBe('A Docs Old');
  expect(await titles({ ...links, crawlEntireDomain: true, includePaths: ['^/docs/'], excludePaths: ['deep$'] })).toBe(
    'A Docs',
  );
  expect(await titles({ ...links, limit: 2 })).toBe('A Docs');
  expect(await titles(links, '/moved')).toBe('A Deep Docs');
  expect(other.requests).toEqual([]);
});

test('a crawl waits for its delay between pages', async ({ server, serveSite }) => {
  const site = await serveSite({ '/': linksTo('/a'), '/a': '<p>A</p>' });
  const { id } = await server.sdk.startCrawl(site.url, { delay: 60, sitemap: 'skip' });
  await expect.poll(async () => (await server.sdk.getCrawlStatus(id)).completed, { timeout: 30_000 }).toBe(1);
  await server.sdk.scrape(`${site.url}/?meanwhile`);

  expect(site.requests.map(({ path }) => path)).not.toContain('/a');
  expect(await server.sdk.cancelCrawl(id)).toBe(true);
});

test('a regular expression that would backtrack for ever holds nothing up', async ({ server, serveSite }) => {
  const path = `/${'a'.repeat(60)}!`;
  const site = await serveSite({ '/': linksTo(path), [path]: '<p>Found</p>' });

  const { data } = await crawl(server, `${site.url}/`, { sitemap: 'skip', excludePaths: ['^/(a+)+$'] });

  expect(pathsOf(data)).toEqual(['/', path]);
});

test('a batch gives results, errors and what robots.txt forbids, each once', async ({ server, serveSite }) => {
  const site = await serveSite({
    '/robots.txt': 'User-agent: *\nDisallow: /secret',
    '/a': rendered('A', linksTo('/b')),
    '/missing': { status: 404, body: '<p>Gone</p>' },
    '/reset': (request) => request.socket.destroy(),
  });
  const urls = ['/a', '/a', '/missing', '/reset', '/secret'].map((path) => site.url + path);

  const job = await server.sdk.batchScrape(urls, { options: { formats: ['links'] }, pollInterval: 1 });

  expect(job).toMatchObject({ status: 'completed', completed: 2, total: 4 });
  expect(job.data.map(({ metadata, links }) => [metadata.statusCode, links]).sort()).toEqual([
    [200, [`${site.url}/b`]],
    [404, []],
  ]);
  expect(await server.sdk.getBatchScrapeErrors(job.id)).toMatchObject({
    errors: [{ id: expect.any(String), url: `${site.url}/reset`, error: expect.any(String) }],
    robotsBlocked: [`${site.url}/secret`],
  });
  expect((await server.call('DELETE', `/v2/batch/scrape/${job.id}`)).status).toBe(409);
  await expect(server.sdk.getCrawlStatus(job.id)).rejects.toMatchObject({ status: 404 });
  expect((await crawl(server, `${site.url}/reset`, { sitemap: 'skip' })).status).toBe('failed');
});

test('a batch gives a result for each spelling of a URL', async ({ server, serveSite }) => {
  const site = await serveSite({ '/': rendered('Home') });
  const paths = ['', '/', '/#part', '/?a=1&b=2', '/?b=2&a=1'];
  const urls = paths.map((path) => site.url + path);

  expect(pathsOf((await server.sdk.batchScrape(urls, { pollInterval: 1 })).data)).toEqual(paths);
});

test("a server removes the temporary folder of one that was killed, and leaves a running one's", async ({
  project,
}) => {
  const folders = () => readdirSync(project.temp).filter((name) => name.startsWith('reprise-server-'));
  await serve(project);
  const [kept] = folders();
  const killed = await serve(project);
  const left = folders().find((name) => name !== kept);
  killed.child.kill('SIGKILL');
  await killed.ended;
  await serve(project);

  expect([kept, left].map((name) => folders().includes(name))).toEqual([true, false]);
  expect(folders()).toHaveLength(2);
});

test('results come in a stable order, at most 10 MB a reply', async ({ server, serveSite }) => {
  const sizes = { '/1.txt': 4e6, '/2.txt': 4e6, '/3.txt': 4e6, '/huge.txt': 11e6 };
  const site = await serveSite(
    Object.fromEntries(Object.entries(sizes).map(([path, size]) => [path, 'x'.repeat(size)])),
  );
  const job = await server.sdk.batchScrape(
    Object.keys(sizes).map((path) => site.url + path),
    { pollInterval: 1 },
  );

  const first = await server.call('GET', `/v2/batch/scrape/${job.id}`);
  const second = await server.call('GET', first.body.next);

  expect(first.bytes).toBeLessThan(10e6);
  expect(second.body).not.toHaveProperty('next');
  expect(pathsOf(job.data)).toEqual(['/1.txt', '/2.txt', '/3.txt']);
  expect([...first.body.data, ...second.body.data].map(({ metadata }) => metadata)).toEqual(
    job.data.map(({ metadata }) => metadata),
  );
  expect((await server.sdk.getBatchScrapeErrors(job.id)).errors).toMatchObject([
    { url: `${site.url}/huge.txt`, code: 'too-large' },
  ]);
});

test('a cancelled crawl asks for no further page, and the same crawl then starts afresh', async ({
  server,
  serveSite,
}) => {
  const slow = held(rendered('Slow', linksTo('/last')));
  const site = await serveSite({
    '/': rendered('Home', linksTo('/slow')),
    '/slow': slow.route,
    '/last': rendered('Last'),
  });
  const { id } = await server.sdk.startCrawl(`${site.url}/`);
  await slow.untilWaiting(1);

  expect(await server.sdk.cancelCrawl(id)).toBe(true);
  await slow.untilWaiting(0);
  expect(await server.sdk.getCrawlStatus(id)).toMatchObject({ status: 'cancelled', completed: 1 });
  expect(await server.sdk.cancelCrawl(id)).toBe(false);

  slow.letGo();
  const twice = await Promise.all([crawl(server, `${site.url}/`), crawl(server, `${site.url}/`)]);
  for (const { data } of twice) expect(pathsOf(data)).toEqual(['/', '/last', '/slow']);
});

test('jobs outlive kill -9 under the same id, with each page once', async ({ project, serveSite }) => {
  const slow = held(rendered('Slow', linksTo('/last')));
  const routes = { '/a': rendered('A'), '/b': rendered('B'), '/slow': slow.route, '/last': rendered('Last') };
  const site = await serveSite({ '/': rendered('Home', linksTo('/a', '/slow')), ...routes });
  const flags = ['--allow-private', '--state', 'state'];
  const killed = await serve(project, ...flags);
  const job = await killed.sdk.startCrawl(`${site.url}/`, { maxConcurrency: 1, sitemap: 'skip' });
  const batch = await killed.sdk.startBatchScrape([`${site.url}/b`, `${site.url}/slow`], { maxConcurrency: 1 });
  await slow.untilWaiting(2);
  expect(await project.reprise('serve', '--port', '0', ...flags)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('another server is using it'),
  });
  killed.child.kill('SIGKILL');
  await slow.untilWaiting(0);

  slow.letGo();
  const restarted = await serve(project, ...flags);

  const { status, data } = await ended(restarted, job);
  expect([status, ...data.map(({ metadata }) => metadata.title)]).toEqual(['completed', 'Home', 'A', 'Slow', 'Last']);
  await expect
    .poll(() => restarted.sdk.getBatchScrapeStatus(batch.id), { timeout: 60_000 })
    .toMatchObject({ status: 'completed', completed: 2 });
  expect(rendersOf(site)).toEqual(['/', '/a', '/b', '/last', '/slow', '/slow']);
});
