import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './run.js';

/** Runs `npm ci` in the folder, unless what is installed already agrees with the lock file. */
export function installPackages(folder) {
  if (isUpToDate(folder)) return;
  console.error(`Installing the npm packages of ${folder}`);
  // No dependency needs its install script, and so none gets to download a browser of its own.
  const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  if (!run('npm', args, { cwd: folder, shell: process.platform === 'win32' })) {
    throw new Error(`"npm ci" failed in ${folder}.`);
  }
}

export function isUpToDate(folder) {
  // npm writes this file last, so an install that was cut short lacks it.
  const receipt = join(folder, 'node_modules/.package-lock.json');
  if (!existsSync(receipt)) return false;
  const installed = readPackages(receipt);
  return Object.entries(readPackages(join(folder, 'package-lock.json'))).every(([path, { version, optional }]) => {
    if (path === '' || (optional && !installed[path])) return true;
    return installed[path]?.version === version && existsSync(join(folder, path));
  });
}

function readPackages(file) {
  return JSON.parse(readFileSync(file, 'utf8')).packages;
}
