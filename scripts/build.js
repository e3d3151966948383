// Compiles src/ to dist/. The folder is not emptied first, because tests may be running from it.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from './setup/run.js';

const COMPILED = /\.(js|js\.map|d\.ts)$/;

if (!run(process.execPath, ['node_modules/typescript/bin/tsc'])) process.exit(1);

// tsc leaves the output of deleted sources behind, and it would be packed.
for (const file of readdirSync(join(ROOT, 'dist'), { recursive: true })) {
  const source = join(ROOT, 'src', file.replace(COMPILED, '.ts'));
  if (COMPILED.test(file) && !existsSync(source)) rmSync(join(ROOT, 'dist', file));
}
