import { valueIn } from '../items/history/differences.js';
import type { ItemChange, ItemFields } from '../items/history/records.js';
import { shorten } from '../util/text.js';
import { describeField, nameOf, textOf } from './describe.js';

const LONGEST_KEY = 300;
const LONGEST_SUMMARY = 200;
const INDENT = ' '.repeat(11);

/** A change as a terminal shows it: the item on one line, and under it what differs. */
export function changeLines(change: ItemChange): string[] {
  const name = nameOf(change);
  const heading = `${change.type.padEnd(7)}  ${shorten(change.key, LONGEST_KEY)}${name ? `  (${shorten(name)})` : ''}`;
  return [heading, ...detailLines(change, [change.key, name])];
}

/** `known` are values that have been shown already. */
export function detailLines(change: ItemChange, known: (string | undefined)[]): string[] {
  if (change.type === 'changed' && change.before)
    return change.fields.map((field) => INDENT + describeField(change, field));
  const summary = summaryOf(change.after ?? change.before ?? {}, known);
  return summary ? [INDENT + summary] : [];
}

function summaryOf(item: ItemFields, known: (string | undefined)[]): string {
  const parts = Object.keys(item).flatMap((field) => {
    const text = textOf(valueIn(item, field));
    return known.includes(text) || valueIn(item, field) === undefined ? [] : [`${field}: ${shorten(text)}`];
  });
  return shorten(parts.join(', '), LONGEST_SUMMARY);
}
