import { LRUCache } from 'lru-cache';
import type { Page, Response } from 'playwright';
import { validatorsOf } from '../../core/evidence.js';
import { digest } from '../../core/fingerprint.js';
import { ignoreFailure } from '../chromium/timeout.js';

/** The browser fills this much before it drops the oldest bodies. It has to hold only those of the pages in hand. */
export const RECORDING_BUFFER_BYTES = 24 * 1024 * 1024;
const LARGEST_BUFFER_BYTES = 2 ** 31 - 1;
const MOST_REMEMBERED_BYTES = 4 * 1024 * 1024;
const ENTRY_BYTES = 500;
/** The end mark of a chunked body. */
const EMPTY_TRANSFER_BYTES = 5;

/** A response's body as the server sent it, decompressed. */
export interface Body {
  hash: string;
  size: number;
  /** Left out when only the hash was asked for. */
  bytes?: Buffer;
}

/** Reads the bodies of one context's responses, and remembers those that its cache will serve again. */
export class ResponseBodies {
  readonly #buffers = new WeakMap<Page, number>();
  readonly #remembered = new LRUCache<string, { version: string; body: Body }>({
    maxSize: MOST_REMEMBERED_BYTES,
    sizeCalculation: ({ body }) => ENTRY_BYTES + (body.bytes?.length ?? 0),
  });

  /**
   * A tab keeps only the text that it decoded, and nothing of a blob or a stream, so the network service is asked to
   * keep the bytes. It gets a session of its own, as `Network.disable` would end that. An older browser refuses.
   */
  async keepBytes(page: Page, size: number): Promise<void> {
    if (size <= (this.#buffers.get(page) ?? 0)) return;
    this.#buffers.set(page, size);
    const session = await page.context().newCDPSession(page);
    const limit = Math.min(size, LARGEST_BUFFER_BYTES);
    const limits = { maxTotalBufferSize: limit, maxResourceBufferSize: limit };
    await session.send('Network.configureDurableMessages', limits).catch(ignoreFailure);
  }

  /** Undefined when the browser no longer has it. */
  async read(response: Response, wanted: 'bytes' | 'hash'): Promise<Body | undefined> {
    const url = response.url();
    const version = versionOf(response);
    const known = this.#remembered.get(url);
    if (response.status() === 304)
      return known?.version.startsWith(response.headers().etag ?? '') ? known.body : undefined;
    if (wanted === 'hash' && version && known?.version === version) return known.body;
    const bytes = await bytesOf(response);
    const body = bytes && { hash: digest(bytes), size: bytes.length, ...(wanted === 'bytes' && { bytes }) };
    if (body && version) this.#remembered.set(url, { version, body });
    else if (response.request().method() === 'GET') this.#remembered.delete(url);
    return body;
  }
}

/** Equal only for the same body: one with the same validators, or the very response that the cache has kept. */
function versionOf(response: Response): string | undefined {
  if (response.request().method() !== 'GET' || response.status() !== 200) return undefined;
  const headers = response.headers();
  const { etag, lastModified } = validatorsOf(headers);
  if (etag || lastModified) return `${etag} ${lastModified} ${headers['content-length']}`;
  return /max-age=[1-9]/.test(headers['cache-control'] ?? '') ? headers.date : undefined;
}

/** Playwright gives an empty body for one that the browser did not keep. */
async function bytesOf(response: Response): Promise<Buffer | undefined> {
  const length = response.headers()['content-length'];
  if (response.status() === 204 || length === '0' || response.request().method() === 'HEAD') return Buffer.alloc(0);
  const bytes = await response.body().catch(ignoreFailure);
  if (bytes?.length !== 0) return bytes;
  const sizes = await response.request().sizes().catch(ignoreFailure);
  return sizes && sizes.responseBodySize <= EMPTY_TRANSFER_BYTES && !length ? bytes : undefined;
}
