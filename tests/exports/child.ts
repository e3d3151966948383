import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';
import { build } from 'esbuild';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** Bundles a script of this folder, so that it starts quickly. The call that runs it says whether it was killed. */
export async function childProcess(script: string) {
  const outfile = test.info().outputPath('child.mjs');
  await build({
    entryPoints: [here(script)],
    outfile,
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
    bundle: true,
    platform: 'node',
    format: 'esm',
    external: ['@libsql/*', 'playwright', 'bullmq', 'ioredis'],
  });
  const env = { ...process.env, NODE_PATH: here('../../node_modules') };
  return async (...args: unknown[]) => {
    const child = spawn(process.execPath, [outfile, ...args.map(String)], { env, stdio: ['ignore', 'ignore', 'pipe'] });
    let stderr = '';
    child.stderr.on('data', (chunk) => {
      stderr += chunk;
    });
    const signal = await new Promise((resolve) => child.on('close', (_code, signal) => resolve(signal)));
    expect(stderr).toBe('');
    return signal === 'SIGKILL';
  };
}
