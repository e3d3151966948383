import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { jsonLines, tagged, test } from '../project.js';

const LISTING = `<ul>
  <li class="card"><h2>Kettle</h2><b class="product-cost">20</b><i></i></li>
  <li class="card"><h2>Toaster</h2><i></i></li></ul><footer>Shop</footer>
  <script>fetch('/api/prices').then((answer) => answer.ok || null.price)</script>`;

test('fetch says why each empty field is empty', async ({ project, site }) => {
  const shop = await site({ '/': tagged(LISTING) });
  const fields = ['name=h2::text', 'price=li .cost::text', 'cost=b::text', 'note=i::text', 'shop=footer::text'];

  const flags = fields.flatMap((field) => ['--field', field]);
  const { status, stdout, stderr } = await project.reprise('fetch', shop.origin, '--items', '.card', ...flags);

  expect(status).toBe(0);
  expect(jsonLines(stdout)).toMatchObject([{ name: 'Kettle', cost: '20' }, { name: 'Toaster' }]);
  expect(stderr.trim().split('\n')).toEqual([
    '--field "price=li .cost::text" matched nothing. Its start, "li", matches 2 elements. Did you mean ".product-cost"?',
    '--field "cost=b::text" is empty in 1 of 2 items.',
    '--field "note=i::text" matched 2 elements, but with no text.',
    '--field "shop=footer::text" matched nothing inside --items, but does outside.',
    'The page had errors:',
    `  GET ${shop.origin}/api/prices failed (status 404).`,
    "  TypeError: Cannot read properties of null (reading 'price')",
  ]);
});

test('fetch -o writes a page or its fields, and keeps the file when the page fails', async ({ project, site }) => {
  const shop = await site({
    '/': (response, { headers }) =>
      response.setHeader('content-type', 'text/html').end(`<h1>${headers['x-shop']}</h1>`),
  });
  const fetch = (path: string, ...flags: string[]) =>
    project.reprise('fetch', shop.origin + path, '-H', 'X-Shop: Kettles', ...flags);

  expect(await fetch('/', '-o', 'pages/shop.md')).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(await fetch('/', '--field', 'name=h1::text', '-o', 'shop.csv')).toMatchObject({ status: 0, stderr: '' });
  expect(await fetch('/gone', '-o', 'pages/shop.md')).toMatchObject({ status: 1 });

  expect(project.read('pages/shop.md')).toBe('# Kettles\n');
  expect(project.read('shop.csv')).toMatch(/name\r?\nKettles/);
});

test('fetch prints the main content, less what is removed', async ({ project, site }) => {
  const story = 'The kettle boils a litre of water in three minutes, and switches itself off. '.repeat(5).trim();
  const shop = await site({
    '/': tagged(`<nav><a href="/">Home</a></nav><main><p>${story}</p><p class="terms">${story} Or not.</p></main>`),
  });

  const { stdout } = await project.reprise('fetch', shop.origin, '--main-content', '--remove', '.terms');

  expect(stdout).toBe(`${story}\n`);
});

test('--trace keeps a trace of the failed pages alone', async ({ project, site }) => {
  const shop = await site({
    '/sound': tagged('<h1>Kettle</h1>'),
    '/threw': tagged('<p>'),
    '/last': tagged('<h1>Toaster</h1>'),
  });
  project.write(
    'shop.js',
    `import { Spider } from 'reprise-crawler';
    export default class extends Spider {
      startUrls = ['${shop.origin}/sound', '${shop.origin}/gone', '${shop.origin}/threw', '${shop.origin}/last'];
      concurrency = 1;
      runChecks = false;
      parse(response) { return { name: response.css('h1::text').get().trim() }; }
    }`,
  );

  const { status, stdout } = await project.reprise('run', 'shop.js', '--trace', 'traces');

  expect({ status, items: jsonLines(stdout).length }).toEqual({ status: 0, items: 2 });
  const traces = readdirSync(join(project.folder, 'traces')).sort();
  expect(traces).toEqual([expect.stringMatching(/-gone-[\w-]+\.zip$/), expect.stringMatching(/-threw-[\w-]+\.zip$/)]);
  for (const trace of traces) expect(project.read(`traces/${trace}`)).toContain('trace.network');
  expect(statSync(join(project.folder, 'traces', traces[0])).mode & 0o077).toBe(0);
});

test("run gives -s options to the default client, and refuses them for the file's own", async ({ project, site }) => {
  const shop = await site({ '/a.txt': tagged('Kettle') });
  const spider = (field) => `import { HttpClient, Spider } from 'reprise-crawler';
    export default class extends Spider {
      startUrls = ['${shop.origin}/a.txt'];
      ${field}
      parse() { return { timeout: this.client.fallback.timeout }; }
    }`;
  project.write('plain.js', spider(''));
  project.write('own.js', spider('client = new HttpClient();'));

  const plain = await project.reprise('run', 'plain.js', '-s', 'timeout=45s');
  const own = await project.reprise('run', 'own.js', '-s', 'timeout=45s');

  expect(jsonLines(plain.stdout)).toEqual([{ timeout: 45_000 }]);
  expect(own.status).toBe(2);
  expect(own.stderr).toContain('"timeout" is an option of the client, which own.js makes itself.');
});

test('flags that cannot work are refused before anything is fetched', async ({ project, site }) => {
  const shop = await site({});
  for (const [flags, words] of [
    [['-H', 'Bearer secret'], '-H needs a name, a colon and a value'],
    [['--field', 'a=b', '--markdown'], 'Choose one of --markdown and --field.'],
    [['--field', 'a=b', '-o', 'a.txt'], 'Cannot tell the format of a.txt.'],
    [['--main-content', '--items', 'p'], 'Choose one of --main-content and --items.'],
    [['--click', 'a::text'], 'It must select an element.'],
    [['-s', 'contexts=30s'], 'Invalid setting "contexts"'],
  ] as const) {
    const { status, stderr } = await project.reprise('fetch', shop.origin, ...flags);
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(words) });
    expect(stderr).not.toContain('secret');
  }
  expect(existsSync(join(project.folder, 'a.txt'))).toBe(false);
});
