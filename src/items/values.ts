import { types } from 'node:util';
import { messageOf } from '../core/errors.js';
import { digest } from '../core/fingerprint.js';
import { z } from '../core/options.js';
import { groupBy } from '../util/maps.js';

export type Fields = ReadonlyMap<string, unknown>;

const MOST_FIELD_LEVELS = 3;
const MOST_INNER_FIELDS = 50;

export const fieldNames = z.union(
  [z.string().min(1), z.array(z.string().min(1)).min(1)],
  "expected a field's name or an array of them",
);

export function bytesOf(value: unknown): Buffer | undefined {
  if (types.isUint8Array(value)) return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  return types.isAnyArrayBuffer(value) ? Buffer.from(value) : undefined;
}

/** The form that JSON can hold of a value that it would refuse or write as `{}`. Other values come back as they are. */
function writable(value: unknown): unknown {
  // As text, since most readers of JSON would round the number.
  if (typeof value === 'bigint') return value.toString();
  if (typeof value !== 'object' || value === null || value.constructor === Object) return value;
  if (types.isMap(value)) {
    return [...value.keys()].some((key) => typeof key === 'object') ? [...value] : Object.fromEntries(value);
  }
  if (types.isRegExp(value) || types.isNativeError(value)) return String(value);
  if (types.isPromise(value)) throw new TypeError('it holds a promise, which should be awaited first');
  const bytes = bytesOf(value);
  if (bytes) return bytes.toString('base64');
  return types.isSet(value) || types.isTypedArray(value) ? [...value] : value;
}

function replacer(this: Record<string, unknown>, key: string, value: unknown): unknown {
  // A Buffer's toJSON() has already turned `value` into a list of numbers.
  return writable(typeof value === 'object' && Buffer.isBuffer(this[key]) ? this[key] : value);
}

const FLAT_TYPES = new Set(['string', 'number', 'boolean', 'undefined']);

/** A plain object whose values have no parts, as most items are. */
export function isFlat(value: unknown): boolean {
  if (typeof value !== 'object' || value?.constructor !== Object) return false;
  return Object.values(value).every((part) => part === null || FLAT_TYPES.has(typeof part));
}

/** One line of JSON. Dates are ISO text, big integers digits in text, bytes base64, Maps objects and Sets arrays. */
export function toJson(value: unknown): string {
  let json: string | undefined;
  try {
    // A replacer makes it several times as slow.
    json = isFlat(value) ? JSON.stringify(value) : JSON.stringify(value, replacer);
  } catch (error) {
    const cycle = error instanceof RangeError || messageOf(error).includes('circular');
    const problem = cycle ? 'it refers to itself, or is too deep or too large' : messageOf(error);
    throw new TypeError(`The item cannot be written: ${problem}.`, { cause: error });
  }
  if (json === undefined) throw new TypeError(`The item cannot be written: it is or holds a ${typeof value}.`);
  return json;
}

/** Equal for values that are written alike, whatever the order of their keys. It is stored, so it must never change. */
export function contentDigest(value: unknown): string {
  const sortKeys = (_key: string, part: unknown): unknown =>
    typeof part === 'object' && part !== null && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([left], [right]) => (left < right ? -1 : 1)))
      : part;
  return digest(JSON.stringify(JSON.parse(toJson(value), sortKeys)));
}

/** A value as one cell of a table. What has parts is JSON. */
export function toCell(value: unknown): string | number | bigint | boolean | null {
  if (value === undefined || typeof value === 'function' || typeof value === 'symbol') return null;
  if (typeof value === 'number') return Number.isFinite(value) ? value : null;
  if (typeof value !== 'object') return value as string | bigint | boolean;
  const json = toJson(value);
  return json.startsWith('{') || json.startsWith('[') ? json : JSON.parse(json);
}

/** An item as a row of a table. One that is not a record has the single field `value`. */
export function fieldsOf(item: unknown): Fields {
  const data = bytesOf(item) ? item : writableRecord(item);
  const isRecord = typeof data === 'object' && data !== null && !Array.isArray(data) && !bytesOf(data);
  return new Map(isRecord ? Object.entries(data) : [['value', item]]);
}

function writableRecord(item: unknown): unknown {
  const { toJSON } = Object(item);
  return writable(typeof toJSON === 'function' ? toJSON.call(item) : item);
}

/** What a query that matches nothing gives is not filled, also after `Number()`. Zero and false are values. */
export function isFilled(value: unknown): boolean {
  if (typeof value === 'string') return /\S/.test(value);
  if (Array.isArray(value)) return value.length > 0;
  return value !== null && value !== undefined && !Number.isNaN(value);
}

/** Judges values as cells, so that an item and its row in any format have the same count. */
export function countFilled(values: Iterable<unknown>): number {
  return [...values].map(toCell).filter((cell) => isFilled(cell) && cell !== '[]' && cell !== '{}').length;
}

/** An item's own fields as they are, or undefined for an item that is no record. */
export function ownFieldsOf(item: unknown): [name: string, value: unknown][] | undefined {
  if (typeof item !== 'object' || item === null || Array.isArray(item) || ArrayBuffer.isView(item)) return undefined;
  return item instanceof Map ? [...item].map(([name, value]) => [String(name), value]) : Object.entries(item);
}

/** The first fields within a field's value, named as `offer.price`. For a list of records, each has the values that they fill. */
export function innerFieldsOf(name: string, value: unknown): [name: string, value: unknown][] {
  if (typeof value !== 'object' || value === null || name.split('.').length >= MOST_FIELD_LEVELS) return [];
  const parts = groupBy(
    [value].flat().flatMap((record) => ownFieldsOf(record) ?? []),
    ([key]) => key,
  );
  return [...parts].slice(0, MOST_INNER_FIELDS).map(([key, entries]) => {
    const values = entries.map(([, part]) => part);
    return [`${name}.${key}`, Array.isArray(value) ? values.flat().filter(isFilled) : values[0]];
  });
}
