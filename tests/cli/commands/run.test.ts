import { once } from 'node:events';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { answer } from '../../http/site.js';
import { jsonLines, MAIN, plainSpider, ROOT, tagged, test } from '../project.js';

test('runs a TypeScript spider whose functions reach the page, and prints items alone', async ({ site, project }) => {
  const { origin } = await site({ '/': '<h1>Kettle</h1>' });
  project.write(
    'shop.ts',
    `import { BrowserClient, Spider, type SpiderResponse } from 'reprise-crawler';
    console.log('loading');
    export default class extends Spider {
      startUrls = ['${origin}/'];
      client = new BrowserClient({ actions: [(page) => page.evaluate(async () => {
        class Reader { query: string = 'h1'; }
        const read = (query: string) => document.querySelector(query)?.textContent;
        return read(new Reader().query);
      })] });
      parse(response: SpiderResponse) { console.log('parsing'); return { name: response.results[0], code: '\\x9b' }; }
    }`,
  );
  const { status, stdout, stderr } = await project.reprise('run', 'shop.ts');
  expect({ status, stdout }).toEqual({ status: 0, stdout: '{"name":"Kettle","code":"\\u009b"}\n' });
  expect(stderr).toMatch(/loading\n.*parsing\n.*Finished in/s);
});

test("settings are read by their type, and win over a constructor's and an instance's", async ({ site, project }) => {
  const { origin } = await site({ '/a,b': '' });
  const body = `constructor() { super({ version: 'own', concurrency: 1 }); }
    parse() { const { version, concurrency, dedupe, headers } = this; return { version, concurrency, dedupe, headers }; }`;
  project.write('class.ts', plainSpider([], body));
  project.write('instance.js', "import Shop from './class.ts'; export default new Shop();");
  const flags = ['version=2', 'concurrency=3', 'dedupe=false', 'headers={"a":"b"}', `startUrls=${origin}/a,b`];
  for (const file of ['class.ts', 'instance.js']) {
    const { stdout } = await project.reprise('run', file, ...flags.flatMap((flag) => ['-s', flag]));
    expect(jsonLines(stdout)).toEqual([{ version: '2', concurrency: 3, dedupe: false, headers: { a: 'b' } }]);
  }
});

test('editing the spider or a module that it imports makes stored pages stale', async ({ site, project }) => {
  const { origin } = await site({ '/': tagged('<h1>Kettle</h1>') });
  const source = plainSpider([origin], 'conditionalRequests = true; parse() { return { label, tax }; }');
  project.write('shop.ts', `import { label } from './label.js'; const tax = 1; ${source}`);
  project.write('label.ts', "export const label: string = 'a';");
  const run = async () => jsonLines((await project.reprise('run', 'shop.ts')).stdout);
  expect(await run()).toEqual([{ label: 'a', tax: 1 }]);
  expect(await run()).toEqual([]);

  project.write('label.ts', "export const label: string = 'b';");
  expect(await run()).toEqual([{ label: 'b', tax: 1 }]);
  project.write('shop.ts', project.read('shop.ts').replace('tax = 1', 'tax = 2'));
  expect(await run()).toEqual([{ label: 'b', tax: 2 }]);
  expect((await project.reprise('changes', 'shop.ts')).stdout).toMatch(/1 changed.*\nchanged +http.*\(fetched: /);
});

test('an unchanged re-crawl loads neither the compiler nor Playwright', async ({ site, project }) => {
  const { origin } = await site({ '/': tagged('<h1>Kettle</h1>') });
  const body = `client = undefined; conditionalRequests = true; parse() { return {}; }
    onClose() { console.log(Object.keys(require.cache).join()); }`;
  project.write('shop.ts', plainSpider([origin], body).replace('client = new HttpClient();', ''));
  const first = await project.reprise('run', 'shop.ts');
  const second = await project.reprise('run', 'shop.ts');
  expect(second.stderr).toContain('"notModifiedCount":1');
  for (const library of ['babel.cjs', 'playwright-core']) {
    expect([first.stderr.includes(library), second.stderr.includes(library)], library).toEqual([true, false]);
  }
});

test("a project's own installation runs its spider", async ({ site, project }) => {
  const { origin } = await site({ '/': '' });
  const own = join(project.folder, 'node_modules/reprise-crawler');
  for (const part of ['dist', 'package.json']) cpSync(join(ROOT, part), join(own, part), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(own, 'node_modules'));
  project.write('shop.mjs', plainSpider([origin], 'parse() { return { by: new Error().stack }; }'));
  const { status, stdout } = await project.reprise('run', 'shop.mjs', '-o', 'items.jsonl');
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
  expect(jsonLines(project.read('items.jsonl'))).toEqual([{ by: expect.stringContaining(own) }]);
});

test('lists failures without passwords, and fails only when every request does', async ({ site, project }) => {
  const robots = answer(200, {}, 'User-agent: *\nDisallow: /private');
  const { origin } = await site({ '/': '', '/robots.txt': robots });
  const secret = origin.replace('//', '//ann:hunter2@');
  project.write('shop.ts', plainSpider([origin, `${secret}/missing`, `${origin}/private`]));
  const run = (...flags: string[]) => project.reprise('run', 'shop.ts', '--failures', 'failed.txt', ...flags);
  const { status, stderr } = await run('-o', 'items.csv');
  expect(status).toBe(0);
  expect(project.read('items.csv')).toContain(origin);
  expect(
    jsonLines(project.read('failed.txt'))
      .map(({ kind }) => kind)
      .sort(),
  ).toEqual(['disallowed', 'status']);
  expect(project.read('failed.txt') + stderr).not.toContain('hunter2');

  expect((await run('-s', `startUrls=${origin}/missing`)).status).toBe(1);
  expect((await run('-s', `startUrls=${origin}`)).status).toBe(0);
  expect(project.read('failed.txt')).toBe('');
});

test('a closed pipe ends an endless crawl quietly', async ({ site, project }) => {
  const { origin } = await site({ '/': '' });
  project.write('shop.ts', plainSpider([origin], '*parse() { for (let n = 0; n < 1e9; n++) yield { n }; }'));
  const { child, ended } = project.start('run', 'shop.ts');
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 0, stderr: '' });
});

