import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base } from '../../http/site.js';

export const test = base.extend<{ folder: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const parent = mkdtempSync(join(tmpdir(), 'folders-'));
    await use(join(parent, 'out'));
    rmSync(parent, { recursive: true });
  },
});

/** The text of each file that is not hidden, by its path. */
export function filesIn(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const shown = paths.filter((path) => !path.startsWith('.') && statSync(join(folder, path)).isFile());
  return Object.fromEntries(shown.sort().map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}
