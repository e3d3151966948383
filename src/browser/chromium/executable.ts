import { accessSync, constants, existsSync, readdirSync, statSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { SetupError } from '../../core/errors.js';
import { lazyPackage } from '../../util/lazy.js';

/** Through `require`: an `import` would first scan Playwright's megabytes of CommonJS for their exports. */
export const playwright = lazyPackage<typeof import('playwright')>('playwright');

/** The headless shell starts and renders fastest, but cannot show a window. */
const SHELLS = ['chromium-headless-shell', 'chrome-headless-shell'];
const SHELL_NAME = /headless[-_]shell(\.exe)?$/;
const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];

const HOW_TO_INSTALL =
  'Install one with "npx playwright install --only-shell chromium", or on Debian with ' +
  '"sudo apt-get install chromium-headless-shell".';

const NEEDS_A_WINDOW =
  '"headless: false" needs a full Chromium, as the headless shell cannot show a window. Install one with ' +
  '"npx playwright install chromium", or on Debian with "sudo apt-get install chromium".';

export interface FoundBrowser {
  path: string;
  /** Where it was found. */
  source: 'executablePath' | 'REPRISE_BROWSER' | "Playwright's own build" | 'PATH';
}

/** Throws a SetupError that says how to install a browser when there is none. */
export async function findBrowser(
  options: { executablePath?: string; headless?: boolean } = {},
): Promise<FoundBrowser> {
  const { executablePath, headless = true } = options;
  const named = executablePath ?? (process.env.REPRISE_BROWSER || undefined);
  if (named !== undefined) {
    const source = executablePath === undefined ? 'REPRISE_BROWSER' : 'executablePath';
    const path = isExecutable(named) ? named : onPath(named);
    if (path && !headless && SHELL_NAME.test(basename(path)))
      throw new SetupError(`${source} names "${named}", a headless shell. ${NEEDS_A_WINDOW}`);
    if (path) return { path, source };
    throw new SetupError(`${source} names "${named}", which is not a browser that can be run. ${HOW_TO_INSTALL}`);
  }
  const own = playwrightsBuild(headless);
  if (own) return { path: own, source: "Playwright's own build" };
  const path = (headless ? [...SHELLS, ...BROWSERS] : BROWSERS).map(onPath).find(Boolean);
  if (path) return { path, source: 'PATH' };
  if (!headless) throw new SetupError(`No browser with a window was found. ${NEEDS_A_WINDOW}`);
  throw new SetupError(`No browser was found. ${HOW_TO_INSTALL} Or name yours in REPRISE_BROWSER.`);
}

function playwrightsBuild(headless: boolean): string | undefined {
  const full = playwright().chromium.executablePath();
  // Playwright tells only where its full build is. The shell of the same revision lies beside it.
  const shellFolder = full.replace(/chromium-(\d+)[\\/].*$/, 'chromium_headless_shell-$1');
  if (headless && shellFolder !== full && existsSync(shellFolder)) {
    const files = readdirSync(shellFolder, { recursive: true, encoding: 'utf8' });
    const shell = files.find((file) => SHELL_NAME.test(basename(file)));
    if (shell) return join(shellFolder, shell);
  }
  return isExecutable(full) ? full : undefined;
}

function onPath(command: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, command)).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
