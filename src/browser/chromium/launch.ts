import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright';
import { messageOf, SetupError } from '../../core/errors.js';
import type { BrowserClientOptions } from '../options.js';
import { findBrowser } from './executable.js';
import { loadChromium } from './playwright.js';
import { TempFolders } from './temp-folders.js';
import { launchUnreferenced } from './unref.js';

const DISABLED_FEATURES = [
  // Each would give every navigation a new frame host or process, which costs a fifth of the speed.
  'RenderDocument',
  'ProactivelySwapBrowsingInstance',
  // Chromium heeds only the last --disable-features, so what Playwright needs off is named again.
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'DestroyProfileOnBrowserClose',
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'ThirdPartyStoragePartitioning',
  'Translate',
];

const ENABLED_FEATURES = [
  // Spares every request two hops between processes.
  'NetworkServiceInProcess2',
  // Playwright's own, for the same reason as above.
  'CDPScreenshotNewSurface',
];

// A warm tab holds its past pages until a full collection. These bring one early, and save a fifth of the memory.
const V8_FLAGS = ['--initial-old-space-size=8', '--memory-balancer'];

export interface OpenBrowser {
  browser: Browser;
  close(): Promise<void>;
}

/** With `imagesOff`, the browser does not even ask for images, which is much cheaper than refusing each. */
export async function launchBrowser(options: BrowserClientOptions, imagesOff: boolean): Promise<OpenBrowser> {
  const { proxy: _proxy, args = [], ...given } = options.launchOptions ?? {};
  const headless = options.headless ?? given.headless ?? true;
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
        args: browserArguments([...args, ...ownArgs], imagesOff),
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

export function browserArguments(given: string[], imagesOff: boolean): string[] {
  const merged = (flag: string, own: string[]): string =>
    flag + [...own, ...given.filter((arg) => arg.startsWith(flag)).map((arg) => arg.slice(flag.length))].join();
  return [
    '--disable-quic',
    // Frames in the page's own process are reached by its blocking and headers.
    '--disable-site-isolation-trials',
    ...given.filter((arg) => !/^--(enable-features|disable-features|blink-settings|js-flags)=/.test(arg)),
    // UTF-8 in a page that declares no charset is then recognised.
    merged('--blink-settings=', ['defaultTextEncodingName=UTF-8', `imagesEnabled=${!imagesOff}`]),
    merged('--disable-features=', DISABLED_FEATURES),
    merged('--enable-features=', ENABLED_FEATURES),
    merged('--js-flags=', V8_FLAGS),
  ];
}

/** Playwright makes this folder and does not say where. */
async function profileFolderOf(browser: Browser): Promise<string | undefined> {
  const session = await browser.newBrowserCDPSession();
  const { commandLine } = await session.send('SystemInfo.getInfo');
  return /--user-data-dir=(.+?playwright_chromiumdev_profile-\w+)/.exec(commandLine)?.[1];
}
