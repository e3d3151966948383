import { expect } from '@playwright/test';
import { readExport } from '../../exports/support.js';
import { docx, lockedPdf, pdf } from '../../extract/documents/samples.js';
import { answer } from '../../http/site.js';
import { jsonLines, test } from '../project.js';

const links = (...hrefs: string[]) => hrefs.map((href) => `<a href="${href}">x</a>`).join('');
const manual = pdf([['# Manual', 'Fill it with cold water.']]);
const file = (body: Buffer) => answer(200, { 'content-type': 'application/octet-stream' }, body);
const offers = [1, 2].map((n) => ({ sku: `K${n}`, name: `${n} litres`, price: n, url: `/kettle?size=${n}` }));
const kettle = `<script type="application/ld+json">${JSON.stringify({ '@type': 'Product', name: 'Kettle', offers })}</script>
  <h1>Kettle</h1><p class="rating">4.5</p>`;

test('--documents puts documents beside the pages, and goes on past those that it cannot read', async ({
  site,
  project,
}) => {
  const { origin } = await site({
    '/': `<h1>Library</h1>${links('/manual.pdf', '/get?id=2', '/locked.pdf', '/cut.pdf')}`,
    '/manual.pdf': file(manual),
    '/get?id=2': file(docx('Terms', 'Pay soon.')),
    '/locked.pdf': file(lockedPdf),
    '/cut.pdf': file(manual.subarray(0, 200)),
  });
  const flags = ['--documents', '-o', 'docs/', '--failures', 'failures.jsonl'];
  const { status, stderr } = await project.reprise('crawl', origin, ...flags);
  expect(status).toBe(0);
  expect(project.read('docs/manual.pdf.md')).toContain('title: "Manual"\n---\n\n# Manual\n\nFill it with cold water.');
  expect(stderr).toMatch(/locked.pdf is locked/);
  expect(jsonLines(project.read('failures.jsonl')).sort((a, b) => a.url.localeCompare(b.url))).toMatchObject([
    { url: `${origin}/cut.pdf`, kind: 'document', reason: expect.stringContaining('is damaged') },
    { url: `${origin}/locked.pdf`, kind: 'document', reason: expect.stringContaining('is locked') },
  ]);
  const { stdout } = await project.reprise('crawl', `${origin}/get?id=2`, '--documents', '--no-browser');
  expect(jsonLines(stdout)).toEqual([{ url: `${origin}/get?id=2`, title: 'Terms', markdown: '# Terms\n\nPay soon.' }]);
});

test("fetch prints a document's Markdown, or says why it has none", async ({ site, project }) => {
  const { origin } = await site({ '/manual': file(manual), '/locked.pdf': file(lockedPdf) });
  expect((await project.reprise('fetch', `${origin}/manual`, '--markdown')).stdout).toBe(
    '# Manual\n\nFill it with cold water.\n',
  );
  expect(await project.reprise('fetch', `${origin}/locked.pdf`, '--markdown')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('is locked'),
  });
});

test('--chunks with --key id tells which section has changed', async ({ site, project }) => {
  const page = (care: string) =>
    `<main><h1>Kettle</h1><p>It boils water for tea.</p><h2>Care</h2><p>${care}</p></main><nav>${links('/b')}</nav>`;
  const { origin, routes } = await site({ '/': page('Descale it monthly.'), '/b': page('Descale it monthly.') });
  const crawl = () =>
    project.reprise('crawl', origin, '--chunks', '--key', 'id', '--changes', 'changes.jsonl', '--no-browser');
  const first = jsonLines((await crawl()).stdout);
  expect(new Set(first.map(({ id }) => id)).size).toBe(4);
  const care = { id: first[1].id, url: `${origin}/`, headings: ['Kettle', 'Care'] };
  expect(first[1]).toEqual({ ...care, text: '## Care\n\nDescale it monthly.' });
  project.write('changes.jsonl', '');
  routes['/'] = page('Descale it weekly.');
  await crawl();
  expect(jsonLines(project.read('changes.jsonl'))).toMatchObject([
    { after: { ...care, text: expect.stringContaining('weekly') } },
  ]);
});

