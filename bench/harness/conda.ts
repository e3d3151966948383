import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { run } from '../../scripts/setup/run.js';

/** Debian 12 has only Scrapy 2.8, from 2023. */
export const SCRAPY = 'scrapy=2.14';

/** Installs a package from conda-forge into a folder of its own if it is absent, and gives that folder's Python. */
export function pythonWith(specification: string): string {
  const prefix = fileURLToPath(new URL(`../build/${specification}`, import.meta.url));
  const python = join(prefix, 'bin/python');
  if (!existsSync(python))
    run('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', specification]);
  if (!existsSync(python)) throw new Error(`${specification} could not be installed. It needs micromamba on the PATH.`);
  return python;
}
