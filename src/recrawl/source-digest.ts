import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Jiti } from 'jiti';
import { BUILT_IN } from '../core/built-in.js';
import { digest } from '../core/fingerprint.js';
import { lazy } from '../util/lazy.js';
import { moduleLoader } from '../util/module-loader.js';

const OWN_FILE = fileURLToPath(import.meta.url);
const OWN_FOLDER = fileURLToPath(new URL('..', import.meta.url));
const IMPORT = /\b(?:from|import|require)\s*\(?\s*(['"`])([^'"`\s]+)\1/g;
const SCRIPT = /\.[cm]?[jt]sx?$/;
const ENDINGS = ['', '.ts', '.js', '.tsx', '.mts', '.mjs', '.cts', '.cjs', '.json', '/index.ts', '/index.js'];

/** The files of the subclasses being constructed, or failing those, of the code that called `new`. */
export function filesUnderConstruction(base: abstract new (...options: never[]) => unknown): string[] {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder: { stack?: NodeJS.CallSite[] } = {};
  Object.assign(Error, { prepareStackTrace: (_: Error, sites: NodeJS.CallSite[]) => sites, stackTraceLimit: 20 });
  Error.captureStackTrace(holder, base);
  const sites = holder.stack ?? [];
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  const caller = sites.findIndex((site) => !site.isConstructor());
  const classFiles = usersFiles(caller < 0 ? sites : sites.slice(0, caller));
  return classFiles.length > 0 ? classFiles : usersFiles(sites.slice(caller, caller + 1));
}

function usersFiles(sites: NodeJS.CallSite[]): string[] {
  const names = sites.map((site) => site.getFileName() ?? '');
  const paths = names.map((name) => (name.startsWith('file:') ? fileURLToPath(name) : name));
  // A user's frame in this very file means that they have bundled their spider with the library.
  return paths.filter((path) => isAbsolute(path) && (path === OWN_FILE || !path.startsWith(OWN_FOLDER)));
}

/** A digest of files and of the local modules that they import. Paths are left out, so that a project can move. */
export function sourceDigest(entryFiles: readonly string[]): string {
  const files = new Set(entryFiles.filter(isFile));
  const digests: string[] = [];
  const loader = lazy(() => moduleLoader(entryFiles[0] as string, { fsCache: false }));
  for (const file of files) {
    const source = readFileSync(file, 'utf8');
    digests.push(digest(source.replaceAll('\r\n', '\n')));
    if (!SCRIPT.test(file)) continue;
    for (const [, , specifier = ''] of source.matchAll(IMPORT)) {
      const imported = specifier.startsWith('.')
        ? resolveRelative(specifier, file)
        : resolveLinked(specifier, file, loader);
      if (imported && !imported.startsWith(OWN_FOLDER)) files.add(imported);
    }
  }
  return digest(digests.join());
}

function resolveRelative(specifier: string, importer: string): string | undefined {
  const path = resolve(dirname(importer), specifier);
  const typeScriptTwin = path.replace(/\.([cm]?)js(x?)$/, '.$1ts$2');
  return [...ENDINGS.map((ending) => path + ending), typeScriptTwin].find(isFile);
}

/** `#aliases`, tsconfig `paths` and workspace packages are the user's own code too. */
function resolveLinked(specifier: string, importer: string, loader: () => Jiti): string | undefined {
  if (specifier.startsWith('reprise-crawler')) return undefined;
  const path =
    attempt(() => fileURLToPath(specifier)) ??
    attempt(() => createRequire(importer).resolve(specifier)) ??
    attempt(() => fileURLToPath(loader().esmResolve(specifier)));
  return path && isAbsolute(path) && isFile(path) && !path.includes(`${sep}node_modules${sep}`) ? path : undefined;
}

/** The pattern for imports also matches prose in comments and strings, which resolves to nothing. */
function attempt(resolveImport: () => string): string | undefined {
  try {
    return resolveImport();
  } catch {
    return undefined;
  }
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The source of the user's classes behind an object. Ours are left out, so that an upgrade makes nothing stale. */
export function classSources(instance: object): string[] {
  const sources: string[] = [];
  for (let type = instance.constructor; type?.prototype && type !== Object; type = Object.getPrototypeOf(type)) {
    if (Object.hasOwn(type, BUILT_IN)) break;
    sources.push(String(type));
  }
  return sources;
}