test('a reader that has stalled holds the crawl back', async ({ site, project }) => {
  const { origin } = await site({ '/': '' });
  const body = `*parse() {
    let n = 0, before = -1;
    setInterval(() => { if (n === before) console.log('stalled at', n); before = n; }, 100).unref();
    for (; n < 1000; n++) yield { text: 'x'.repeat(10_000) };
  }`;
  project.write('shop.ts', plainSpider([origin], body));
  const { child, output, ended } = project.start('run', 'shop.ts');
  child.stdout.pause();
  await expect.poll(() => output.stderr, { timeout: 60_000 }).toContain('stalled at');
  expect(Number(/stalled at (\d+)/.exec(output.stderr)?.[1])).toBeLessThan(500);
  child.stdout.resume();
  expect(jsonLines((await ended).stdout)).toHaveLength(1000);
});

test('import() loads a module of the site in a page, and a TypeScript file outside it', async ({ site, project }) => {
  const { origin } = await site({ '/': '', '/store.js': tagged('export const stock = 7;', 'text/javascript') });
  project.write('tax.ts', 'export const tax: number = 19;');
  project.write(
    'shop.ts',
    `import { BrowserClient, Spider } from 'reprise-crawler';
    const read = async (path: string) => (await import(path as string)).stock + (await import('/store.js')).stock;
    export default class extends Spider {
      startUrls = ['${origin}/'];
      client = new BrowserClient({ actions: [(page) => page.evaluate(read, '/store.js')] });
      async parse({ results }) { return { stock: results[0], tax: (await import('./tax.js')).tax }; }
    }`,
  );
  expect(jsonLines((await project.reprise('run', 'shop.ts')).stdout)).toEqual([{ stock: 14, tax: 19 }]);
});

test('lists a link outside allowedDomains once, and none that a limit held back', async ({ site, project }) => {
  const outside = 'http://localhost:1/';
  const links = tagged(`<a href="${outside}"></a><a href="/"></a><a href="/deeper"></a>`);
  const { origin } = await site({ '/': links, '/b': links });
  const body = `allowedDomains = ['127.0.0.1']; maxDepth = 0; parse(response) { return response.followAll('a'); }`;
  project.write('shop.ts', plainSpider([origin, `${origin}/b`], body));
  expect((await project.reprise('run', 'shop.ts', '--failures', 'failed.jsonl')).status).toBe(0);
  expect(jsonLines(project.read('failed.jsonl'))).toMatchObject([{ url: outside, kind: 'dropped' }]);
});

test('a killed run that nobody has reaped does not hold its export', async ({ site, project }) => {
  test.skip(process.platform !== 'linux', 'Reads /proc.');
  const { origin } = await site({ '/': '' });
  project.write('killed.ts', plainSpider([origin], "parse() { process.kill(process.pid, 'SIGKILL'); }"));
  project.write('shop.ts', plainSpider([origin]));
  const script = '"$0" "$1" run killed.ts -o items.jsonl & echo $!; exec sleep 60';
  const { output } = project.spawn('sh', '-c', script, process.execPath, MAIN);
  await expect.poll(() => output.stdout).toMatch(/^\d+\n/);
  await expect.poll(() => readFileSync(`/proc/${output.stdout.trim()}/status`, 'utf8')).toMatch(/^State:\s+Z/m);
  expect((await project.reprise('run', 'shop.ts', '-o', 'items.jsonl')).status).toBe(0);
  expect(jsonLines(project.read('items.jsonl'))).toHaveLength(1);
});
