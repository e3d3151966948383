import { number } from '../../core/wording.js';
import { valueIn } from '../../items/history/differences.js';
import type { ItemChange, ItemFields } from '../../items/history/records.js';
import { shorten } from '../../util/text.js';
import { distinctTexts, wordDiff } from '../describe.js';
import { amountIn, percentChange, shownValue } from './amounts.js';
import { html, link, type Markup } from './markup.js';

const LONGEST_TITLE = 200;
const LONGEST_IN_VIEW = 200;

export const TYPE_LABELS = { added: 'Added', changed: 'Changed', removed: 'Removed' };

export function itemTitle(key: string, url: string, name: string | undefined): Markup {
  const title = link(/^https?:\/\//.test(key) ? key : url, shorten(name ?? key, LONGEST_TITLE));
  const subtitle = name && html`<small>${shorten(key, LONGEST_TITLE)}</small>`;
  return html`<div class="item"><bdi>${title}</bdi> ${subtitle}</div>`;
}

export function fieldRow(field: string, value: Markup): Markup {
  return html`<dt>${shorten(field)}</dt> <dd>${value}</dd> `;
}

/** A row for each field, except those that the item's title shows. A long value is folded, and cut at `longest`. */
export function valueRows(
  item: ItemFields,
  inTitle: readonly (string | undefined)[],
  longest = LONGEST_IN_VIEW,
): Markup[] {
  return Object.keys(item).flatMap((field) => {
    const text = shownValue(item, field);
    if (item[field] === undefined || inTitle.includes(text)) return [];
    const value = html`<bdi>${shorten(text, longest)}</bdi>`;
    if (Math.min(text.length, longest) <= LONGEST_IN_VIEW) return fieldRow(field, value);
    const start = html`<summary><bdi>${shorten(text, LONGEST_IN_VIEW)}</bdi><span>Fold</span></summary>`;
    return fieldRow(field, html`<details>${start}${value}</details>`);
  });
}

/** Each value has a direction of its own, or the arrow between two Arabic words would point at the old one. */
export function difference({ before, after }: ItemChange, field: string): Markup {
  const [old, now] = [valueIn(before, field), valueIn(after, field)];
  const parts = wordDiff(old, now)?.map(({ kind, text }) => {
    return kind === 'same' ? text : kind === 'added' ? html`<ins>${text}</ins>` : html`<del>${text}</del>`;
  });
  if (parts) return html`<span class="diff" dir="auto">${parts}</span>`;
  const shown = [shownValue(before, field), shownValue(after, field)];
  const [from, to] =
    shown[0]?.trim() === shown[1]?.trim() ? distinctTexts(old, now) : shown.map((text) => shorten(text, 1000));
  const percent = percentChange(amountIn(before, field), amountIn(after, field));
  return html`<span><del dir="auto">${from}</del> → <ins dir="auto">${to}</ins>${share(percent)}</span>`;
}

function share(percent = 0): Markup | false {
  // Only a fall to nothing is 100%.
  const size = percent > -100 && percent < -99 ? 99 : Math.round(Math.abs(percent));
  return size > 0 && html` <span class="share">${percent < 0 ? '▼' : '▲'} ${number(size)}%</span>`;
}
