import { expect, held, pathsOf, rendered, serve, test } from './support.js';

test('with a token, all but /health needs it', async ({ project }) => {
  project.env.REPRISE_TOKEN = 'secret';
  const server = await serve(project);
  const statusWith = async (authorization: string) =>
    (await server.call('GET', '/openapi.json', undefined, { headers: { authorization, host: 'crawler.test' } })).status;

  expect((await server.call('GET', '/health')).status).toBe(200);
  expect(await server.call('POST', '/v2/scrape', {})).toMatchObject({
    status: 401,
    body: { success: false, code: 'UNAUTHORIZED' },
  });
  expect([await statusWith('Bearer wrong'), await statusWith('secret'), await statusWith('Bearer secret')]).toEqual([
    401, 401, 200,
  ]);
  await expect(server.sdk.getCrawlStatus('unknown')).rejects.toMatchObject({ status: 404 });
});

test('without a token, it serves only its own machine, and no web page', async ({ project, server }) => {
  const statusWith = async (headers) => (await server.call('GET', '/openapi.json', undefined, { headers })).status;

  expect(await statusWith({ origin: 'http://site.test' })).toBe(403);
  expect(await statusWith({ origin: 'null' })).toBe(403);
  expect(await statusWith({ host: 'rebound.test' })).toBe(403);
  expect(await statusWith({ host: 'localhost:3002', origin: 'http://localhost:3002' })).toBe(200);
  expect(await project.reprise('serve', '--host', 'crawler.test')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--token'),
  });
});

test('describes its endpoints in OpenAPI', async ({ server }) => {
  const { paths } = (await server.call('GET', '/openapi.json')).body;

  expect(Object.keys(paths['/v2/crawl/{id}'])).toEqual(['get', 'delete']);
  const { required, properties } = paths['/v2/scrape'].post.requestBody.content['application/json'].schema;
  expect(required).toEqual(['url']);
  expect(properties.formats.items.anyOf[0].enum).toEqual([
    'markdown',
    'html',
    'rawHtml',
    'links',
    'product',
    'screenshot',
    'changeTracking',
  ]);
});

test('reaches no private address: not when asked, nor by a redirect, a frame, a script or a sitemap', async ({
  project,
  serveSite,
  startProxy,
}) => {
  const inner = await serveSite({ '/': '<p>Internal</p>' });
  const site = await serveSite({
    '/': `<p>Public</p><iframe src="${inner.url}"></iframe><script>fetch('${inner.url}').catch(() => {})</script>`,
    '/redirect': { status: 302, headers: { location: inner.url } },
    '/robots.txt': `Sitemap: ${inner.url}/sitemap.xml`,
  });
  // The proxy takes names under .test to loopback, so that this site stands for a public one.
  const publicUrl = site.url.replace('127.0.0.1', 'public.test');
  project.env = { ...project.env, http_proxy: (await startProxy()).url, no_proxy: '', NO_PROXY: '' };
  const { sdk } = await serve(project);
  const refused = { status: 403, code: 'ADDRESS_REFUSED', message: expect.stringContaining('--allow-private') };

  for (const url of [
    inner.url,
    inner.url.replace('127.0.0.1', 'localhost'),
    `${inner.url}/a.pdf`,
    `${publicUrl}/redirect`,
  ])
    await expect(sdk.scrape(url), url).rejects.toMatchObject(refused);
  await expect(sdk.map(inner.url)).rejects.toMatchObject(refused);
  expect((await sdk.scrape(publicUrl, { onlyMainContent: false })).markdown).toBe('Public');
  const [crawled, privateCrawl, batch] = await Promise.all([
    sdk.crawl(`${publicUrl}/`, { pollInterval: 1 }),
    sdk.crawl(inner.url, { pollInterval: 1 }),
    sdk.batchScrape([inner.url, `${publicUrl}/`, `${publicUrl}/redirect`], { pollInterval: 1 }),
  ]);

  expect([pathsOf(crawled.data), privateCrawl.status, pathsOf(batch.data)]).toEqual([['/'], 'failed', ['/']]);
  expect((await sdk.getBatchScrapeErrors(batch.id)).errors).toMatchObject(Array(2).fill({ error: refused.message }));
  const redirected = await sdk.batchScrape([`${publicUrl}/redirect`], { pollInterval: 1 });
  expect((await sdk.getBatchScrapeErrors(redirected.id)).errors).toMatchObject([{ error: refused.message }]);
  expect(inner.requests).toEqual([]);
});

test('does not reach its own port, even with --allow-private', async ({ server, serveSite }) => {
  const site = await serveSite({ '/': { status: 302, headers: { location: `${server.url}/health` } } });

  for (const url of [`${server.url}/health`, site.url])
    await expect(server.sdk.scrape(url)).rejects.toMatchObject({ status: 403 });
});

test('queues what it cannot render, refuses more, frees the tab of a caller who hangs up, and finishes on SIGTERM', async ({
  project,
  serveSite,
}) => {
  const [first, rest] = [held(), held(rendered('Late'))];
  const site = await serveSite({ '/first': first.route, '/rest': rest.route });
  const server = await serve(project, '--allow-private', '--concurrency', '1');
  const scrape = (path: string, signal?: AbortSignal) =>
    server.call('POST', '/v2/scrape', { url: site.url + path }, { signal });
  const caller = new AbortController();
  const abandoned = scrape('/first', caller.signal).catch(() => 'hung up');
  await first.untilWaiting(1);

  const calls = Array.from({ length: 5 }, () => scrape('/rest'));
  expect(await Promise.race(calls)).toMatchObject({
    status: 429,
    headers: { 'retry-after': '5' },
    body: { success: false },
  });
  caller.abort();
  expect(await abandoned).toBe('hung up');
  await first.untilWaiting(0);
  await rest.untilWaiting(1);

  server.child.kill('SIGTERM');
  await expect
    .poll(() =>
      server.call('GET', '/health').then(
        ({ status }) => status,
        () => 'down',
      ),
    )
    .not.toBe(200);
  rest.letGo();
  expect((await Promise.all(calls)).map(({ status }) => status).sort()).toEqual([200, 200, 200, 200, 429]);
  expect(await server.ended).toMatchObject({ status: 0, stderr: '' });
  await expect.poll(() => project.processes()).toEqual([]);
});
