import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { installPackages } from '../../scripts/setup/packages.js';
import { run } from '../../scripts/setup/run.js';

const SITES = fileURLToPath(new URL('.', import.meta.url));
const GENERATED = new Set(['build', 'node_modules', '.svelte-kit']);

export const PRODUCTION = { NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' };

export function appFolder(app: string): string {
  return join(SITES, 'apps', app);
}

export function packageCommand(name: string): string {
  return join(SITES, 'node_modules/.bin', name);
}

/** Installs the frameworks and runs `<tool> build`, unless the app was last built from the same files. */
export function buildApp(app: string, tool: string, { env = {}, output = 'build' } = {}): void {
  installPackages(SITES);
  const folder = appFolder(app);
  const inputs = [join(SITES, 'package-lock.json'), appFolder('database.js'), ...sourceFiles(folder)];
  const digest = inputs.reduce((hash, file) => hash.update(readFileSync(file)), createHash('sha256')).digest('hex');
  const stamp = join(folder, output, 'source-digest');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;

  if (!run(packageCommand(tool), ['build'], { cwd: folder, env: { ...process.env, ...PRODUCTION, ...env } })) {
    throw new Error(`"${tool} build" failed in ${folder}.`);
  }
  writeFileSync(stamp, digest);
}

function sourceFiles(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !GENERATED.has(name))
    .flatMap((entry) => (entry.isDirectory() ? sourceFiles(join(folder, entry.name)) : join(folder, entry.name)));
}
