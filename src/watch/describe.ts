import type * as Diff from 'diff';
import { toJson } from '../items/values.js';
import { number } from '../terminal/wording.js';
import { lazyPackage } from '../util/lazy.js';
import { valueIn } from './history/differences.js';
import type { ChangeCounts, ItemChange } from './history/records.js';

const diff = lazyPackage<typeof Diff>('diff');

/** Longer text is shown as a diff. */
const LONGEST_VALUE = 80;
const CONTEXT = 40;
/** Past this many edited words a diff is slow to make and no help to read. */
const MOST_EDITS = 200;
const LONGEST_EDIT = 1000;
const NAME_FIELDS = ['name', 'title', 'headline', 'label'];

export interface DiffPart {
  kind: 'same' | 'removed' | 'added';
  text: string;
}

export function shorten(text: string, length = LONGEST_VALUE): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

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
  const options = { maxEditLength: MOST_EDITS };
  const parts = diff().diffWordsWithSpace(old, now, options) ??
    diff().diffLines(old, now, options) ?? [
      { removed: true, added: false, value: old },
      { removed: false, added: true, value: now },
    ];
  return phrasesOf(parts).map(({ kind, text }, index, all) => {
    if (kind !== 'same') return { kind, text: shorten(text, LONGEST_EDIT) };
    if (text.length <= 2 * CONTEXT) return { kind, text };
    const head = index > 0 ? text.slice(0, CONTEXT).replace(/(?<=\s)\S+$/, '') : '';
    const tail = index < all.length - 1 ? text.slice(-CONTEXT).replace(/^\S+(?=\s)/, '') : '';
    return { kind, text: `${head}…${tail}` };
  });
}

/** Edits with only space between them read better as one old phrase and one new. */
function phrasesOf(parts: Pick<Diff.Change, 'added' | 'removed' | 'value'>[]): DiffPart[] {
  const phrases: DiffPart[] = [];
  let [old, now] = ['', ''];
  const endEdit = (): void => {
    phrases.push({ kind: 'removed', text: old }, { kind: 'added', text: now });
    [old, now] = ['', ''];
  };
  for (const [index, { added, removed, value }] of parts.entries()) {
    const isBetweenEdits = index > 0 && index < parts.length - 1;
    if (added || removed || (isBetweenEdits && value.trim() === '')) {
      if (!added) old += value;
      if (!removed) now += value;
    } else {
      endEdit();
      phrases.push({ kind: 'same', text: value });
    }
  }
  endEdit();
  return phrases.filter(({ text }) => text !== '');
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
