import { expect } from '@playwright/test';
import { answer, inTurn, redirect } from '../../http/site.js';
import { jsonLines, type Project, tagged, test } from '../project.js';

const links = (...hrefs: string[]) => hrefs.map((href) => `<a href="${href}">x</a>`).join('');
const xml = (body: string) => answer(200, { 'content-type': 'application/xml' }, `<?xml version="1.0"?>${body}`);

async function crawl(project: Project, ...args: string[]) {
  const { status, stdout, stderr } = await project.reprise('crawl', '--no-browser', ...args);
  const items = jsonLines(stdout);
  return { status, items, stderr, paths: items.map(({ url }) => url?.replace(/^.*?:\d+/, '')).sort() };
}

test('follows no link that does something, and a nofollow one that only leads to a page', async ({ site, project }) => {
  const marked = [
    '/cart/add?id=5',
    '/?add_to_wishlist=5',
    '/logout',
    '/post/3/vote',
    '/p?action=delete',
    '/p?addToCompare=1',
  ];
  const pages = ['/list?page=2', '/how-to-add-salt'];
  const shop = await site({
    '/':
      links('/?add-to-cart=5', '/docs/cart/add', '/docs/print.html') +
      '<a href="/print.html" title="Print this book">x</a>' +
      links(...marked, ...pages).replaceAll('<a', '<a rel="noopener nofollow"'),
  });
  await crawl(project, shop.origin);
  expect(shop.paths().sort()).toEqual(['/', '/docs/cart/add', '/docs/print.html', '/robots.txt', ...pages].sort());
});

test('each row of a list stays on its own site, or the one that it has moved to', async ({ site, project }) => {
  const contact = (name: string) => `<address>${name}</address>`;
  const twelve = await site({ '/': links('/later'), '/later': links('/contact'), '/contact': contact('Twelve') });
  const eleven = await site({
    '/': links(`${twelve.origin}/contact`, '/partner', '/contact'),
    '/partner': redirect(`${twelve.origin}/contact`),
    '/contact': contact('Eleven'),
  });
  const moved = await site({ '/': links('/contact'), '/contact': contact('Thirteen') });
  const thirteen = await site({ '/': redirect(moved.origin, 301) });
  const directory = await site({
    '/a': links('/a/contact', '/b/contact'),
    '/b/': links('/b/later'),
    '/a/contact': contact('A'),
    '/b/contact': contact('B'),
  });
  const starts = [eleven.origin, twelve.origin, thirteen.origin, `${directory.origin}/a`, `${directory.origin}/b/`];
  project.write('firms.csv', `id,url\n${starts.map((url, index) => `${11 + index},${url}\n`).join('')}`);
  const { items } = await crawl(
    project,
    ...'--urls firms.csv --keep id --follow a --items address --field name=./text()'.split(' '),
  );
  expect(items.map(({ id, name }) => `${id} ${name}`).sort()).toEqual([
    '11 Eleven',
    '12 Twelve',
    '13 Thirteen',
    '14 A',
    '15 B',
  ]);
});

test('a sitemap or a feed as the start URL gives the pages that it lists', async ({ site, project }) => {
  const { origin, routes } = await site({ '/a': '<h1>A</h1>', '/b': '<h1>B</h1>' });
  const urlset = xml(`<urlset><url><loc>${origin}/a</loc></url><url><loc>${origin}/b</loc></url></urlset>`);
  Object.assign(routes, {
    '/sitemap.xml': urlset,
    '/pages.php': urlset,
    '/map': xml(`<sitemapindex><sitemap><loc>${origin}/pages.php</loc></sitemap></sitemapindex>`),
    '/feed': xml(`<rss><channel><item><link>${origin}/b</link></item></channel></rss>`),
  });
  expect((await crawl(project, `${origin}/sitemap.xml`, '--field', 'url=@url')).paths).toEqual(['/a', '/b']);
  expect((await crawl(project, `${origin}/map`)).paths).toEqual(['/a', '/b']);
  expect((await crawl(project, `${origin}/feed`)).paths).toEqual(['/b']);
  expect((await crawl(project, `${origin}/sitemap.xml`, '--field', 'all[]=loc::text')).items).toEqual([
    { all: [`${origin}/a`, `${origin}/b`] },
  ]);
});

