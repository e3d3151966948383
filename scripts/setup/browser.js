import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { findOnPath } from './run.js';

const COMMANDS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'chrome'];

/**
 * The path of an installed Chromium, if there is one.
 * @returns {Promise<string | undefined>}
 */
export async function findBrowser() {
  const chosen = process.env.REPRISE_BROWSER;
  if (chosen && !existsSync(chosen)) throw new Error(`REPRISE_BROWSER names ${chosen}, which does not exist.`);
  return chosen || (await playwrightsBuild()) || COMMANDS.map(findOnPath).find(Boolean);
}

async function playwrightsBuild() {
  const { chromium } = await import('playwright');
  const full = chromium.executablePath();
  // Playwright tells only where its full build is. The headless shell of the same revision lies beside it.
  const shellFolder = full.replace(/chromium-(\d+)[\\/].*$/, 'chromium_headless_shell-$1');
  if (shellFolder !== full && existsSync(shellFolder)) {
    const files = readdirSync(shellFolder, { recursive: true });
    const shell = files.find((file) => /^(chrome-headless-shell|headless_shell)(\.exe)?$/.test(basename(file)));
    if (shell) return join(shellFolder, shell);
  }
  return existsSync(full) ? full : undefined;
}
