import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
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
