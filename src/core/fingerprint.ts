import { hash } from 'node:crypto';
import { remembering } from '../util/lazy.js';
import type { Request } from './request.js';
import { routeOf } from './url.js';

/** 132 bits of SHA-256, safe in file names and queue ids. */
export function digest(data: string | Uint8Array): string {
  return hash('sha256', data, 'base64url').slice(0, 22);
}

const MOST_URLS_REMEMBERED = 5000;

// Most links lead where a recent one did: to a site's menu, or to other parts of one page.
const recentPlainGet = remembering((url) => digestOf('GET', url), MOST_URLS_REMEMBERED);

/** Equal for requests that are the same page. Stored state is keyed by it, so the rule must never change. */
export function fingerprint(request: Request, url = request.url): string {
  if (request.key !== undefined) return digest(`key ${request.key}`);
  const { method, session } = request;
  const body = request.body?.length ? digest(request.body) : '';
  return method === 'GET' && !body && !session ? recentPlainGet(url) : digestOf(method, url, body, session);
}

function digestOf(method: string, url: string, body = '', session = ''): string {
  return digest(`${method} ${normalise(url)} ${body} ${session}`);
}

/** One spelling for each URL. It serves the duplicate check alone and is never sent. */
export function normalise(href: string): string {
  const url = new URL(href);
  const query = normaliseEscapes(url.search.slice(1)).split('&').filter(Boolean).sort().join('&');
  return `${url.origin}${normaliseEscapes(url.pathname)}${query && `?${query}`}${routeOf(url)}`;
}

function normaliseEscapes(text: string): string {
  return text.replace(/%([0-9a-f]{2})?/gi, (sequence, hex: string | undefined) => {
    if (hex === undefined) return '%25';
    const character = String.fromCharCode(Number.parseInt(hex, 16));
    return /[\w.~-]/.test(character) ? character : sequence.toUpperCase();
  });
}
