import type { ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { mkdtemp } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright';
import { messageOf, SetupError } from '../../core/errors.js';
import type { BrowserClientOptions } from '../options.js';
import { browserArguments } from './arguments.js';
import { findBrowser, playwright } from './executable.js';
import { TempFolders } from './temp-folders.js';
import { ignoreFailure } from './timeout.js';

export interface OpenBrowser {
  browser: Browser;
  close(): Promise<void>;
}

export interface LaunchedBrowser extends OpenBrowser {
  isSandboxed: boolean;
}

/** The browsers, by path or channel, that have started only without their sandbox. */
const cannotSandbox = new Set<string | undefined>();

/** With `imagesOff`, the browser does not even ask for images, which is much cheaper than refusing each. */
export async function launchBrowser(options: BrowserClientOptions, imagesOff: boolean): Promise<LaunchedBrowser> {
  const { chromiumSandbox, args = [], executablePath, channel } = options.launchOptions ?? {};
  if (chromiumSandbox !== undefined) return launchWith(options, imagesOff, chromiumSandbox);
  const program = options.executablePath ?? executablePath ?? channel;
  if (process.getuid?.() === 0 || args.includes('--no-sandbox') || cannotSandbox.has(program))
    return launchWith(options, imagesOff, false);
  try {
    return await launchWith(options, imagesOff, true);
  } catch (error) {
    // A start that failed for another reason, such as a busy machine, must not cost the sandbox.
    if (!/sandbox|namespace|zygote/i.test(complaintOf(Object(error).cause))) throw error;
    const launched = await launchWith(options, imagesOff, false);
    cannotSandbox.add(program);
    return launched;
  }
}

async function launchWith(
  options: BrowserClientOptions,
  imagesOff: boolean,
  isSandboxed: boolean,
): Promise<LaunchedBrowser> {
  const { proxy: _proxy, args = [], ...given } = options.launchOptions ?? {};
  const headless = options.headless ?? given.headless ?? true;
  // Drawing in the browser's own process is cheaper, but would take that work out of the sandbox.
  const drawing = headless && !isSandboxed ? ['--in-process-gpu'] : [];
  const named = options.executablePath ?? given.executablePath;
  const executablePath =
    given.channel && !named ? undefined : (await findBrowser({ executablePath: named, headless })).path;
  const folder = await mkdtemp(join(tmpdir(), 'reprise-'));
  const tempFolders = new TempFolders(folder);
  try {
    const launch = (...ownArgs: string[]): Promise<Browser> =>
      playwright().chromium.launch({
        handleSIGINT: false,
        handleSIGTERM: false,
        handleSIGHUP: false,
        timeout: 60_000,
        artifactsDir: folder,
        ...given,
        env: { ...(given.env ?? process.env), TMPDIR: folder },
        args: browserArguments([...drawing, ...args, ...ownArgs], imagesOff),
        chromiumSandbox: isSandboxed,
        headless,
        executablePath,
      });
    const browser = await (options.keepAlive === undefined ? launch() : launchUnreferenced(launch));
    profileFolderOf(browser).then((profile) => tempFolders.add(profile), ignoreFailure);
    return { browser, isSandboxed, close: () => browser.close().finally(() => tempFolders.cleanUp()) };
  } catch (cause) {
    await tempFolders.cleanUp();
    const detail = complaintOf(cause).split('\n').slice(0, 8).join('\n');
    throw new SetupError(`The browser ${executablePath ?? given.channel} did not start. ${detail}`, { cause });
  }
}

/**
 * Launches a browser that does not keep Node.js running. Playwright ends it when Node.js exits, but does not hand out
 * its process, so that is found among the new children by a switch that means nothing to Chromium.
 */
async function launchUnreferenced<T>(launch: (marker: string) => Promise<T>): Promise<T> {
  const marker = `--reprise-browser=${randomUUID()}`;
  const children: ChildProcess[] = [];
  const note = (message: unknown): void => void children.push((message as { process: ChildProcess }).process);
  subscribe('child_process', note);
  const launched = await launch(marker).finally(() => unsubscribe('child_process', note));
  const browser = children.find(({ spawnargs }) => spawnargs?.includes(marker));
  browser?.unref();
  for (const pipe of browser?.stdio ?? []) (pipe as Socket | null)?.unref();
  return launched;
}

/** Playwright's error with the browser's own output, but not its command line. */
function complaintOf(error: unknown): string {
  return messageOf(error).replace(/^.*<launching>.*\n?/gm, '');
}

/** Playwright makes this folder and does not say where. */
async function profileFolderOf(browser: Browser): Promise<string | undefined> {
  const session = await browser.newBrowserCDPSession();
  const { commandLine } = await session.send('SystemInfo.getInfo');
  return /--user-data-dir=(.+?playwright_chromiumdev_profile-\w+)/.exec(commandLine)?.[1];
}
