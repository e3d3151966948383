import { expect } from '@playwright/test';
import { jsonLines, tagged, test } from '../project.js';

/** Each click on "Next" takes away the cards that were there. A banner covers the button until it is dismissed. */
const PAGED = `<div id="banner" style="position: fixed; inset: 0" onclick="this.remove()">Accept</div>
  <ul></ul><button onclick="show(++page)">Next</button>
  <script>
    let page = 1;
    function show() {
      document.querySelector('ul').innerHTML = '<li class="card"><a href="/p/' + page + '">Item ' + page + '</a></li>';
      document.querySelector('button').disabled = page === 3;
    }
    show();
  </script>`;
const ENDLESS = `<script>
    let rows = 0;
    const add = () => rows < 3 && document.body.insertAdjacentHTML('beforeend', '<p style="height: 150vh">' + ++rows);
    addEventListener('DOMContentLoaded', add);
    addEventListener('scroll', () => scrollY + innerHeight > document.body.scrollHeight - 50 && add());
  </script>`;
const products = Object.fromEntries([1, 2, 3].map((n) => [`/p/${n}`, tagged(`<h1>Product ${n}</h1>`)]));

test('--paginate gives the items and links of every page that it turned', async ({ project, site }) => {
  const shop = await site({ '/': tagged(PAGED), ...products });
  const flags = ['--click', '#banner', '--click', '#absent', '--paginate', 'button', '--follow', 'ul a::attr(href)'];

  const { stdout, stderr } = await project.reprise(
    ...['crawl', shop.origin, ...flags, '--items', 'ul > .card, h1', '--field', 'name=::text'],
  );

  const names = jsonLines(stdout).map(({ name }) => name);
  expect(names.sort()).toEqual(['Item 1', 'Item 2', 'Item 3', 'Product 1', 'Product 2', 'Product 3']);
  expect(jsonLines(stderr).filter(({ level }) => level >= 40)).toMatchObject([
    { msg: expect.stringContaining('--click "#absent" matched nothing') },
  ]);
});

const GROWING = `<h1>Kettles</h1><p id="count"></p><ul></ul><button onclick="show(++page)">Next</button>
  <script>
    let page = 1;
    function show() {
      document.querySelector('ul').innerHTML += '<li class="card">Item ' + page + '</li>';
      document.querySelector('button').hidden = page === 3;
    }
    show();
  </script>`;

for (const [kind, html] of Object.entries({ replaces: `<h1>Kettles</h1>${PAGED}`, grows: GROWING })) {
  test(`--paginate without --items reads every step of a list that ${kind}, once`, async ({ project, site }) => {
    const shop = await site({ '/': html });
    const crawl = async (...flags: string[]) =>
      jsonLines((await project.reprise('crawl', shop.origin, '--paginate', 'button', ...flags)).stdout);

    const [{ markdown }] = await crawl();
    expect(markdown.match(/Kettles|Item \d/g)).toEqual(['Kettles', 'Item 1', 'Item 2', 'Item 3']);
    expect(await crawl('--field', 'title=h1::text', '--field', 'names[]=.card::text')).toEqual([
      { title: 'Kettles', names: ['Item 1', 'Item 2', 'Item 3'] },
    ]);
  });
}

test('--paginate resolves each link against the page that had it', async ({ project, site }) => {
  const shop = await site({
    '/list/': '<p><a href="item">One</a></p><a id="next" href="2/">Next</a>',
    '/list/2/': '<p><a href="item">Two</a></p>',
    '/list/item': '<p>Kettle</p>',
    '/list/2/item': '<p>Toaster</p>',
  });
  for (const items of [[], ['--items', 'p']]) {
    const flags = ['--paginate', '#next', '--follow', 'p a', ...items];
    const { stdout } = await project.reprise('crawl', `${shop.origin}/list/`, ...flags);
    for (const text of [`[One](${shop.origin}/list/item)`, `[Two](${shop.origin}/list/2/item)`, 'Kettle', 'Toaster'])
      expect(stdout).toContain(text);
  }
});

