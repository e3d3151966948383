import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';

function check(files: Record<string, string>) {
  const folder = test.info().outputPath('src');
  for (const [name, source] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), source);
  }
  const args = ['node_modules/jiti/lib/jiti-cli.mjs', 'scripts/check-imports.ts', folder];
  const cwd = fileURLToPath(new URL('../..', import.meta.url));
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  return { status, stderr };
}

test('accepts imports that point up, types of confined libraries, and examples in comments', () => {
  const { status } = check({
    'core/request.ts': "import type { Page } from 'playwright';\n// import('undici')\ntype A = import('undici').Agent;",
    'http/client.ts': "import { Agent } from 'undici';\nimport { Request } from '../core/request.js';",
    'browser/launch.ts': "const { chromium } = await import('playwright');",
    'index.ts': "export * from './http/client.js';",
  });

  expect(status).toBe(0);
});

test('refuses an import that points down, even of a type', () => {
  const { status, stderr } = check({
    'core/request.ts': "import type {\n  Spider,\n} from '../spider/spider.js';",
    'spider/spider.ts': '',
  });

  expect(status).toBe(1);
  expect(stderr).toContain('core/request.ts imports spider/spider.ts');
});

test('refuses a circle within one part', () => {
  const { status, stderr } = check({
    'core/a.ts': "import './b.js';",
    'core/b.ts': "export { c } from './c.js';",
    'core/c.ts': "export const c = await import('./a.js');",
  });

  expect(status).toBe(1);
  expect(stderr).toContain('core/a.ts → core/b.ts → core/c.ts → core/a.ts');
});

test('refuses playwright and undici outside their parts, however they are loaded', () => {
  const { status, stderr } = check({
    'engine/inline.ts': "import { type Page } from 'playwright';",
    'engine/lazy.ts': "const undici = await import('undici');",
    'engine/required.ts': "const agent = createRequire(import.meta.url)('undici/lib/dispatcher/agent.js');",
  });

  expect(status).toBe(1);
  expect(stderr).toContain('engine/inline.ts loads playwright');
  expect(stderr).toContain('engine/lazy.ts loads undici');
  expect(stderr).toContain('engine/required.ts loads undici/lib');
});

test('sees the packages that lazyPackage loads, whatever its type argument', () => {
  const { status, stderr } = check({
    'engine/plain.ts': "const undici = lazyPackage('undici');",
    'engine/typed.ts': "const playwright = lazyPackage<typeof import('playwright')>('playwright');",
    'engine/long.ts':
      "const undici = lazyPackage<{\n  get: () => Promise<void>;\n  size: number;\n}>(\n  'undici',\n);",
    'http/allowed.ts': "const undici = lazyPackage<typeof Undici>('undici');",
  });

  expect(status).toBe(1);
  expect(stderr.match(/^\S+ loads \w+/gm)).toEqual([
    'engine/long.ts loads undici',
    'engine/plain.ts loads undici',
    'engine/typed.ts loads playwright',
  ]);
});

test('keeps the server to the public interface, and the library from loading the server', () => {
  const { status, stderr } = check({
    'server/good.ts': "import { Spider } from '../index.js';\nimport './inner.js';\nimport { z } from 'zod';",
    'server/inner.ts': "import type { Stats } from '../core/stats.js';",
    'cli/serve.ts': "await import('../server/good.js');",
    'core/stats.ts': "import '../server/inner.js';",
    'index.ts': '',
  });

  expect(status).toBe(1);
  expect(stderr.trim().split('\n')).toEqual([
    'core/stats.ts imports server/inner.ts, but server comes after core.',
    'server/inner.ts imports core/stats.ts, but server may use only the public interface, index.ts.',
  ]);
});

test('refuses a folder that has no place in the order', () => {
  const { status, stderr } = check({ 'utilities/text.ts': '' });

  expect(status).toBe(1);
  expect(stderr).toContain('utilities/text.ts is in none of the known parts');
});
