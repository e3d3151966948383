import { expect } from '@playwright/test';
import { jsonLines, MAIN, type Project, plainSpider, tagged, test } from '../project.js';

const NAMES = ['Kettle', 'Table', 'Pan', 'Rug', 'Lamp', 'Mug'];
const priceOf = (id: number) => `€${10 + id * 3},99`;

/** A list and its products' pages, with these class names. */
function shopWith({ card = 'card', price = 'price' }) {
  const cost = (id: number) => `<span class="${price}">${priceOf(id)}</span>`;
  const cards = NAMES.map((name, id) => `<li class="${card}"><a href="/p/${id}">${name}</a> ${cost(id)}`);
  const pages = NAMES.map((name, id) => [`/p/${id}`, `<h1>${name}</h1><p>Delivery <span>€4,99</span></p>${cost(id)}`]);
  const all = [['/', `<h1>Shop</h1><ul>${cards.join('')}</ul>`], ...pages];
  return Object.fromEntries(all.map(([path, body]) => [path, tagged(body, 'text/html; charset=utf-8')]));
}

/** Runs the command that a failed run names, as a shell would. */
async function followAdvice(project: Project, { status, stderr }: { status: number; stderr: string }) {
  expect(status).toBe(1);
  const [, typed] = /reprise mend (.*?)"\]/.exec(stderr) ?? [];
  const mended = await project.spawn('sh', '-c', `"${process.execPath}" "${MAIN}" mend ${typed} --json`).ended;
  return { typed, proposals: jsonLines(mended.stdout) };
}

const spider = (url: string, settings: string) =>
  plainSpider(
    [url],
    `${settings}
    parse(response) { return response.followAll('li a', { callback: this.product }); }
    product(response) {
      const price = response.css('.price::text').get()?.slice(1).replace(',', '.');
      return { url: response.url, name: response.css('h1::text').get(), price: price && Number(price) };
    }`,
  );

for (const [kept, settings, flags, typed] of [
  ['a history', `itemKey = 'url';`, [], 'shop.ts'],
  ['skipped pages', 'conditionalRequests = true;', ['-s', 'stateDir=my state'], `shop.ts -s 'stateDir=my state'`],
  ['only an export', '', ['-o', 'out/items.csv'], 'shop.ts out/items.csv'],
] as const) {
  test(`a run with ${kept} that fails on an emptied field names a command that mends it`, async ({ site, project }) => {
    const shop = await site(shopWith({}));
    project.install();
    project.write('shop.ts', spider(shop.origin, settings));
    const run = () => project.reprise('run', 'shop.ts', ...flags);
    expect([(await run()).status, (await run()).status]).toEqual([0, 0]);

    Object.assign(shop.routes, shopWith({ price: 'cost' }));
    expect(await followAdvice(project, await run())).toEqual({
      typed,
      proposals: [{ field: 'price', query: '.cost::text', agrees: 6, of: 6 }],
    });
  });
}

for (const pipeline of [`CsvPipeline('out/{date}/items.csv')`, `SqlitePipeline('shop.db', { table: 'prices' })`]) {
  test(`mends a spider whose only memory is its own ${pipeline}`, async ({ site, project }) => {
    const shop = await site(shopWith({}));
    const source = spider(shop.origin, `pipelines = [new ${pipeline}];`);
    project.install();
    project.write('shop.ts', `import { CsvPipeline, SqlitePipeline } from 'reprise-crawler';${source}`);
    expect((await project.reprise('mend', 'shop.ts')).stderr).toContain('name its export after it');
    await project.reprise('run', 'shop.ts');
    Object.assign(shop.routes, shopWith({ price: 'cost' }));
    await project.reprise('run', 'shop.ts');

    expect((await project.reprise('mend', 'shop.ts')).stdout).toContain('price=.cost::text');
  });
}

for (const [value, field] of [
  [`{ price, currency: 'EUR' }`, 'offer.price'],
  [`price && { price }`, 'offer.price'],
  [`[{ price }]`, 'offer.price'],
  [`{ amount: price && Number(price.slice(1).replace(',', '.')) }`, 'offer'],
]) {
  test(`mends a field within another: ${value}`, async ({ site, project }) => {
    const shop = await site(shopWith({}));
    const callbacks = `itemKey = 'url';
      parse(response) { return response.followAll('li a', { callback: this.product }); }
      product(response) {
        const price = response.css('.price::text').get();
        return { url: response.url, offer: ${value} };
      }`;
    project.install();
    project.write('shop.ts', plainSpider([shop.origin], callbacks));
    await project.reprise('run', 'shop.ts');
    Object.assign(shop.routes, shopWith({ price: 'cost' }));

    const { proposals } = await followAdvice(project, await project.reprise('run', 'shop.ts'));
    expect(proposals).toEqual([{ field, query: '.cost::text', agrees: 6, of: 6 }]);
  });
}

