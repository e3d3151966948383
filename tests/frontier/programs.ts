import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { test } from '@playwright/test';
import { buildSync } from 'esbuild';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Compiles a program whose imports are relative to the repository, into the test's own folder. */
export function compile(source: string, name = 'program') {
  const path = test.info().outputPath(name, 'main.mjs');
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(dirname(path), 'node_modules'), 'dir');
  buildSync({
    stdin: { contents: source, resolveDir: ROOT, loader: 'ts' },
    outfile: path,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20',
  });
  return path;
}

export function start(path: string, ...args: string[]) {
  return watch(spawn(process.execPath, [path, ...args], { timeout: 120_000, killSignal: 'SIGKILL' }));
}

export function watch(child: ChildProcess) {
  const lines: string[] = [];
  let errors = '';
  const output = createInterface(child.stdout as NodeJS.ReadableStream).on('line', (line) => lines.push(line));
  child.stderr?.on('data', (chunk) => {
    errors += chunk;
  });
  const ended = once(child, 'close').then(([code]) => ({ code, errors, lines }));
  return {
    lines,
    ended,
    async printed(count = 1) {
      while (lines.length < count) {
        const end = await Promise.race([once(output, 'line').then(() => undefined), ended]);
        if (end && lines.length < count) throw new Error(`The program ended early:\n${errors}`);
      }
    },
    kill() {
      child.kill('SIGKILL');
      return ended;
    },
  };
}
