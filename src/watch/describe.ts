import { counted, number } from '../core/wording.js';
import { valueIn } from '../items/history/differences.js';
import type { ChangeCounts, ItemChange } from '../items/history/records.js';
import { toJson } from '../items/values.js';
import { shorten } from '../util/text.js';
import { type DiffPart, diffWords } from './word-diff.js';

/** Longer text is shown as a diff. */
const LONGEST_VALUE = 80;
const CONTEXT = 40;
/** A longer diff is no help to read. */
const MOST_PARTS = 1500;
const LONGEST_EDIT = 1000;
const NAME_FIELDS = ['name', 'title', 'headline', 'label'];

export function textOf(value: unknown): string {
  if (value === undefined) return '(none)';
  if (value === '') return '""';
  if (value instanceof Date) return String(value.toJSON());
  return typeof value === 'object' ? toJson(value) : String(value);
}

/** What a person would call the item, if it has such a field. */
export function nameOf({ before, after, key }: Pick<ItemChange, 'before' | 'after' | 'key'>): string | undefined {
  const names = NAME_FIELDS.map((field) => valueIn(after ?? before, field));
  return names.find((name): name is string => typeof name === 'string' && name.trim() !== '' && name !== key);
}

export function describeCounts({ added, changed, removed }: ChangeCounts): string {
  const counts = Object.entries({ changed, added, removed }).filter(([, count]) => count > 0);
  return counts.map(([type, count]) => `${number(count)} ${type}`).join(', ') || 'no changes';
}

export function timeOf(at: number | string): string {
  return new Date(at).toISOString().replace(/\.\d+/, '');
}

/** The edited words of a long value, with a little of what surrounds them. Undefined for values to show whole. */
export function wordDiff(before: unknown, after: unknown): DiffPart[] | undefined {
  const [old, now] = [textOf(before), textOf(after)];
  if (Math.max(old.length, now.length) <= LONGEST_VALUE || before === undefined || after === undefined)
    return undefined;
  const parts = diffWords(old, now);
  const shown = parts.slice(0, MOST_PARTS).map(({ kind, text }, index) => {
    const [head, tail] = kind === 'same' ? [CONTEXT, CONTEXT] : [LONGEST_EDIT, LONGEST_EDIT];
    if (text.length <= head + tail) return { kind, text };
    if (kind !== 'same')
      return { kind, text: `${startOf(text, head)}… (${number(text.length)} characters in all) …${endOf(text, tail)}` };
    const isLast = index === parts.length - 1;
    return { kind, text: `${index > 0 ? startOf(text, head) : ''}…${isLast ? '' : endOf(text, tail)}` };
  });
  const left = parts.slice(MOST_PARTS).filter(({ kind }) => kind !== 'same').length;
  return left > 0 ? [...shown, { kind: 'same', text: ` … (and ${counted(left, 'more edit')})` }] : shown;
}

function startOf(text: string, length: number): string {
  return text.slice(0, length).replace(/(?<=\s)\S+$|[\ud800-\udbff]$/, '');
}

function endOf(text: string, length: number): string {
  return text.slice(-length).replace(/^\S+(?=\s)|^[\udc00-\udfff]/, '');
}

/** One field's change as plain text, with edits marked as `git diff --word-diff` marks them. */
export function describeField({ before, after }: ItemChange, field: string): string {
  const [old, now] = [valueIn(before, field), valueIn(after, field)];
  const marked = wordDiff(old, now)?.map(({ kind, text }) => {
    return kind === 'same' ? text : kind === 'added' ? `{+${text}+}` : `[-${text}-]`;
  });
  return `${field}: ${marked?.join('') ?? distinctTexts(old, now).join(' → ')}`;
}

/** The number 5 and the text "5" would look the same. */
export function distinctTexts(before: unknown, after: unknown): [string, string] {
  const write =
    textOf(before).trim() === textOf(after).trim() && before !== undefined && after !== undefined ? toJson : textOf;
  return [shorten(write(before), LONGEST_EDIT), shorten(write(after), LONGEST_EDIT)];
}
