import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright';
import { messageOf, SetupError } from '../../core/errors.js';
import type { BrowserClientOptions } from '../options.js';
import { browserArguments } from './arguments.js';
import { findBrowser } from './executable.js';
import { loadChromium } from './playwright.js';
import { TempFolders } from './temp-folders.js';
import { launchUnreferenced } from './unref.js';

export interface OpenBrowser {
  browser: Browser;
  close(): Promise<void>;
}

/** With `imagesOff`, the browser does not even ask for images, which is much cheaper than refusing each. */
export async function launchBrowser(options: BrowserClientOptions, imagesOff: boolean): Promise<OpenBrowser> {
  const { proxy: _proxy, args = [], ...given } = options.launchOptions ?? {};
  const headless = options.headless ?? given.headless ?? true;
  // Drawing in the browser's own process is cheaper, but would take that work out of the sandbox.
  const drawing = headless && !given.chromiumSandbox ? ['--in-process-gpu'] : [];
  const named = options.executablePath ?? given.executablePath;
  const executablePath =
    given.channel && !named ? undefined : (await findBrowser({ executablePath: named, headless })).path;
  const folder = await mkdtemp(join(tmpdir(), 'reprise-'));
  const tempFolders = new TempFolders(folder);
  try {
    const launch = (...ownArgs: string[]): Promise<Browser> =>
      loadChromium().launch({
        handleSIGINT: false,
        handleSIGTERM: false,
        handleSIGHUP: false,
        timeout: 60_000,
        artifactsDir: folder,
        ...given,
        env: { ...(given.env ?? process.env), TMPDIR: folder },
        args: browserArguments([...drawing, ...args, ...ownArgs], imagesOff),
        headless,
        executablePath,
      });
    const browser = await (options.keepAlive === undefined ? launch() : launchUnreferenced(launch));
    void profileFolderOf(browser).then(
      (profile) => tempFolders.add(profile),
      () => {},
    );
    return { browser, close: () => browser.close().finally(() => tempFolders.cleanUp()) };
  } catch (cause) {
    await tempFolders.cleanUp();
    const detail = messageOf(cause)
      .split('\n')
      .filter((line) => !line.includes('<launching>'))
      .slice(0, 8)
      .join('\n');
    throw new SetupError(`The browser ${executablePath ?? given.channel} did not start. ${detail}`, { cause });
  }
}

/** Playwright makes this folder and does not say where. */
async function profileFolderOf(browser: Browser): Promise<string | undefined> {
  const session = await browser.newBrowserCDPSession();
  const { commandLine } = await session.send('SystemInfo.getInfo');
  return /--user-data-dir=(.+?playwright_chromiumdev_profile-\w+)/.exec(commandLine)?.[1];
}
