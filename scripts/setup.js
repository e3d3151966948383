// Makes a fresh clone ready to run. Plain JavaScript, since it runs before anything is installed.
// --servers adds the programs that tests and benchmarks crawl; --bench adds the benchmark's own packages.
import { join } from 'node:path';
import { installWithApt } from './setup/apt.js';
import { findBrowser } from './setup/browser.js';
import { installPackages } from './setup/packages.js';
import { ROOT, run } from './setup/run.js';

async function installBrowser() {
  if (await findBrowser()) return;
  if (installWithApt(['chromium-headless-shell'])) return;
  if (run(process.execPath, ['node_modules/playwright/cli.js', 'install', '--only-shell', 'chromium'])) return;
  throw new Error('No browser could be installed. Install Chromium or Chrome, or set REPRISE_BROWSER to its path.');
}

async function installServers() {
  const { createJiti } = await import('jiti');
  const { DEBIAN_PACKAGES, isInstalled, missing } = await createJiti(import.meta.url).import(
    '../fixtures/servers/programs.ts',
  );
  const names = Object.keys(DEBIAN_PACKAGES);
  installWithApt(names.filter((name) => !isInstalled(name)).map((name) => DEBIAN_PACKAGES[name]));
  const reason = missing(...names);
  if (reason) console.error(`${reason}\nTests that need these will be skipped.`);
}

try {
  installPackages(ROOT);
  if (process.argv.includes('--bench')) installPackages(join(ROOT, 'bench'));
  await installBrowser();
  if (process.argv.includes('--servers')) await installServers();
  if (!run(process.execPath, ['scripts/build.js'])) throw new Error('The source does not compile.');
} catch (error) {
  console.error(`Set-up failed: ${error.message}`);
  process.exitCode = 1;
}
