import { commonEnds } from '../../util/text.js';
import { contentDigest } from '../values.js';
import type { ItemFields } from './records.js';

/** Shorter text is stored whole. */
const LONG_TEXT = 100;

/** A field that was absent, its old value, or its old text as what stood between so many characters at each end. */
type FieldUndo = [field: string] | [field: string, value: unknown] | [string, middle: string, number, number];
export type Undo = FieldUndo[];

export function valueIn(item: ItemFields | undefined, field: string): unknown {
  return item && Object.hasOwn(item, field) ? item[field] : undefined;
}

/** Values are compared as an export would write them, whatever the order of their keys. */
export function differingFields(before: ItemFields = {}, after: ItemFields = {}): string[] {
  return [...new Set([...Object.keys(after), ...Object.keys(before)])].filter((field) => {
    const [old, now] = [valueIn(before, field), valueIn(after, field)];
    if (old === now) return false;
    return old === undefined || now === undefined || contentDigest(old) !== contentDigest(now);
  });
}

export function undoOf(fields: readonly string[], before: ItemFields, after: ItemFields | undefined): Undo {
  return fields.map((field) => {
    const [old, now] = [valueIn(before, field), valueIn(after, field)];
    if (old === undefined) return [field];
    if (typeof old !== 'string' || typeof now !== 'string' || old.length < LONG_TEXT) return [field, old];
    const { start, end } = commonEnds(old, now);
    return [field, old.slice(start, old.length - end), start, end];
  });
}

export function undone(after: ItemFields | undefined, undo: Undo | undefined): ItemFields | undefined {
  if (!undo) return undefined;
  const fields = new Map(Object.entries(after ?? {}));
  for (const step of undo) {
    const [field] = step;
    if (step.length === 1) fields.delete(field);
    else if (step.length === 2) fields.set(field, step[1]);
    else {
      const [now, middle, start, end] = [String(fields.get(field)), step[1], step[2], step[3]];
      fields.set(field, now.slice(0, start) + middle + now.slice(now.length - end));
    }
  }
  return Object.fromEntries(fields);
}