for (const name of ['/sitemap.xml', '/map']) {
  test(`a sitemap that is cut off behind ${name} keeps the pages that it listed`, async ({ site, project }) => {
    const { origin, routes } = await site({ '/a': '<h1>A</h1>', '/b': '<h1>B</h1>' });
    const start = `<urlset><url><loc>${origin}/a</loc></url>`;
    routes[name] = xml(`<sitemapindex><sitemap><loc>${origin}/pages</loc></sitemap></sitemapindex>`);
    const flags = ['-o', 'pages.jsonl', '--strict', '--failures', 'failed.jsonl'];
    const statuses = [];
    for (const end of [`<url><loc>${origin}/b</loc></url></urlset>`, '<url><lo']) {
      routes['/pages'] = xml(start + end);
      statuses.push((await crawl(project, origin + name, ...flags)).status);
    }
    expect([statuses, jsonLines(project.read('pages.jsonl')).length]).toEqual([[0, 3], 2]);
    expect(jsonLines(project.read('failed.jsonl'))).toMatchObject([{ url: `${origin}/pages`, kind: 'sitemap' }]);
  });
}

for (const policy of [undefined, 'same-origin']) {
  test(`a sitemap that is not named like one hands on kept cells, on a re-crawl too: ${policy ?? 'no'} policy`, async ({
    site,
    project,
  }) => {
    const { origin, routes } = await site({ '/a': '<h1>A</h1>' });
    const sitemap = tagged(`<urlset><url><loc>${origin}/a</loc></url></urlset>`, 'application/xml');
    routes['/map'] = (response, request) =>
      sitemap(policy ? response.setHeader('referrer-policy', policy) : response, request);
    project.write('firms.csv', `id,url\n7,${origin}/map\n`);
    const flags = ['--urls', 'firms.csv', '--keep', 'id', '--field', 'name=h1::text', '-o', 'names.jsonl', '--strict'];
    for (const name of ['A', 'B', 'C']) {
      routes['/a'] = `<h1>${name}</h1>`;
      expect((await crawl(project, ...flags, '-s', 'conditionalRequests=true')).status).toBe(0);
      expect(jsonLines(project.read('names.jsonl'))).toEqual([{ id: '7', name }]);
    }
  });
}

test('an --include that nothing matches gets a warning', async ({ site, project }) => {
  const { origin } = await site({ '/': links('/guide/a'), '/guide/a': 'A' });
  const { stderr } = await crawl(project, origin, '--include', '/guide/*', '--include', '/gide/*');
  expect(jsonLines(stderr).filter(({ msg }) => msg.includes('--include'))).toMatchObject([
    { level: 40, msg: expect.stringContaining('"/gide/*"') },
  ]);
});

test('a page that fails is tried twice more', async ({ site, project }) => {
  const { origin } = await site({ '/': inTurn(answer(500), answer(500), 'Back') });
  expect((await crawl(project, origin, '-s', 'retryDelay=1')).items).toMatchObject([{ markdown: 'Back' }]);
});

const article = (text: string, canonical?: string) =>
  `${canonical ? `<link rel="canonical" href="${canonical}">` : ''}<main><h1>${text}</h1><p>All about ${text}.</p></main>`;

test('the addresses of one page give one item, under the canonical one', async ({ site, project }) => {
  const routes = {
    '/guide/?ref=nav': `${article('Guide', '/guide/')}<footer>${links('/only-here')}</footer>`,
    '/guide/index.html': article('Guide', '/guide/'),
    '/guide/': article('Guide', '/guide/'),
    '/api/index.html': article('API'),
    '/api/': article('API'),
    '/news?utm=1': article('News', 'https://live.example/news'),
    '/news': article('News', 'https://live.example/news'),
    '/ping': article('Twin', '/pong'),
    '/pong': article('Twin', '/ping'),
    // These differ from the page that they name, or it cannot be read.
    '/list?page=2': article('Page 2', '/'),
    '/app/index.html': article('App'),
    '/private?copy': article('Private', '/private'),
  };
  const { origin, paths: asked } = await site({
    ...routes,
    '/': article('Home', '/') + links(...Object.keys(routes)),
    '/only-here': article('Only here', '/'),
    '/private': article('Private'),
    '/robots.txt': 'User-agent: *\nDisallow: /private$',
  });
  const pages = [
    '/',
    '/api/',
    '/app/index.html',
    '/guide/',
    '/list?page=2',
    '/news',
    '/only-here',
    '/ping',
    '/private?copy',
  ];
  expect((await crawl(project, origin)).paths).toEqual(pages);
  expect(asked()).not.toContain('/private');
  for (const limit of ['--depth=0', '--max-pages=1', '--include=/other'])
    expect((await crawl(project, `${origin}/guide/?ref=nav`, limit)).paths).toEqual(['/guide/']);
});

