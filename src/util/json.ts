import { randomUUID } from 'node:crypto';

/** The shortest integer that a number may fail to hold has this many digits. */
const LONG_INTEGER = /(?<![\d."])\d{16}/;
const ESCAPE_QUOTE_OR_NUMBER = /\\.|"|-?\d[\d.eE+-]*/g;

/** `JSON.parse`, except that an integer too large for a number is a `bigint`. */
export function parseExactJson(text: string): unknown {
  const rounded: unknown = JSON.parse(text);
  if (!LONG_INTEGER.test(text)) return rounded;

  // Node.js 20 does not show a reviver the source, so the digits travel in strings that no document can foresee.
  const mark = randomUUID();
  let isInString = false;
  const marked = text.replace(ESCAPE_QUOTE_OR_NUMBER, (token) => {
    if (token === '"') isInString = !isInString;
    // A number of over 308 digits is no identifier, and converting a huge one would stall the crawl.
    const isBig = !isInString && /^-?\d{16,308}$/.test(token) && !Number.isSafeInteger(Number(token));
    return isBig ? `"${mark}${token}"` : token;
  });
  if (marked.length === text.length) return rounded;
  return JSON.parse(marked, (_key, value) =>
    typeof value === 'string' && value.startsWith(mark) ? BigInt(value.slice(mark.length)) : value,
  );
}

/** `JSON.stringify`, except that a `bigint` is written as the integer that it is. */
export function stringifyJson(value: unknown): string {
  let mark: string | undefined;
  const json = JSON.stringify(value, (_key, part) => {
    if (typeof part !== 'bigint') return part;
    mark ??= randomUUID();
    return mark + part;
  });
  return mark ? json.replace(new RegExp(`"${mark}(-?\\d+)"`, 'g'), '$1') : json;
}
