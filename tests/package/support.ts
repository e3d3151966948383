import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test as base } from '@playwright/test';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Runs a program as a user's shell would, without the variables that npm and the runner set. */
export function run(cwd: string, command: string, ...args: string[]) {
  const inherited = /^(PW_|TEST_|FORCE_COLOR|npm_(package|lifecycle|config_local_prefix))/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));
  return new Promise<{ ok: boolean; stdout: string; output: string }>((resolve) => {
    execFile(command, args, { cwd, env }, (error, stdout, stderr) =>
      resolve({ ok: !error, stdout, output: stdout + stderr }),
    );
  });
}

/** `folder` is a user's project outside the checkout, with nothing installed. */
export const test = base.extend<{ folder: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: the runner reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'reprise-user-'));
    writeFileSync(join(folder, 'package.json'), '{"type":"module","private":true}');
    await use(folder);
    rmSync(folder, { recursive: true, force: true });
  },
});

export function linkPackages(folder: string) {
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/reprise-crawler'));
  for (const name of ['zod', 'pino', 'playwright', '@playwright', '@types']) {
    symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name));
  }
}

export function typeCheck(folder: string, ...args: string[]) {
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  return run(
    folder,
    process.execPath,
    tsc,
    '--strict',
    '--noEmit',
    '--module',
    'nodenext',
    '--pretty',
    'false',
    ...args,
  );
}

/** Each block is padded with empty lines, so that its line numbers are the document's. */
export function codeBlocks(document: string) {
  const text = readFileSync(join(ROOT, document), 'utf8');
  return [...text.matchAll(/^ *```(?:ts|typescript)\b.*\n([\s\S]*?)^ *```/gm)].map(
    (match) => '\n'.repeat(text.slice(0, match.index).split('\n').length) + match[1],
  );
}
