import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

export const PACKAGE_NAME = 'reprise-crawler';
export const SPIDER_FILE = /\.[cm]?[jt]s$/i;
export const OWN_MANIFEST = fileURLToPath(new URL('../../package.json', import.meta.url));

interface Manifest {
  version: string;
  bin?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

/**
 * The `reprise` of the installation that a spider's imports lead to, when that is not this one. Handing the command
 * over keeps to one copy of the library, and to the version that the project chose.
 */
export function projectsOwnCommand(file: string): string | undefined {
  const manifest = SPIDER_FILE.test(file) ? manifestOf(PACKAGE_NAME, file) : undefined;
  if (!manifest || manifest === OWN_MANIFEST) return undefined;
  const { bin } = readManifest(manifest);
  return bin?.reprise && pathToFileURL(resolve(dirname(manifest), bin.reprise)).href;
}

export function readManifest(path: string): Manifest {
  return JSON.parse(readFileSync(path, 'utf8'));
}

/** The path of a package's `package.json`, if `file` can import that package. */
export function manifestOf(name: string, file: string): string | undefined {
  try {
    return createRequire(resolve(file)).resolve(`${name}/package.json`);
  } catch {
    return undefined;
  }
}
