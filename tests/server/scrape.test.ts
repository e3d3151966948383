import { docx, lockedPdf, pdf } from '../extract/documents/samples.js';
import { expect, linksTo, rendered, test } from './support.js';

const STORY = '<p>A kettle boils water, and this paragraph says so at some length, as an article would.</p>'.repeat(4);
const ARTICLE = `<!doctype html><html lang="en"><title>Kettles | Shop</title><meta name="description" content="On kettles">
  <nav><a href="/">Home</a> <a href="/about">About us</a> <a href="mailto:a@shop.test">Mail</a></nav><article></article>
  <footer>Copyright of the shop</footer>
  <script>document.querySelector('article').innerHTML = '<h1>Kettles</h1>${STORY}<p class="note">A side note.</p>'</script>`;

test('gives the main content of a rendered page by default, and each other format on request', async ({
  server,
  serveSite,
}) => {
  const { url } = await serveSite({ '/old': { status: 302, headers: { location: '/kettles' } }, '/kettles': ARTICLE });

  const page = await server.sdk.scrape(`${url}/old`);
  expect(Object.keys(page)).toEqual(['markdown', 'metadata']);
  expect(page.markdown).toContain('A kettle boils water');
  expect(page.markdown).not.toMatch(/About us|Copyright/);
  expect(page.metadata).toMatchObject({
    title: 'Kettles | Shop',
    description: 'On kettles',
    sourceURL: `${url}/old`,
    url: `${url}/kettles`,
    statusCode: 200,
  });

  const formats = ['markdown', { type: 'html' }, 'rawHtml', 'links'];
  const whole = await server.sdk.scrape(`${url}/kettles`, { formats, onlyMainContent: false, excludeTags: ['.note'] });
  expect(whole.markdown).toMatch(/About us[\s\S]*# Kettles[\s\S]*Copyright/);
  expect(whole.html).toContain(`<a href="${url}/about">About us</a>`);
  expect(whole.markdown + whole.html).not.toMatch(/side note|<script/);
  expect(whole.rawHtml).toMatch(/<article><h1>[\s\S]*<script>/);
  expect(whole.links).toEqual([`${url}/`, `${url}/about`]);

  const chosen = await server.sdk.scrape(`${url}/kettles`, { includeTags: ['h1', 'footer'] });
  expect(chosen.markdown).toBe('# Kettles\n\nCopyright of the shop');
});

test('runs actions in order, with the headers given', async ({ server, serveSite }) => {
  const site = await serveSite({
    '/': `<input id="q"><main></main><div style="height: 5000px"></div><script>
      const say = (html) => document.querySelector('main').insertAdjacentHTML('beforeend', html);
      q.onkeydown = async ({ key }) => key === 'Enter' && say('<p id="found">' + q.value + await (await fetch('/api')).text());
      addEventListener('scroll', () => say('<p>scrolled'), { once: true });
    </script>`,
    '/api': ' found',
  });
  const actions = [
    { type: 'click', selector: '#q' },
    { type: 'write', text: 'kettle' },
    { type: 'press', key: 'Enter' },
    { type: 'wait', selector: '#found' },
    { type: 'scroll', direction: 'down' },
    { type: 'wait', milliseconds: 50 },
  ];

  const page = await server.sdk.scrape(site.url, {
    actions,
    waitFor: 10,
    includeTags: ['main'],
    headers: { 'X-Shop': 'de' },
  });

  expect(page.markdown).toBe('kettle found\n\nscrolled');
  expect(site.requests[0].headers['x-shop']).toBe('de');
});

test("takes screenshots, with the page's images", async ({ server, serveSite }) => {
  const site = await serveSite({
    '/': '<img src="/dot.svg">',
    '/dot.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
  });

  const page = await server.sdk.scrape(site.url, {
    formats: [{ type: 'screenshot', viewport: { width: 400, height: 300 } }],
    actions: [{ type: 'screenshot', quality: 50 }],
  });

  const png = Buffer.from(page.screenshot.replace('data:image/png;base64,', ''), 'base64');
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([400, 300]);
  expect(page.actions.screenshots).toEqual([expect.stringMatching(/^data:image\/jpeg;base64,/)]);
  expect(site.requests.map(({ path }) => path)).toContain('/dot.svg');
});

test('gives a product with a variant, even where the page declares none', async ({ server, serveSite }) => {
  const offer = (price, stock) => ({
    '@type': 'Offer',
    price,
    priceCurrency: 'EUR',
    availability: `https://schema.org/${stock}`,
  });
  const page = (product) =>
    `<h1>Kettle</h1><script type="application/ld+json">${JSON.stringify({ name: 'Kettle', brand: 'Acme', ...product })}</script>`;
  const hasVariant = [
    { '@type': 'Product', name: 'Kettle, red', sku: 'R', offers: offer(20, 'InStock') },
    { '@type': 'Product', name: 'Kettle, blue', sku: 'B', offers: offer(22, 'OutOfStock') },
  ];
  const { url } = await serveSite({
    '/one': page({ '@type': 'Product', sku: 'K', offers: offer(19.5, 'InStock') }),
    '/two': page({ '@type': 'ProductGroup', hasVariant }),
  });
  const productAt = async (path) => (await server.sdk.scrape(url + path, { formats: ['product'] })).product;

  expect(await productAt('/one')).toMatchObject({
    title: 'Kettle',
    url: `${url}/one`,
    brand: 'Acme',
    variants: [{ sku: 'K', price: { amount: 19.5, currency: 'EUR' }, availability: { inStock: true } }],
  });
  expect((await productAt('/two')).variants).toMatchObject([
    { sku: 'R', price: { amount: 20 }, availability: { inStock: true } },
    { sku: 'B', price: { amount: 22 }, availability: { inStock: false } },
  ]);
});

test("tracks changes for each URL and tag, and shows no caller another's page", async ({ server, serveSite }) => {
  const site = await serveSite({ '/': rendered('Price', '<p>It costs 20.</p>') });
  const track = async (tag?: string, headers = {}) =>
    (
      await server.sdk.scrape(site.url, {
        headers,
        formats: ['markdown', { type: 'changeTracking', modes: ['git-diff'], tag }],
      })
    ).changeTracking;

  expect(await track()).toEqual({ changeStatus: 'new', previousScrapeAt: null });
  expect(await track()).toEqual({ changeStatus: 'same', previousScrapeAt: expect.stringMatching(/^\d{4}-.*Z$/) });
  site.routes['/'] = rendered('Price', '<p>It costs 18.</p>');
  expect(await track()).toMatchObject({
    changeStatus: 'changed',
    diff: { text: expect.stringContaining('-It costs 20.\n+It costs 18.') },
  });
  expect((await track('weekly')).changeStatus).toBe('new');
  expect((await track(undefined, { cookie: 'user=other' })).changeStatus).toBe('new');
  const loggedIn = await server.sdk.scrape(site.url.replace('//', '//user:hunter2@'), { formats: ['changeTracking'] });
  expect(loggedIn.changeTracking.changeStatus).toBe('new');
  expect(JSON.stringify(loggedIn)).not.toContain('hunter2');
});

test("a site's own error is a result, and no answer is an error, after two more tries", async ({
  server,
  serveSite,
}) => {
  let failures = 2;
  const site = await serveSite({
    '/missing': { status: 404, body: '<h1>No such kettle</h1>' },
    '/flaky': (_request, response) =>
      response.writeHead(failures-- > 0 ? 503 : 200, { 'content-type': 'text/html' }).end('<p>Back</p>'),
    '/reset': (request) => request.socket.destroy(),
    '/hang': () => {},
    '/data.json': '{"price":20}',
  });
  const scrape = (path, options?) => server.sdk.scrape(site.url + path, options);

  expect(await scrape('/missing')).toMatchObject({ markdown: '# No such kettle', metadata: { statusCode: 404 } });
  expect(await scrape('/flaky')).toMatchObject({ markdown: 'Back', metadata: { statusCode: 200 } });
  expect((await scrape('/data.json')).markdown).toBe('{"price":20}');
  await expect(scrape('/reset')).rejects.toMatchObject({ status: 500, code: 'SCRAPE_FAILED' });
  await expect(scrape('/hang', { timeout: 500 })).rejects.toMatchObject({ status: 408, code: 'SCRAPE_TIMEOUT' });
});

test('scrapes, batches and crawls share no cookies or storage', async ({ server, serveSite }) => {
  const site = await serveSite({
    '/': (request, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html', 'set-cookie': 'seen=1' })
        .end(
          `<main>cookie ${request.headers.cookie}</main><script>document.querySelector('main').append(', stored ' + localStorage.seen); localStorage.seen = 1</script>`,
        ),
  });

  const pages = [
    await server.sdk.scrape(site.url),
    ...(await server.sdk.crawl(site.url, { sitemap: 'skip', pollInterval: 1 })).data,
    ...(await server.sdk.crawl(`${site.url}/?other`, { sitemap: 'skip', pollInterval: 1 })).data,
    ...(await server.sdk.batchScrape([site.url, `${site.url}/?2`], { maxConcurrency: 1, pollInterval: 1 })).data,
    await server.sdk.scrape(site.url),
  ];

  expect(pages.map(({ markdown }) => markdown)).toEqual(Array(6).fill('cookie undefined, stored undefined'));

  // A file is fetched without the browser.
  site.routes['/terms.csv'] = { headers: { 'content-type': 'text/csv', 'set-cookie': 'seen=1' }, body: 'a,b' };
  for (const path of ['/terms.csv', '/terms.csv', '/']) await server.sdk.scrape(site.url + path);
  expect(site.requests.filter(({ headers }) => headers.cookie)).toEqual([]);
});

test('refuses by name what it lacks, and takes what SDKs send by themselves', async ({ server, serveSite }) => {
  const site = await serveSite({ '/': '<p>Text</p>' });
  const { url } = site;
  const refusals: [string, unknown, string][] = [
    ['scrape', { url, formats: [{ type: 'json', prompt: 'the price' }] }, 'The format "json" is not supported'],
    ['scrape', { url, formats: ['summary'] }, '"summary"'],
    ['scrape', { url, formats: [{ type: 'changeTracking', modes: ['json'] }] }, '"json"'],
    ['scrape', { url, actions: [{ type: 'executeJavascript', script: '1' }] }, '"executeJavascript"'],
    ['scrape', { url, mobile: true }, '"mobile"'],
    ['scrape', { url, location: { country: 'DE' } }, '"location"'],
    ['scrape', { url, includeTags: ['p['] }, '"includeTags[0]"'],
    ['scrape', { url, headers: { 'x-a': 'one\r\nx-b: two' } }, 'headers'],
    ['scrape', { url, headers: { 'If-None-Match': '"1"' } }, 'If-None-Match'],
    ['scrape', { url: import.meta.url }, '"url"'],
    ['scrape', {}, '"url"'],
    ['scrape', { url: '/kettle' }, '"url"'],
    ['scrape', '{"url":', 'not JSON'],
    ['crawl', { url, webhook: url }, '"webhook"'],
    ['crawl', { url, scrapeOptions: { proxy: 'stealth' } }, '"scrapeOptions.proxy"'],
    ['crawl', { url, includePaths: ['('] }, '"includePaths[0]"'],
    ['crawl', { url, includePaths: ['[a-z]{900}'] }, 'limit of 600'],
    ['batch/scrape', { urls: [url, 'ftp://127.0.0.1/'] }, 'ftp://'],
    ['batch/scrape', { urls: Array(10_001).fill(url) }, '10000'],
    ['search', { query: 'kettles' }, '/v2/search'],
  ];
  for (const [path, body, named] of refusals) {
    expect(await server.call('POST', `/v2/${path}`, body), named).toMatchObject({
      status: 400,
      body: { success: false, code: 'BAD_REQUEST', error: expect.stringContaining(named) },
    });
  }
  expect((await server.call('POST', '/v2/scrape', { url, origin: 'x'.repeat(3e6) })).status).toBe(413);
  expect(site.requests).toEqual([]);

  const sent = {
    maxAge: 1,
    storeInCache: true,
    fastMode: false,
    blockAds: true,
    removeBase64Images: true,
    mobile: false,
  };
  const page = await server.sdk.scrape(url, { ...sent, skipTlsVerification: true, integration: 'x', headers: null });
  expect(page.markdown).toBe('Text');
});

test('documents become Markdown, in a scrape and in a crawl', async ({ server, serveSite }) => {
  const site = await serveSite({
    '/': linksTo('/terms.pdf', '/download', '/locked.pdf'),
    '/terms.pdf': pdf([['Returns are free for thirty days.']]),
    '/download': { headers: { 'content-type': 'application/octet-stream' }, body: docx('Manual', 'Fill the kettle.') },
    '/locked.pdf': lockedPdf,
  });

  expect((await server.sdk.scrape(`${site.url}/terms.pdf`)).markdown).toContain('Returns are free');
  await expect(server.sdk.scrape(`${site.url}/locked.pdf`)).rejects.toMatchObject({
    status: 500,
    message: expect.stringContaining('locked'),
  });

  const job = await server.sdk.crawl(`${site.url}/`, { sitemap: 'skip', pollInterval: 1 });
  expect(job.completed).toBe(3);
  expect(job.data.find(({ metadata }) => metadata.title === 'Manual').markdown).toBe('# Manual\n\nFill the kettle.');
  expect((await server.sdk.getCrawlErrors(job.id)).errors).toMatchObject([{ url: `${site.url}/locked.pdf` }]);
});

test("gives a frame's text with the page's, unless the frame is hidden", async ({ server, serveSite }) => {
  const { url } = await serveSite({
    '/': '<h1>Kettles</h1><iframe src="/story"></iframe><iframe src="/consent" style="display: none"></iframe>',
    '/story': STORY,
    '/consent': '<p>We and our many partners would like to know all about you, and this says so at length.</p>',
  });
  for (const onlyMainContent of [true, false]) {
    const { markdown } = await server.sdk.scrape(url, { onlyMainContent });
    expect(markdown).toContain('A kettle boils water');
    expect(markdown).not.toContain('partners');
  }
});
