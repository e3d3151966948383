import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { startShop } from '../../fixtures/shop/index.js';
import { codeBlocks, linkPackages, ROOT, run, test, typeCheck } from './support.js';

for (const flags of ['--skipLibCheck false', '--skipLibCheck --lib es2023']) {
  test(`the examples and ordinary user code compile with ${flags}`, async ({ folder }) => {
    linkPackages(folder);
    cpSync(join(ROOT, 'examples'), folder, { recursive: true });
    cpSync(join(ROOT, 'tests/package/user-code.ts'), join(folder, 'user-code.ts'));
    const files = readdirSync(folder).filter((name) => name.endsWith('.ts'));

    expect(await typeCheck(folder, ...flags.split(' '), '--types', 'node', ...files)).toMatchObject({
      ok: true,
      output: '',
    });
  });
}

test('the main entry loads no browser, runner, database, queue or parser', async ({ folder }) => {
  linkPackages(folder);
  const program = `
    import { Session } from 'node:inspector';
    const session = new Session();
    session.connect();
    session.on('Debugger.scriptParsed', ({ params }) => console.log(params.url));
    session.post('Debugger.enable');
    await import('reprise-crawler');`;

  const { stdout } = await run(folder, process.execPath, '--input-type=module', '--eval', program);

  const loaded = [...new Set(stdout.match(/(?<=node_modules\/)[^/]+/g))];
  expect(loaded).toContain('pino');
  expect(
    loaded.filter((name) => /zod|playwright|libsql|bullmq|ioredis|parse5|htmlparser|xpath|saxes|turndown/.test(name)),
  ).toEqual([]);
});

test("a user's zod and the bundled one keep their own configuration", async ({ folder }) => {
  linkPackages(folder);
  const program = `
    import { Spider } from 'reprise-crawler';
    import * as z from 'zod';
    z.config(z.locales.de());
    console.log(z.number().safeParse('7').error.issues[0].message);
    new Spider({ concurrency: '7' });`;

  const { stdout, output } = await run(folder, process.execPath, '--input-type=module', '--eval', program);

  expect(stdout).toContain('Ungültige Eingabe');
  expect(output).toContain('Invalid setting "concurrency": expected number, received string.');
});

test("a failing test's report holds the log and the failed page", async ({ folder }) => {
  linkPackages(folder);
  writeFileSync(
    join(folder, 'failing.test.js'),
    `import { Spider } from 'reprise-crawler';
    import { expect, test } from 'reprise-crawler/test';
    test('fails', async ({ site, crawl }) => {
      const shop = await site({ '/': { status: 500, body: '<h1>Sorry</h1>' } });
      expect((await crawl(Spider, { startUrls: [shop.url] })).items).toHaveLength(1);
    });`,
  );

  const { stdout } = await run(
    folder,
    process.execPath,
    'node_modules/@playwright/test/cli.js',
    'test',
    '--reporter=json',
  );

  const [log, picture] = JSON.parse(stdout).suites[0].specs[0].tests[0].results[0].attachments;
  expect(Buffer.from(log.body, 'base64').toString()).toContain('500');
  expect(readFileSync(picture.path).subarray(1, 4).toString()).toBe('PNG');
});

const sources: Record<string, (folder: string) => Promise<string>> = {
  'a pack file': async (folder) => {
    // Packing runs the build, which must not rewrite dist/ under the other tests.
    const copy = join(folder, 'node_modules/.source');
    const { scripts: _scripts, ...manifest } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
    cpSync(ROOT, copy, {
      recursive: true,
      filter: (path) => !/^(node_modules|\.git|bench|test-results)$/.test(path.slice(ROOT.length)),
    });
    writeFileSync(join(copy, 'package.json'), JSON.stringify(manifest));
    const [{ filename }] = JSON.parse((await run(copy, 'npm', 'pack', '--json')).stdout);
    return join(copy, filename);
  },
  'a git URL': async () => `git+file://${ROOT}`,
};

for (const [name, source] of Object.entries(sources)) {
  test(`installed from ${name}, it crawls, compiles and tests`, async ({ folder }) => {
    test.setTimeout(300_000);
    const succeeds = async (command: string, ...args: string[]) => {
      const { ok, stdout, output } = await run(folder, command, ...args);
      expect(ok, output).toBe(true);
      return stdout;
    };
    const { devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
    const tools = ['typescript', '@playwright/test'].map((tool) => `${tool}@${devDependencies[tool]}`);
    await succeeds('npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', await source(folder), ...tools);
    const installed = readdirSync(join(folder, 'node_modules/reprise-crawler'), { recursive: true, encoding: 'utf8' });
    expect(installed).toContain('dist/index.js.map');
    expect(installed.filter((file) => !/^(dist|node_modules|package\.json|README|LICEN[CS]E)/.test(file))).toEqual([]);

    writeFileSync(join(folder, 'spider.ts'), codeBlocks('README.md')[0]);
    await succeeds('npx', '--no', '--', 'tsc', '--strict', '--noEmit', '--module', 'nodenext', 'spider.ts');

    cpSync(join(ROOT, 'fixtures/shop/spider.ts'), join(folder, 'spider.ts'));
    const shop = await startShop({ products: 3 });
    const crawling = succeeds('npx', '--no', '--', 'reprise', 'run', 'spider.ts', '-s', `startUrls=${shop.url}`);
    const lines = (await crawling.finally(() => shop.close())).trim().split('\n');
    expect(new Set(lines.map((line) => JSON.parse(line)))).toEqual(new Set(shop.expectedItems()));

    for (const file of ['callbacks.ts', 'callbacks.test.ts']) cpSync(join(ROOT, 'examples', file), join(folder, file));
    expect(await succeeds('npx', '--no', '--', 'playwright', 'test', 'callbacks.test.ts')).toContain('1 passed');
  });
}