test('--product takes --field, and --variants gives an item for each', async ({ site, project }) => {
  const { origin } = await site({ '/': links('/kettle'), '/kettle': kettle });
  const flags = ['--product', '--field', 'stars=.rating::text', '--no-browser'];
  expect(jsonLines((await project.reprise('fetch', `${origin}/kettle`, ...flags)).stdout)).toEqual([
    { url: `${origin}/kettle`, name: 'Kettle', price: 1, sku: 'K1', stars: '4.5' },
  ]);
  expect(jsonLines((await project.reprise('crawl', origin, ...flags, '--variants')).stdout)).toEqual(
    offers.map((offer) => ({ ...offer, url: origin + offer.url, stars: '4.5' })),
  );
  expect(await project.reprise('fetch', origin, ...flags)).toMatchObject({ status: 1, stdout: '' });
});

test('with --key sku, variants that have none are in every output, and their changes are told', async ({
  site,
  project,
}) => {
  const mug = (...prices: number[]) => {
    const hasVariant = [{ name: 'Red', sku: 'M1' }, { name: 'Blue' }, { name: 'Green' }, { name: 'Green' }].map(
      (variant, index) => ({ '@type': 'Product', ...variant, offers: { '@type': 'Offer', price: prices[index] } }),
    );
    const data = JSON.stringify({ '@type': 'ProductGroup', name: 'Mug', hasVariant });
    return `<h1>Mug</h1><script type="application/ld+json">${data}</script>`;
  };
  const { origin, routes } = await site({ '/': mug(1, 2, 3, 4) });
  const outputs = ['-o', 'items.sqlite', '-o', 'items.jsonl', '--changes', 'changes.jsonl'];
  const crawl = () =>
    project.reprise('crawl', origin, '--product', '--variants', '--key', 'sku', '--no-browser', ...outputs);
  await crawl();
  routes['/'] = mug(1, 2, 3, 9);
  project.write('changes.jsonl', '');
  await crawl();

  for (const name of ['items.sqlite', 'items.jsonl'])
    expect(readExport(`${project.folder}/${name}`).map(({ price }) => price)).toEqual([1, 2, 3, 9]);
  expect(jsonLines(project.read('changes.jsonl'))).toMatchObject([{ before: { price: 4 }, after: { price: 9 } }]);
});

test('--product with --paginate reads the products of every step, and has no warning', async ({ site, project }) => {
  const more = `<button onclick="this.outerHTML = '<a href=/kettle>Kettle</a>'">More</button>`;
  const { origin } = await site({ '/': more, '/kettle': kettle });
  const { stdout, stderr } = await project.reprise('crawl', origin, '--product', '--paginate', 'button');
  expect(jsonLines(stdout)).toMatchObject([{ name: 'Kettle' }]);
  expect(stderr).not.toContain('--items');
});

test('--no-browser runs no script, and refuses what needs one', async ({ site, project }) => {
  const { origin } = await site({ '/': '<p>Served</p><script>document.body.append("Drawn")</script>' });
  expect((await project.reprise('fetch', origin, '--markdown', '--no-browser')).stdout).toBe('Served\n');
  expect(await project.reprise('crawl', origin, '--no-browser', '--wait', 'p')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--wait needs a browser'),
  });
});

test('a banner that an earlier run closed is not missed', async ({ site, project }) => {
  const page = (text: string) => `<h1>${text}</h1><script>
    if (!document.cookie) document.write('<button onclick="document.cookie = \\'ok=1; max-age=999\\'">OK</button>')</script>`;
  const { origin, routes } = await site({ '/': page('Kettle') });
  const crawl = (button: string) =>
    project.reprise('crawl', origin, '--click', button, '-s', 'conditionalRequests=true', '-s', `name=${button}`);
  expect((await crawl('dialog')).stderr).toContain('matched nothing');
  await crawl('button');
  routes['/'] = page('Teapot');
  expect(await crawl('button')).toMatchObject({
    stdout: expect.stringMatching(/# Teapot"/),
    stderr: expect.not.stringContaining('matched nothing'),
  });
});
