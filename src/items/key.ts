import { digest } from '../core/fingerprint.js';
import { KEYED_ID } from '../run/page-facts.js';
import { type Fields, toCell, toJson } from './values.js';

const IDENTIFYING = /^(id|sku|key|url|link|href)$/i;
const NAMING = /^(name|title)$/i;
/** 48 bits. */
const ID_LENGTH = 8;
const DEEPEST_URL = 8;

/** Gives a URL as it is known from run to run: without a password, a session id or a click tracker. */
export type PlainUrl = (url: string) => string;

/** A copy of a value in which every text that is a URL is plain. A value with no such URL comes back as it is. */
export function withPlainUrls<T>(value: T, plainUrl: PlainUrl, depth = 0): T {
  if (typeof value === 'string') return (/^(https?:\/)?\/\S*$/.test(value) ? plainUrl(value) : value) as T;
  const isData = Array.isArray(value) || (value as object | null | undefined)?.constructor === Object;
  if (!isData || depth > DEEPEST_URL) return value;
  let copy: Record<string, unknown> | undefined;
  for (const [name, part] of Object.entries(value as object)) {
    const plain = withPlainUrls(part, plainUrl, depth + 1);
    if (Object.is(plain, part)) continue;
    copy ??= (Array.isArray(value) ? [...value] : { ...value }) as Record<string, unknown>;
    copy[name] = plain;
  }
  return (copy ?? value) as T;
}

/**
 * What says which item this is, for the history, `ChangedItemsPipeline` and tables alike: one field's value as text, or
 * a JSON array of several. `1` and `"1"` are the same. Undefined if a field is missing, or all are empty.
 */
export function keyOf(fields: Fields, key: readonly string[], plainUrl: PlainUrl): string | undefined {
  const values = key.map((name) => toCell(fields.get(name)));
  if (values.includes(null) || values.every((value) => value === '')) return undefined;
  const texts = values.map((value) => withPlainUrls(String(value), plainUrl));
  return texts.length === 1 ? texts[0] : toJson(texts);
}

/** The same, where an item with no key is an error. */
export function requiredKeyOf(fields: Fields, key: readonly string[], plainUrl: PlainUrl): string {
  const found = keyOf(fields, key, plainUrl);
  if (found !== undefined) return found;
  const missing = key.find((name) => toCell(fields.get(name)) === null) ?? key[0];
  const present = [...fields.keys()].slice(0, 20).join(', ') || 'none';
  throw new TypeError(`The item has no value for its key field "${missing}". Its fields are: ${present}.`);
}

/**
 * What the history knows an item by that lacks its key: its fields such as `id` or `url`, or else its page, and then
 * its name. Fields such as a price are left out, since an item keeps its key when they change.
 */
export function guessedKeyParts(fields: Fields, pageUrl: string, plainUrl: PlainUrl): string[] {
  const valuesOf = (pattern: RegExp): string[] =>
    [...fields.keys()].sort().flatMap((name) => (pattern.test(name) && keyOf(fields, [name], plainUrl)) || []);
  const identifying = valuesOf(IDENTIFYING);
  return [...(identifying.length > 0 ? identifying : [plainUrl(pageUrl)]), ...valuesOf(NAMING)];
}

/**
 * Names the items of one page, so that a run can tell which have left it or turned up elsewhere. With no `itemKey` it
 * guesses from their fields. A wrong guess matters only while a failure is keeping rows, and never merges two items.
 */
export class ItemIds {
  readonly #itemKey: readonly string[];
  readonly #plainUrl: PlainUrl;
  readonly #repeats = new Map<string, number>();

  constructor(itemKey: readonly string[], plainUrl: PlainUrl) {
    this.#itemKey = itemKey;
    this.#plainUrl = plainUrl;
  }

  /** `isPageUrl` tells the values that every item of the page may have. */
  next(fields: Fields, isPageUrl: (value: unknown) => boolean): string {
    const name = this.#nameOf(fields, isPageUrl);
    const repeats = this.#repeats.get(name) ?? 0;
    this.#repeats.set(name, repeats + 1);
    return idOf(name, repeats);
  }

  #nameOf(fields: Fields, isPageUrl: (value: unknown) => boolean): string {
    const key = this.#itemKey.length > 0 ? keyOf(fields, this.#itemKey, this.#plainUrl) : undefined;
    if (key !== undefined) return KEYED_ID + key;
    const identifying: string[] = [];
    let name: unknown;
    let text: unknown;
    let amount: unknown;
    fields.forEach((value, field) => {
      if ((typeof value !== 'number' && typeof value !== 'string') || value === '' || isPageUrl(value)) return;
      if (IDENTIFYING.test(field)) identifying.push(field);
      else if (NAMING.test(field)) name ??= value;
      else if (typeof value === 'string') text ??= value;
      else amount ??= value;
    });
    return identifying.length > 0
      ? KEYED_ID + keyOf(fields, identifying, this.#plainUrl)
      : `-${name ?? text ?? amount}`;
  }
}

export function idOf(name: string, repeats = 0): string {
  return name.charAt(0) + digest(`${repeats} ${name}`).slice(0, ID_LENGTH);
}
