import { extname } from 'node:path/posix';

const HTML = 'text/html; charset=utf-8';
const SCRIPT = 'text/javascript; charset=utf-8';
const BY_EXTENSION: Record<string, string> = {
  '.html': HTML,
  '.htm': HTML,
  '.js': SCRIPT,
  '.mjs': SCRIPT,
  '.css': 'text/css; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.md': 'text/markdown; charset=utf-8',
  '.csv': 'text/csv; charset=utf-8',
  '.json': 'application/json',
  '.xml': 'application/xml',
  '.rss': 'application/rss+xml',
  '.atom': 'application/atom+xml',
  '.pdf': 'application/pdf',
  '.gz': 'application/gzip',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.gif': 'image/gif',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.webp': 'image/webp',
};

/** For a route that names no type: by its extension, or else by what its body looks like. */
export function guessContentType(path: string, body: string | Uint8Array): string {
  const known = BY_EXTENSION[extname(path).toLowerCase()];
  if (known) return known;
  if (typeof body !== 'string') return 'application/octet-stream';
  if (isJson(body)) return 'application/json';
  return /^\s*<(\?xml|rss|feed|urlset|sitemapindex)[\s>]/.test(body) ? 'application/xml' : HTML;
}

function isJson(text: string): boolean {
  try {
    return typeof JSON.parse(text) === 'object';
  } catch {
    return false;
  }
}