for (const [start, first, second] of [
  ['/shop', '/shop?page=1', '/shop?page=2'],
  ['/shop?sort=name', '/shop?page=1&sort=name', '/shop?page=2&sort=name'],
  ['/shop/', '/shop/page/1/', '/shop/page/2/'],
  ['/shop/', '/shop/page-1.html', '/shop/page-2.html'],
  ['/shop', '/shop?sort=new&page=0', '/shop?sort=new&page=1'],
  ['/shop', '/shop?start=0', '/shop?start=6'],
  ['/shop?page=1', '/shop', '/shop?page=2'],
]) {
  test(`a pager's link to ${first} does not repeat the first page's rows`, async ({ site, project }) => {
    const page = (name: string) => `<h2>${name}</h2><nav>${links(first, second)}</nav>`;
    const { origin } = await site({ [start]: page('Kettle'), [first]: page('Kettle'), [second]: page('Mug') });
    const flags = ['--no-browser', '--follow', 'nav a', '--items', 'h2', '--field', 'name=::text'];
    const { stdout } = await project.reprise('crawl', origin + start, ...flags);
    expect(jsonLines(stdout)).toEqual([{ name: 'Kettle' }, { name: 'Mug' }]);
  });
}

test('a re-crawl reads a first page that the start page has ceased to repeat', async ({ site, project }) => {
  const page = (name: string) => tagged(`<h2>${name}</h2><nav>${links('/shop?page=1')}</nav>`);
  const { origin, routes } = await site({ '/shop': page('Kettle'), '/shop?page=1': page('Kettle') });
  const flags = ['--no-browser', '--follow', 'nav a', '--items', 'h2', '--field', 'name=::text', '-o', 'items.jsonl'];
  const names = async () => {
    await project.reprise('crawl', `${origin}/shop`, ...flags, '-s', 'conditionalRequests=true');
    return jsonLines(project.read('items.jsonl')).map(({ name }) => name);
  };
  expect(await names()).toEqual(['Kettle']);
  routes['/shop'] = page('Featured mug');
  expect((await names()).sort()).toEqual(['Featured mug', 'Kettle']);
});

test('a re-crawl in the browser skips copies too, and finds one that has become a page of its own', async ({
  site,
  project,
}) => {
  const guide = tagged(article('Guide', '/') + links('/?ref=nav', '/index.html'));
  const { origin, routes } = await site({ '/': guide, '/?ref=nav': guide, '/index.html': guide });
  const urls = async () => {
    const { stdout } = await project.reprise('crawl', `${origin}/index.html`, '-s', 'conditionalRequests=true');
    return jsonLines(stdout).map(({ url }) => url);
  };
  expect(await urls()).toEqual([`${origin}/`]);
  expect(await urls()).toEqual([]);
  routes['/?ref=nav'] = tagged(article('Menu', '/'));
  expect(await urls()).toEqual([`${origin}/?ref=nav`]);
});

test("the pages of a product's variants give each variant once", async ({ site, project }) => {
  const urls = ['/kettle?size=1', '/kettle?size=2'];
  const offers = urls.map((url, index) => ({ sku: `K${index}`, price: 9, url }));
  const page = `<script type="application/ld+json">${JSON.stringify({ '@type': 'Product', offers })}</script>${links(...urls)}`;
  const { origin } = await site({ '/kettle': page, [urls[0]]: page, [urls[1]]: page });
  expect((await crawl(project, `${origin}/kettle`, '--product', '--variants')).paths).toEqual(urls);
});

test('an edited list keeps its state, and another list in the same file does not', async ({ site, project }) => {
  const { origin } = await site({ '/a': tagged('A'), '/b': tagged('B'), '/c': tagged('C') });
  const readOf = async (...paths: string[]) => {
    project.write('list.txt', paths.map((path) => origin + path).join('\n'));
    return (await crawl(project, '--urls', 'list.txt', '-s', 'conditionalRequests=true')).paths;
  };
  await readOf('/a');
  expect(await readOf('/a', '/b')).toEqual(['/b']);
  expect((await project.reprise('changes', 'list.txt')).stdout).toContain(`${origin}/b`);
  await readOf('/c');
  expect((await project.reprise('changes', 'list.txt')).stdout).not.toContain(`${origin}/b`);
});

