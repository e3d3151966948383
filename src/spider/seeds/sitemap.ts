import { constants, createGunzip, type ZlibOptions } from 'node:zlib';
import { messageOf } from '../../core/errors.js';
import type { HttpResponse } from '../../core/response.js';
import { urlProblem } from '../../core/url.js';
import { gunzipIntact } from '../../util/gzip.js';
import { type SitemapEntry, type SitemapFormat, textFormat, xmlFormat } from './sitemap-formats.js';

export type { SitemapEntry };

/** The sitemap protocol's own limit, after decompression. */
export const MAX_SITEMAP_SIZE = 50 * 1024 * 1024;
const CHUNK_SIZE = 64 * 1024;

/** Yields a sitemap's URLs as they are read, and returns whether it was read whole. Warnings omit its URL. */
export async function* readSitemap(
  response: HttpResponse,
  warn: (message: string) => void,
): AsyncGenerator<SitemapEntry, boolean> {
  const { body, isGzip, size, damage } = await examine(response.body);
  if (size > MAX_SITEMAP_SIZE) {
    warn(`The sitemap is larger than the limit of ${MAX_SITEMAP_SIZE / 1024 / 1024} MiB, so it is not read.`);
    return false;
  }

  const ready: SitemapEntry[] = [];
  let kept = 0;
  let skipped = 0;
  const found = ({ kind, url, base = response.url }: SitemapEntry): void => {
    const href = url && URL.parse(url, base)?.href;
    if (!href || urlProblem(href)) {
      skipped++;
      return;
    }
    kept++;
    ready.push({ kind, url: href });
  };

  let problem = damage;
  let format: SitemapFormat | undefined;
  try {
    // A flush instead of an error at a cut, so that the text before it is not lost.
    const chunks = isGzip ? gunzip(body, { finishFlush: constants.Z_SYNC_FLUSH }) : slices(body);
    for await (const piece of decode(chunks)) {
      const text = format ? piece : piece.trimStart();
      if (!text) continue;
      if (!format && /^<!doctype html/i.test(text)) throw new Error('it is an HTML page');
      format ??= text.startsWith('<')
        ? await xmlFormat(found, response.url)
        : textFormat(found, isRobotsUrl(response.url));
      format.write(text);
      yield* ready.splice(0);
    }
    const flaw = format ? format.end(damage !== undefined) : 'it is empty';
    problem ??= flaw;
  } catch (error) {
    problem ??= messageOf(error);
  }
  yield* ready;

  if (skipped > 0) warn(`The sitemap has entries that are not HTTP URLs: ${skipped} skipped.`);
  if (problem) warn(`The sitemap could not be read in full: ${problem}. URLs kept: ${kept}.`);
  return problem === undefined;
}

async function examine(body: Buffer): Promise<{ body: Buffer; isGzip: boolean; size: number; damage?: string }> {
  if (body[0] !== 0x1f || body[1] !== 0x8b) return { body, isGzip: false, size: body.length };
  const measured = await measureGzip(body);
  const intact = measured.damage && gunzipIntact(body, MAX_SITEMAP_SIZE);
  return intact ? { body: intact, isGzip: false, size: intact.length } : { body, isGzip: true, ...measured };
}

/** Unpacking is far quicker than parsing, so a first pass can refuse a file before any of it is crawled. */
async function measureGzip(body: Buffer): Promise<{ size: number; damage?: string }> {
  let size = 0;
  try {
    for await (const chunk of gunzip(body)) {
      size += chunk.length;
      if (size > MAX_SITEMAP_SIZE) break;
    }
    return { size };
  } catch (error) {
    return { size, damage: `its gzip is damaged or cut off (${messageOf(error)})` };
  }
}

function gunzip(body: Buffer, options?: ZlibOptions): AsyncIterable<Buffer> {
  return createGunzip({ chunkSize: CHUNK_SIZE, ...options }).end(body);
}

function* slices(body: Buffer): Generator<Buffer> {
  for (let start = 0; start < body.length; start += CHUNK_SIZE) yield body.subarray(start, start + CHUNK_SIZE);
}

async function* decode(chunks: AsyncIterable<Buffer> | Iterable<Buffer>): AsyncGenerator<string> {
  const { getEncoding } = await import('encoding-sniffer/sniffer');
  let decoder: TextDecoder | undefined;
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(getEncoding(chunk, { defaultEncoding: 'utf-8' }));
    yield decoder.decode(chunk, { stream: true });
  }
}

function isRobotsUrl(url: string): boolean {
  return URL.parse(url)?.pathname === '/robots.txt';
}
