import type { HeaderMap } from '../core/headers.js';
import { originOf } from '../core/url.js';

const HIDDEN = 'REDACTED';
/** A shorter value may well stand in a page by chance. */
const SHORTEST_TRACED = 12;

const FIELD = String.raw`[\w.%[\]-]{0,40}?(?:pass(?:word|wd|phrase)|pwd|secret|api[-_]?key|(?:access|refresh|auth|id)[-_]?token)(?:\]|%5D)?|pass|token`;
/** A secret field of a query or form, of JSON and of a multipart body: what leads up to the value, then the value. */
const FIELDS = [
  new RegExp(`((?:^|[?&#])(?:${FIELD})=)([^&#]*)`, 'gi'),
  new RegExp(String.raw`("(?:${FIELD})"\s*:\s*")((?:[^"\\]|\\.)*)`, 'gi'),
  new RegExp(String.raw`(name="(?:${FIELD})"\r\n\r\n)([^\r]*)`, 'gi'),
];
const ACCESS_KEY = /([?&]key=)([^&#]*)/i;
const SECRET_HEADER = /cookie|authorization|authentication|secret|api-?key|(auth|access|session|[cx]srf)-?token/i;
const SECRET_COOKIE = /sess|sid|token|auth|jwt|[cx]srf/i;

export function isSecretHeader(name: string): boolean {
  // These name headers, and a replayed page needs them to be allowed its data.
  return SECRET_HEADER.test(name) && !name.startsWith('access-control-');
}

export function withoutAccessKey(href: string): string {
  return href.replace(ACCESS_KEY, `$1${HIDDEN}`);
}

/** Learns credentials as they pass, so that they can be struck out wherever a site repeats them. */
export class Secrets {
  readonly #values = new Set<string>();

  learnFromHeaders(headers: HeaderMap): void {
    for (const [name, value] of Object.entries(headers)) {
      if (!name.endsWith('cookie')) {
        if (isSecretHeader(name)) this.#learn(value.replace(/^\w+ /, ''));
        continue;
      }
      for (const [, cookie = '', content = ''] of value.matchAll(/(?:^|[;\n] ?)([^=;\n]+)=([^;\n]*)/g)) {
        if (SECRET_COOKIE.test(cookie)) this.#learn(content);
      }
    }
  }

  learnFromFields(text: string): void {
    for (const pattern of FIELDS) for (const [, , value = ''] of text.matchAll(pattern)) this.#learn(value);
  }

  /** `key` in a URL may name a page as well as a caller. A caller's is the same all over its site. */
  learnAccessKeys(urls: string[]): void {
    const keysByOrigin = new Map<string, Set<string>>();
    for (const href of urls) {
      const key = ACCESS_KEY.exec(href)?.[2];
      if (!key) continue;
      const origin = originOf(href);
      keysByOrigin.set(origin, (keysByOrigin.get(origin) ?? new Set<string>()).add(key));
    }
    for (const [key = '', ...others] of keysByOrigin.values()) if (others.length === 0) this.#learn(key);
  }

  hide(text: string): string {
    return [...this.#values].reduce((rest, value) => rest.replaceAll(value, HIDDEN), text);
  }

  /** For a URL or a request's body. With these gone, a replay matches whatever password it is given. */
  hideWithFields(text: string): string {
    return FIELDS.reduce((rest, pattern) => rest.replace(pattern, `$1${HIDDEN}`), this.hide(text));
  }

  #learn(value: string): void {
    if (value.length >= SHORTEST_TRACED) this.#values.add(value);
  }
}