test('a start page is read once, whether its URL or a link redirects to it', async ({ site, project }) => {
  const { origin } = await site({
    '/guide': redirect('/guide/', 301),
    '/guide/': tagged(links('/guide/', '/home', '/a')),
    '/home': redirect('/guide/'),
    '/a': tagged(links('/guide/')),
  });
  const flags = ['-s', 'conditionalRequests=true', '-o', 'pages.jsonl', '--strict'];
  for (const _run of [1, 2]) {
    expect((await crawl(project, `${origin}/guide`, ...flags)).status).toBe(0);
    expect(
      jsonLines(project.read('pages.jsonl'))
        .map(({ url }) => url)
        .sort(),
    ).toEqual([`${origin}/a`, `${origin}/guide/`]);
  }
});

test('--max-pages-per-site limits each site, and a trial with it deletes nothing', async ({ site, project }) => {
  const pages = { '/': links('/a', '/b', '/c'), '/a': links('/'), '/b': 'B', '/c': 'C' };
  const origins = [(await site(pages)).origin, (await site(pages)).origin];
  const limited = await crawl(project, ...origins, '--max-pages-per-site', '2', '--strict');
  expect(limited).toMatchObject({ status: 3, paths: ['/', '/', '/a', '/a'] });
  await crawl(project, ...origins, '-o', 'pages.jsonl');
  await crawl(project, ...origins, '-o', 'pages.jsonl', '--max-pages-per-site', '2');
  expect(jsonLines(project.read('pages.jsonl'))).toHaveLength(8);
});

test('a site that answers every path is left within ten levels, with one warning', async ({ site, project }) => {
  const { origin } = await site(new Proxy({}, { get: () => links('docs/intro', 'docs/more') }));
  const { items, stderr } = await crawl(project, origin);
  expect(items).toHaveLength(9);
  expect(jsonLines(stderr).filter(({ msg }) => msg.includes('trap'))).toMatchObject([{ level: 40 }]);
});

test('a --follow that has stopped matching fails the run', async ({ site, project }) => {
  const list = (first: number) => [0, 1, 2, 3].map((n) => `<li>${first + n}</li>`).join('');
  const { origin, routes } = await site({ '/': `${list(0)}<a class="next" href="/2">x</a>`, '/2': list(4) });
  const run = () => crawl(project, origin, ...'--follow a.next --items li --field n=./text() -o n.csv'.split(' '));
  await run();
  routes['/'] = `${list(0)}<a class="more" href="/2">x</a>`;
  expect(await run()).toMatchObject({ status: 1, stderr: expect.stringContaining('now matches nowhere') });
});

test('so it does if the list has shrunk too, before its other pages are removed', async ({ site, project }) => {
  const list = (first: number, length: number) =>
    Array.from({ length }, (_, n) => `<li>${first + n} ${'text '.repeat(40)}</li>`).join('');
  const { origin, routes } = await site({ '/': `${list(0, 12)}<a class="next" href="/2">x</a>`, '/2': list(12, 12) });
  const run = () => crawl(project, origin, ...'--follow a.next --items li --field n=./text() -o n.csv'.split(' '));
  await run();
  routes['/'] = `${list(0, 5)}<a class="more" href="/2">x</a>`;
  await run();
  expect(await run()).toMatchObject({ status: 1, stderr: expect.stringContaining('now matches nowhere') });
});

test('--exclude adds to the patterns of -s', async ({ site, project }) => {
  const { origin } = await site({ '/': links('/a', '/b', '/c'), '/a': 'A', '/b': 'B', '/c': 'C' });
  expect((await crawl(project, origin, '--exclude', '/a', '-s', 'excludeUrls=/b')).paths).toEqual(['/', '/c']);
});

test('an outage is not blamed on the flags', async ({ site, project }) => {
  const down = answer(503, {}, 'Down');
  const { origin } = await site({ '/': links('/p/1', '/p/2'), '/p/1': down, '/p/2': down });
  for (const start of [origin, `${origin}/p/1`]) {
    const { stderr } = await crawl(
      project,
      start,
      '--product',
      '--include',
      '/p/2',
      '--include',
      '/p/1',
      '-s',
      'maxRetries=0',
    );
    expect(stderr).toContain('503');
    expect(stderr).not.toContain('matched no');
  }
});