test('finds the list again for a crawl that has lost its items, and proposes nothing before', async ({
  site,
  project,
}) => {
  const shop = await site(shopWith({}));
  const flags = ['--no-browser', '--items', '.card', '--field', 'name=a::text', '--key', 'name'];
  const crawl = () => project.reprise('crawl', shop.origin, ...flags);
  await crawl();
  expect(await project.reprise('mend', shop.origin, '--json')).toMatchObject({ status: 0, stdout: '' });

  Object.assign(shop.routes, shopWith({ card: 'tile' }));
  const { proposals } = await followAdvice(project, await crawl());
  expect(proposals).toEqual([{ field: 'name', query: 'a::text', items: '.tile', agrees: 1, of: 1 }]);
});

test('confirms a query on pages of a form that few of a large site have', async ({ site, project }) => {
  const ids = Array.from({ length: 320 }, (_, id) => id);
  const shopOf = (price: (id: number) => string) => ({
    '/': ids.map((id) => `<li><a href="/p/${id}">Article ${id}</a>`).join(''),
    ...Object.fromEntries(ids.map((id) => [`/p/${id}`, `<h1>Article ${id}</h1>${price(id)}`])),
  });
  const shop = await site(shopOf((id) => `<span class="price">$${10 + id},99</span>`));
  project.install();
  project.write('shop.ts', spider(shop.origin, `itemKey = 'url';`));
  await project.reprise('run', 'shop.ts');

  Object.assign(
    shop.routes,
    shopOf((id) => `<p>Delivery <b>$4,99</b></p><b class="${id % 80 ? 'cost' : 'preorder'}">$${10 + id},99</b>`),
  );
  const { proposals } = await followAdvice(project, await project.reprise('run', 'shop.ts'));
  expect(proposals).toMatchObject([{ field: 'price', agrees: 300, of: 300 }]);
});

test('loads no more pages than it has room for', async ({ site, project }) => {
  const ids = Array.from({ length: 40 }, (_, id) => id);
  const shopOf = (name: string, filling: string) => ({
    '/': ids.map((id) => `<li><a href="/p/${id}">Article ${id}</a>`).join(''),
    ...Object.fromEntries(ids.map((id) => [`/p/${id}`, `<h1>No. ${id}</h1><b class=${name}>$${id},99</b>${filling}`])),
  });
  const shop = await site(shopOf('price', ''));
  project.install();
  project.write('shop.ts', spider(shop.origin, `itemKey = 'url'; concurrency = 2;`));
  await project.reprise('run', 'shop.ts');

  Object.assign(shop.routes, shopOf('cost', '<!---->'.repeat(100_000)));
  const { proposals } = await followAdvice(project, await project.reprise('run', 'shop.ts'));
  expect(proposals).toMatchObject([{ query: '.cost::text' }]);
  expect(proposals[0].of).toBeLessThan(15);
});

test('names a lost link to the next page, and leaves the fields that still work', async ({ site, project }) => {
  const shopOf = (link: string) =>
    Object.fromEntries(
      [0, 1, 2].map((page) => [
        `/${page}`,
        `${NAMES.map((name) => `<li>${name} ${page}`).join('')}</li>${page < 2 ? `<a ${link} href="/${page + 1}">On</a>` : ''}`,
      ]),
    );
  const shop = await site(shopOf('class="on"'));
  const flags = ['--no-browser', '--follow', '.on', '--items', 'li', '--field', 'name=::text', '--key', 'name'];
  const crawl = () => project.reprise('crawl', `${shop.origin}/0`, ...flags, '-s', 'name=shop');
  await crawl();
  Object.assign(shop.routes, shopOf('rel="next"'));
  expect((await crawl()).status).toBe(1);

  const { stdout, stderr } = await project.reprise('mend', 'shop');
  expect(stdout).toBe('');
  expect(stderr).toMatch(/--follow "\.on" used to match.*This one matches it: a\[rel~=next]/s);
});

test('also mends a field that reads another column now, but not one whose values changed', async ({
  site,
  project,
}) => {
  const tableOf = (first: string, rise: number) => ({
    '/': `<table>${NAMES.map((name, id) => `<tr>${first}<td>KT-${id}<td>${name}<td><a href="/p/${id}">See</a><td class="cost">$${id + 10 + (id % 3 ? 0 : rise)}`).join('')}</table>`,
  });
  const shop = await site(tableOf('', 0));
  const fields = ['name=td:nth-child(2)::text', 'link=td:nth-child(3) a::attr(href)', 'price=.cost::text'];
  const flags = ['--no-browser', '--items', 'tr', ...fields.flatMap((field) => ['--field', field]), '--key', 'name'];
  const crawl = () => project.reprise('crawl', shop.origin, ...flags);
  await crawl();

  Object.assign(shop.routes, tableOf('<td><input type="checkbox">', 50));
  const { proposals } = await followAdvice(project, await crawl());
  expect(proposals.map(({ field, query }) => `${field}=${query}`)).toEqual([
    'link=a::attr(href)',
    'name=td:nth-of-type(3)::text',
  ]);
});
