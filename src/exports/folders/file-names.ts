import { createHash } from 'node:crypto';
import type { HttpResponse } from '../../core/response.js';
import { nameOfFile, percentDecoded, safeName, splitExtension } from '../../util/file-name.js';

/** macOS allows 1,024 bytes in a path. */
const LONGEST_PATH_BYTES = 600;
export const PAGE_ENDING = /(?<=.)\.(?:x?html?|shtml|php|aspx?|jsp|md)$/i;

/** What tells the files of two URLs apart when their names do not. */
function markOf(url: string): string {
  return createHash('sha256').update(url).digest('hex').slice(0, 12);
}

/** Two paths are one file on some disk if this gives the same for both. */
export function foldedPath(path: string): string {
  return path.normalize('NFKC').toLowerCase().toUpperCase();
}

/** The paths that a page's file may take, best first: `/guide/install.html` is `guide/install.md`. */
export function markdownPaths(href: string): string[] {
  const url = new URL(href);
  const [route = '', routeQuery] = url.hash.replace(/^#!?\/?/, '').split('?');
  const path = route ? `${url.pathname.replace(/\/(?:index\.html?)?$/, '')}/${route}` : url.pathname;
  const segments = path.split('/').map(percentDecoded);
  const name = safeName(segments.pop()?.replace(PAGE_ENDING, '') || 'index');
  // A folder must not take the name of a file.
  const folders = segments.filter(Boolean).map((segment) => safeName(segment).replace(/\.(?=md$)/i, '_'));
  while (Buffer.byteLength(folders.join('/')) > LONGEST_PATH_BYTES) folders.pop();
  const stem = [...folders, name].join('/');
  // The last is for when a user's file has the name of one of its folders.
  const marked = [stem, name].map((start) => `${start}-${markOf(href)}.md`);
  return [...(url.search || routeQuery ? [] : [`${stem}.md`]), ...marked];
}

/** A download's name: the one that its server gives, or else its URL's, with a mark of that URL. */
export function downloadName(url: string, { url: finalUrl, headers }: HttpResponse): string {
  const { 'content-disposition': disposition, 'content-type': type } = headers;
  const [stem, extension] = splitExtension(nameOfFile(finalUrl, disposition, type || 'application/octet-stream'));
  return `${stem}-${markOf(url)}${extension}`;
}
