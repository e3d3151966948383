import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from '@playwright/test';

test('undici is pinned, and the Agent that is loaded by its path is the public one', () => {
  const require = createRequire(import.meta.url);
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(dependencies.undici).toBe(require('undici/package.json').version);
  expect(require('undici/lib/dispatcher/agent.js')).toBe(require('undici').Agent);
});
