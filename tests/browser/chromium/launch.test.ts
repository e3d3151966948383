import { execFile, spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findBrowser } from '../../../src/browser/chromium/executable.js';
import { launchBrowser } from '../../../src/browser/chromium/launch.js';
import { expect, test } from '../support.js';

test("our lists of features hold all of Playwright's, and the user's", async () => {
  const args = ['--disable-features=Mine', '--enable-features=Yours'];
  const { browser, close } = await launchBrowser({ launchOptions: { args } }, true);
  const { commandLine } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getInfo');
  await close();
  for (const [flag, users] of args.map((arg) => arg.split('='))) {
    const lists = [...commandLine.matchAll(new RegExp(`${flag}=(\\S+)`, 'g'))].map(([, list]) => list.split(','));
    expect(lists.length).toBeGreaterThan(1);
    expect(lists.at(-1)).toEqual(expect.arrayContaining([...lists[0], users]));
  }
});

test('headless: false with only the headless shell says that a full Chromium is needed', async () => {
  const folder = test.info().outputPath('bin');
  mkdirSync(folder, { recursive: true });
  const executablePath = `${folder}/chromium-headless-shell`;
  writeFileSync(executablePath, '', { mode: 0o755 });
  await expect(findBrowser({ executablePath, headless: false })).rejects.toThrow('needs a full Chromium');

  const script = `import { BrowserClient } from 'reprise-crawler';
    await new BrowserClient({ headless: false }).fetch('http://127.0.0.1/');`;
  const env = { PATH: folder, PLAYWRIGHT_BROWSERS_PATH: folder };
  const { stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', script], { env });
  expect(String(stderr)).toContain('needs a full Chromium');
});

test('an ordinary user gets the sandbox where it can start, and a browser without it where it cannot', async ({
  site,
}) => {
  const folder = mkdtempSync(join(tmpdir(), 'sandbox-'));
  chmodSync(folder, 0o777);
  const unable = join(folder, 'unable');
  const switches = '--disable-namespace-sandbox --disable-setuid-sandbox';
  writeFileSync(unable, `#!/bin/sh\nexec ${(await findBrowser()).path} ${switches} "$@"`, { mode: 0o755 });
  const { origin } = await site({ '/': '<h1>Kettle</h1>' });
  const script = `import { BrowserClient } from 'reprise-crawler';
    async function sandboxOf(options) {
      const client = new BrowserClient(options);
      const ask = async (page) => (await page.context().browser().newBrowserCDPSession()).send('SystemInfo.getInfo');
      const { results } = await client.fetch('${origin}', { actions: [ask] }).finally(() => client.close());
      return results[0].commandLine.includes('--no-sandbox') ? 'off' : 'on';
    }
    // This also loads the code, from a folder that another user may be unable to read.
    const found = [await sandboxOf({ launchOptions: { chromiumSandbox: false } })];
    if (process.getuid() === 0) process.setgid(65534), process.setuid(65534);
    const demanded = (options) => sandboxOf({ ...options, launchOptions: { chromiumSandbox: true } }).catch(() => 'fails');
    for (const options of [{}, { executablePath: '${unable}' }]) found.push(await demanded(options), await sandboxOf(options));
    console.log(found.join());`;
  const env = { ...process.env, HOME: folder, TMPDIR: folder, REPRISE_BROWSER: (await findBrowser()).path };
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], { env });
  rmSync(folder, { recursive: true, force: true });
  // The second is for a machine that allows no sandbox at all.
  expect(['off,on,on,fails,off', 'off,fails,off,fails,off']).toContain(stdout.trim());
});
