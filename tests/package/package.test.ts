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
  expect(loaded).toContain('p-limit');
  expect(
    loaded.filter((name) => /zod|playwright|libsql|bullmq|ioredis|parse5|htmlparser|xpath|saxes/.test(name)),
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

test("a failing test's report holds the log, the pages and the callback's error", async ({ folder }) => {
  linkPackages(folder);
  writeFileSync(
    join(folder, 'failing.test.js'),
    `import { Spider } from 'reprise-crawler';
    import { expect, test } from 'reprise-crawler/test';
    class Shop extends Spider {
      concurrency = 1;
      parse(response) { return { price: response.css('.price::text').get().trim() }; }
    }
    test('fails', async ({ site, crawl }) => {
      const shop = await site({
        '/down': { status: 500, body: '<h1>Sorry</h1>' },
        '/kettle': '<h1></h1><script>document.querySelector("h1").append("Ket" + "tle"); null.price</script>',
      });
      const startUrls = [shop.url + '/down', shop.url + '/kettle'];
      expect((await crawl(Shop, { startUrls, maxRetries: 0 })).items).toHaveLength(1);
    });`,
  );

  const runner = 'node_modules/@playwright/test/cli.js';
  const { stdout } = await run(folder, process.execPath, runner, 'test', '--reporter=json');

  const { attachments, errors } = JSON.parse(stdout).suites[0].specs[0].tests[0].results[0];
  const attached = (ending: string) => {
    const { body, path } = attachments.find(({ name }: { name: string }) => name.endsWith(ending));
    return (path ? readFileSync(path) : Buffer.from(body, 'base64')).toString();
  };
  expect(attached('crawl log')).toContain('500');
  expect(attached('/down: HTML')).toContain('<h1>Sorry</h1>');
  expect(attached('/kettle: HTML')).toContain('<h1>Kettle</h1>');
  expect(attached('/kettle: errors')).toContain("null (reading 'price')");
  for (const picture of ['.png', '/kettle: picture']) expect(attached(picture).slice(1, 4)).toBe('PNG');
  expect(errors[0].message).toContain('toHaveLength');
  expect(errors[1]).toMatchObject({ message: expect.stringContaining("(reading 'trim')"), location: { line: 5 } });
});

const sources: Record<string, (folder: string) => Promise<string>> = {
  'a pack file': async (folder) => {
    // Packing runs the build, which must not rewrite dist/ under the other tests.
    const copy = join(folder, 'node_modules/.source');
    cpSync(ROOT, copy, {
      recursive: true,
      filter: (path) => !/^(node_modules|\.git|bench|test-results)$/.test(path.slice(ROOT.length)),
    });
    const [{ filename }] = JSON.parse((await run(copy, 'npm', 'pack', '--json', '--ignore-scripts')).stdout);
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
      // A warning about the machine's own settings for npm says nothing of the package.
      expect(output).not.toMatch(/^npm warn (?!Unknown (?:env|user) config)/m);
      return stdout;
    };
    const { devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
    const compiler = `typescript@${devDependencies.typescript}`;
    await succeeds('npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', await source(folder), compiler);
    const installed = readdirSync(join(folder, 'node_modules/reprise-crawler'), { recursive: true, encoding: 'utf8' });
    expect(installed).toEqual(
      expect.arrayContaining(['dist/index.js.map', 'docs/spiders.md', 'examples/callbacks.ts']),
    );
    expect(
      installed.filter((file) => !/^(dist|docs|examples|node_modules|package\.json|README|LICEN[CS]E)/.test(file)),
    ).toEqual([]);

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
