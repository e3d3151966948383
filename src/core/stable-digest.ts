import { digest } from './fingerprint.js';

/** A digest that equal values share from run to run, whatever their key order. Functions count by their source. */
export function stableDigest(value: unknown): string {
  return digest(spell(value, new Set()));
}

function spell(value: unknown, ancestors: Set<object>): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (ancestors.has(value)) return 'cycle';
  ancestors.add(value);
  const spelling = spellObject(value, (part) => spell(part, ancestors));
  ancestors.delete(value);
  return spelling;
}

function spellObject(value: object, spellPart: (part: unknown) => string): string {
  if (Array.isArray(value)) return `[${value.map(spellPart)}]`;
  if (value instanceof Date) return `date ${value.getTime()}`;
  if (value instanceof RegExp || value instanceof URL || value instanceof URLSearchParams || value instanceof Error) {
    return `text ${spellPart(String(value))}`;
  }
  if (value instanceof ArrayBuffer) return `bytes ${digest(new Uint8Array(value))}`;
  if (ArrayBuffer.isView(value)) {
    return `bytes ${digest(new Uint8Array(value.buffer, value.byteOffset, value.byteLength))}`;
  }
  if (value instanceof Map || value instanceof Set) return `set ${[...value].map(spellPart).sort()}`;
  // A zod schema fills caches as it is used; its definition is what stays.
  if ('_zod' in value) return `schema ${spellPart((value._zod as { def: unknown }).def)}`;
  if ('toJSON' in value && typeof value.toJSON === 'function') return `json ${spellPart(value.toJSON())}`;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${fields.map(([name, field]) => `${JSON.stringify(name)}:${spellPart(field)}`).sort()}}`;
}
