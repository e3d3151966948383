import { detached } from '../../extract/dom/text.js';
import type { ItemChange, ItemFields, RunRecord } from '../../items/history/records.js';
import { shorten } from '../../util/text.js';
import { type Amount, amountIn, shownValue } from './amounts.js';
import { difference, fieldRow, TYPE_LABELS } from './fields.js';
import { html, type Markup, time } from './markup.js';

/** Older changes of an item are in its plots, but have no row. */
const MOST_ROWS = 200;
/** No more of a text is ever shown, so no more is held. */
export const LONGEST_VALUE = 2000;

/** One field of one item over time, oldest first. A point with no amount is where the item or the value was missing. */
export interface Series {
  field: string;
  points: { at: number; amount: Amount | undefined; isRemoval?: boolean }[];
}

interface Move {
  at: number;
  before: Amount | undefined;
  after: Amount | undefined;
}

/** What the report knows of one item. It is told of the changes newest first, and keeps only what it will show. */
export class Timeline {
  readonly key: string;
  readonly url: string;
  /** As it is now, or as it was when it was removed. */
  readonly item: ItemFields;
  /** Undefined if it has not changed since the history began. */
  last: { type: ItemChange['type']; at: number } | undefined;
  readonly rows: Markup[] = [];
  rowsLeftOut = 0;
  /** The start of each earlier value, such as an old name, by which it is found too. */
  readonly pastValues = new Set<string>();
  readonly #moves = new Map<string, Move[]>();
  readonly #changedFields = new Set<string>();
  readonly #removals: number[] = [];
  /** As it was before the changes told so far. */
  #earliest: ItemFields | undefined;

  constructor(key: string, url: string, item: ItemFields) {
    this.key = key;
    this.url = url;
    const cut = (value: unknown): unknown =>
      typeof value === 'string' && value.length > LONGEST_VALUE ? detached(value.slice(0, LONGEST_VALUE + 1)) : value;
    this.item = Object.fromEntries(Object.entries(item).map(([field, value]) => [field, cut(value)]));
    this.#earliest = this.item;
  }

  addEarlier(change: ItemChange, { at, isFirst }: Pick<RunRecord, 'at' | 'isFirst'>): void {
    const { type, before, after, fields } = change;
    this.#earliest = before;
    if (!isFirst) this.last ??= { type, at };
    if (type === 'removed') this.#removals.push(at);
    for (const field of type === 'changed' ? fields : []) {
      this.#changedFields.add(field);
      if (this.rows.length < MOST_ROWS) this.pastValues.add(shorten(shownValue(before, field)));
    }
    // A new currency changes the meaning of prices that stay the same.
    const moved = fields.some((field) => /currency$/i.test(field)) ? Object.keys({ ...before, ...after }) : fields;
    for (const field of type === 'added' && !this.last ? [] : moved) {
      const move = { at, before: amountIn(before, field), after: amountIn(after, field) };
      if (!move.before && !move.after) continue;
      if (!this.#moves.get(field)?.push(move)) this.#moves.set(field, [move]);
    }
    if (this.rows.length < MOST_ROWS) this.rows.push(this.#row(change, at, isFirst));
    else this.rowsLeftOut++;
  }

  /** Ends the way back at the history's first run, if the item was in it. */
  begin(at: number): void {
    const { key, url } = this;
    const after = this.#earliest;
    if (after) this.addEarlier({ type: 'added', key, url, after, fields: Object.keys(after) }, { at, isFirst: true });
  }

  /** The fields that have had several amounts in their latest unit. `since` is when the changes that are known begin. */
  series(since: number): Series[] {
    return [...this.#moves].flatMap(([field, moves]) => {
      const points: Series['points'] = moves.map(({ at, after }) => {
        return { at, amount: after, isRemoval: this.#removals.includes(at) };
      });
      const { before } = moves.at(-1) as Move;
      if (before) points.push({ at: since, amount: before });
      const unit = points.find(({ amount }) => amount)?.amount?.unit;
      // What was measured in another unit cannot be drawn on the same axis.
      const other = points.findIndex(({ amount }) => amount && amount.unit !== unit);
      const drawn = points.slice(0, other < 0 ? undefined : other).reverse();
      const first = drawn.findIndex(({ amount }) => amount);
      const sizes = new Set(drawn.flatMap(({ amount }) => amount?.size ?? []));
      return sizes.size > 1 ? [{ field, points: drawn.slice(first) }] : [];
    });
  }

  #row(change: ItemChange, at: number, isFirst: boolean): Markup {
    const { type, after, fields } = change;
    const first = (field: string): Markup => html`<bdi>${shorten(shownValue(after, field))}</bdi>`;
    const values =
      type === 'changed'
        ? fields.map((field) => fieldRow(field, difference(change, field)))
        : fields
            .filter((field) => after && this.#changedFields.has(field))
            .map((field) => fieldRow(field, first(field)));
    const what = type !== 'changed' && html`<span class="note">${isFirst ? 'First seen' : TYPE_LABELS[type]}</span>`;
    return html`<div class="version">${time(at)} <div>${what} <dl>${values}</dl></div></div>`;
  }
}
