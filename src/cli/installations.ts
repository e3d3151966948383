import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

export const PACKAGE_NAME = 'reprise-crawler';
export const SPIDER_FILE = /\.[cm]?[jt]s$/i;

/**
 * The `reprise` of the installation that a spider's imports lead to, when that is not this one. Handing the command
 * over keeps to one copy of the library, and to the version that the project chose.
 */
export function projectsOwnCommand(file: string): string | undefined {
  const manifest = SPIDER_FILE.test(file) ? manifestSeenFrom(file) : undefined;
  if (!manifest || manifest === fileURLToPath(new URL('../../package.json', import.meta.url))) return undefined;
  const { bin } = JSON.parse(readFileSync(manifest, 'utf8')) as { bin?: { reprise?: string } };
  return bin?.reprise && pathToFileURL(resolve(dirname(manifest), bin.reprise)).href;
}

function manifestSeenFrom(file: string): string | undefined {
  try {
    return createRequire(resolve(file)).resolve(`${PACKAGE_NAME}/package.json`);
  } catch {
    return undefined;
  }
}
