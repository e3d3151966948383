import { accessSync, constants, existsSync, mkdirSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SetupError, usageError } from '../core/errors.js';
import { redact } from '../core/url.js';

/** `s3://bucket/items.csv` would otherwise become a local folder named `s3:`. */
export function refuseUrl(given: string | URL, kind: 'file' | 'folder'): void {
  if (given instanceof URL ? given.protocol === 'file:' : !/^[a-z][\w+.-]+:\/\//i.test(given)) return;
  throw usageError(
    `Cannot export to ${redact(String(given))}: it is a URL. Export to a local ${kind}, and upload that.`,
  );
}

/** The absolute path that a pipeline was given. */
export function absolutePath(given: string | URL, pipeline: string, kind: 'file' | 'folder'): string {
  refuseUrl(given, kind);
  if (given instanceof URL) return resolve(fileURLToPath(given));
  if (typeof given === 'string' && given.trim() !== '') return resolve(given);
  throw usageError(`${pipeline} needs the path of a ${kind} as its first argument.`);
}

/** Makes the folder, checks that the file can be written, and gives its path with links resolved. */
export function preparePath(path: string): string {
  mkdirSync(dirname(path), { recursive: true });
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) {
    const kind = stats.isDirectory() ? 'a folder' : 'not a regular file';
    throw new SetupError(`Cannot export to ${path}: it is ${kind}. Give the path of a file.`);
  }
  if (stats) accessSync(path, constants.W_OK);
  const real = stats ? realpathSync(path) : join(realpathSync(dirname(path)), basename(path));
  accessSync(dirname(real), constants.W_OK);
  return real;
}

/** `items.csv` with the label `dev` is `items.dev.csv`. */
export function labelled(path: string, label: string): string {
  const extension = extname(path);
  return `${path.slice(0, path.length - extension.length)}.${label}${extension}`;
}

/** A hidden file that belongs to an export. */
export function besideExport(path: string, role: string): string {
  return join(dirname(path), `.${basename(path)}.${role}`);
}

const STORE_ENDING = /\.[\w-]{6}\.dataset$/;

/** The stores that crawls keep beside an export, newest first. */
export function storesOfExport(path: string): string[] {
  const start = besideExport(resolve(path), '');
  const names = existsSync(dirname(start)) ? readdirSync(dirname(start)) : [];
  return names
    .map((name) => join(dirname(start), name))
    .filter((file) => file.startsWith(start) && STORE_ENDING.test(file))
    .sort((first, second) => statSync(second).mtimeMs - statSync(first).mtimeMs);
}

/** The path that `storesOfExport` finds such a file by. */
export function exportOfStore(file: string): string {
  return join(dirname(file), basename(file).slice(1).replace(STORE_ENDING, ''));
}
