// Installs the oldest Node.js that the package supports, and the newest there is, for tests/package/node-versions.test.ts.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findOnPath, ROOT, run } from './run.js';

const { engines } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const PACKAGES = { oldest: `nodejs=${engines.node.replace('>=', '')}`, newest: 'nodejs' };

if (findOnPath('micromamba')) {
  for (const [name, spec] of Object.entries(PACKAGES)) {
    const folder = join(ROOT, 'node_modules/.cache', `node-${name}`);
    if (existsSync(join(folder, 'bin/node'))) continue;
    if (run('micromamba', ['create', '--quiet', '--yes', '--prefix', folder, '--channel', 'conda-forge', spec]))
      continue;
    console.error(`micromamba could not install ${spec}.`);
    process.exitCode = 1;
  }
} else {
  console.error('Without micromamba, the tests on other versions of Node.js will be skipped.');
}
