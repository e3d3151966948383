import type { ItemChange, ItemFields } from '../../items/history/records.js';
import { toJson } from '../../items/values.js';
import { shorten } from '../../util/text.js';
import { textOf, wordDiff } from '../describe.js';
import type { DiffPart } from '../word-diff.js';

const LONGEST_WHOLE_VALUE = 1000;
const LONGEST_EDITS = 3000;
const LONGEST_OPENING = 200;

/** A change as it is posted. `shortened` names the fields whose values are not whole. */
export type PostedChange = ItemChange & { shortened?: string[] };

/** Cuts each long value down to its side of the diff, or to its opening if it has not been edited. */
export function withoutLongValues(change: PostedChange): PostedChange {
  const { before, after } = change;
  const isLong = (value: unknown): boolean => value !== undefined && toJson(value).length > LONGEST_WHOLE_VALUE;
  const shortened = Object.keys({ ...before, ...after }).filter((it) => isLong(before?.[it]) || isLong(after?.[it]));
  if (change.shortened || shortened.length === 0) return change;
  const edited = shortened.filter((field) => change.fields.includes(field));
  const diffs = new Map(edited.map((field) => [field, wordDiff(before?.[field], after?.[field])]));
  const cut = (item: ItemFields, otherSide: DiffPart['kind']): ItemFields => {
    const entries = Object.entries(item).map(([field, value]) => {
      if (!isLong(value)) return [field, value];
      const edits = diffs.get(field)?.flatMap(({ kind, text }) => (kind === otherSide ? [] : text));
      return [field, edits ? shorten(edits.join(''), LONGEST_EDITS) : shorten(textOf(value), LONGEST_OPENING)];
    });
    return Object.fromEntries(entries);
  };
  return { ...change, before: before && cut(before, 'added'), after: after && cut(after, 'removed'), shortened };
}