test('an app that routes by a bare fragment gives each of its pages once, run after run', async ({ project, site }) => {
  const links = ['home', 'products', 'about', 'menu', 'nowhere'].map((name) => `<a href="#${name}">${name}</a>`);
  const app = await site({
    '/': tagged(`<nav id="menu">${links}</nav><main></main><script>
      const show = () => document.querySelector('main').textContent =
        { '#products': 'Three kettles', '#about': 'A small firm' }[location.hash] ?? 'Welcome';
      addEventListener('hashchange', show);
      show();
    </script>`),
  });
  for (const _run of [1, 2]) {
    await project.reprise('crawl', app.origin, '-o', 'pages.jsonl', '-s', 'conditionalRequests=true');
    const pages = jsonLines(project.read('pages.jsonl')).map(({ url, markdown }) => [
      url.slice(app.origin.length),
      markdown.split('\n').at(-1),
    ]);
    expect(Object.fromEntries(pages)).toEqual({
      '/': 'Welcome',
      '/#products': 'Three kettles',
      '/#about': 'A small firm',
    });
    expect(pages).toHaveLength(3);
  }
  // The first folder is made from the stored pages, and the second from pages that are read.
  for (const folder of ['stored', 'read']) {
    const flags = ['--no-main-content', '-s', `conditionalRequests=${folder === 'stored'}`];
    await project.reprise('crawl', app.origin, '-o', `${folder}/`, ...flags);
    const texts = ['index', 'products', 'about'].map((name) => project.read(`${folder}/${name}.md`).trim());
    expect(texts.map((text) => text.split('\n').at(-1))).toEqual(['Welcome', 'Three kettles', 'A small firm']);
  }
});

test("a menu's fragment that leads nowhere is tried on the start page alone", async ({ project, site }) => {
  const page = (name: string) => `<h1>${name}</h1><a href="#search">Search</a><a href="/a">A</a><a href="/b">B</a>
    <script>onhashchange = () => {}</script>`;
  const shop = await site({ '/': page('Home'), '/a': page('A'), '/b': page('B') });
  const { stdout } = await project.reprise('crawl', shop.origin);
  expect(jsonLines(stdout)).toHaveLength(3);
  expect(
    shop
      .paths()
      .filter((path) => /^\/[ab]$/.test(path))
      .sort(),
  ).toEqual(['/a', '/b']);
});

test('--scroll reads a list to its end', async ({ project, site }) => {
  const shop = await site({ '/': tagged(ENDLESS) });

  const { stdout } = await project.reprise('crawl', shop.origin, '--scroll', '--items', 'p', '--field', 'row=::text');

  expect(jsonLines(stdout)).toEqual([{ row: '1' }, { row: '2' }, { row: '3' }]);
});

test('--keep copies cells of a piped list into the items of each row', async ({ project, site }) => {
  const shop = await site(products);
  const flags = ['crawl', '--urls', '-', '--field', 'name=h1::text', '-s', 'timeout=30s', '-s', 'concurrency=1'];
  const crawl = (...more: string[]) => {
    const { child, ended } = project.start(...flags, ...more);
    child.stdin.end(`SKU,URL,note\n007,${shop.origin}/p/1,a\n8,${shop.origin}/p/2,b\n9,${shop.origin}/p/1,c\n`);
    return ended;
  };

  expect(jsonLines((await crawl('--keep', 'sku')).stdout)).toEqual([
    { SKU: '007', name: 'Product 1' },
    { SKU: '9', name: 'Product 1' },
    { SKU: '8', name: 'Product 2' },
  ]);
  expect(await crawl('--keep', 'price')).toMatchObject({ status: 2, stderr: expect.stringContaining('only "SKU"') });
});

test('--depth follows links that far, --max-pages stops early, and .db is SQLite', async ({ project, site }) => {
  const chain = [0, 1, 2, 3].map((n) => [`/${n}`, tagged(`<h1>${n}</h1><a href="/${n + 1}">On</a>`)]);
  const shop = await site(Object.fromEntries(chain));
  const crawl = (...flags: string[]) => project.reprise('crawl', `${shop.origin}/0`, '--field', 'n=h1::text', ...flags);

  expect(jsonLines((await crawl('--depth', '2')).stdout)).toEqual([{ n: '0' }, { n: '1' }, { n: '2' }]);
  expect(jsonLines((await crawl('--follow', 'a', '--max-pages', '2')).stdout)).toHaveLength(2);
  expect(await crawl('--depth', 'deep')).toMatchObject({ status: 2, stderr: expect.stringContaining('whole number') });
  await crawl('-o', 'out.db');
  expect(project.read('out.db')).toMatch(/^SQLite format 3/);
});
