import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Daemon, startProgram } from '../../fixtures/servers/daemon.js';
import { LOOPBACK } from '../../fixtures/servers/loopback.js';
import { SHOP } from '../contenders/shared/sites.js';
import { PYTHON, requireDebianPackage } from '../harness/debian.js';
import type { App } from './app.js';
import { appFolder, buildApp, PRODUCTION, packageCommand } from './install.js';

/** These servers would otherwise outlive a stop for as long as a browser keeps a connection open. */
const PROMPT_STOP = {
  NEXT_MANUAL_SIG_HANDLE: 'true',
  SHUTDOWN_TIMEOUT: '1',
  GUNICORN_CMD_ARGS: '--graceful-timeout=1',
};

/** One build holds the three Next.js shops, each under a path of its own. */
export function nextShop(variant: 'plain' | 'nonce' | 'suspense'): App {
  const env = { NEXT_PUBLIC_RELEASE: '' };
  const build = (release: string): void => {
    env.NEXT_PUBLIC_RELEASE = release;
    buildApp('next', 'next', { env, output: `build/${release}` });
  };
  const start = (): Promise<Daemon> => {
    build('1');
    return serve('next', packageCommand('next'), () => ['start', '--hostname', LOOPBACK], env);
  };
  const redeploy = (server: Daemon): Promise<void> => {
    build('2');
    return server.restart();
  };
  return { ...shop(`${variant}/`, start), redeploy };
}

export const svelteKitShop = shop('', () => {
  buildApp('sveltekit', 'vite');
  return serve('sveltekit', process.execPath, () => ['build/index.js']);
});

export const apolloShop = shop('', () => {
  buildApp('apollo', 'vite');
  return serve('apollo', process.execPath, () => ['server.js']);
});

export const djangoShop = shop('', () => {
  requireDebianPackage('python3-django');
  requireDebianPackage('python3-gunicorn');
  return serve('django', PYTHON, (port) => [
    '-B',
    '-m',
    'gunicorn',
    '--threads=8',
    `--bind=${LOOPBACK}:${port}`,
    'shop',
  ]);
});

function shop(base: string, start: App['start']): App {
  return {
    selectors: SHOP,
    startPath: `${base}page/1`,
    productPath: (id) => `${base}product/${id}`,
    start,
    saveListing: (folder, listing) => saveRow(join(folder, 'listings'), listing.number, listing),
    saveProduct: (folder, product) => saveRow(join(folder, 'products'), product.id, product),
  };
}

function serve(app: string, program: string, args: (port: number) => string[], own = {}): Promise<Daemon> {
  return startProgram(app, ({ port, folder }) => {
    mkdirSync(join(folder, 'sessions'), { recursive: true });
    const env = { ...PRODUCTION, ...PROMPT_STOP, ...own, HOST: LOOPBACK, PORT: String(port), SHOP_FOLDER: folder };
    return { program, args: args(port), cwd: appFolder(app), env };
  });
}

function saveRow(table: string, key: number, row: object): void {
  mkdirSync(table, { recursive: true });
  writeFileSync(join(table, `${key}.json`), JSON.stringify(row));
}
