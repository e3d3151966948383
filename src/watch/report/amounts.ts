import { parsePrice } from '../../extract/index.js';
import { wordsOf } from '../../extract/learn/values.js';
import { valueIn } from '../../items/history/differences.js';
import type { ItemFields } from '../../items/history/records.js';
import { remembering } from '../../util/lazy.js';
import { textOf } from '../describe.js';

/** A value that can be plotted. Two can be compared only if their units are the same. */
export interface Amount {
  size: number;
  unit: string;
  text: string;
}

/** A number with no more around it than a currency or a unit. */
const QUANTITY = /^(\D{0,5}?)([-−]?\d{1,3}(?:[\s.,'’]\d{3})+(?:[.,]\d+)?|[-−]?\d+(?:[.,]\d+)?)(\D{0,10})$/u;
const UNIT = /^(?:[\p{Ll}%°²³/]*|\s[\p{L}%°²³/ ]+)$/u;
const MONEY_WORD = /^(?:prices?|cost|amount|fee|salary|rent|msrp|rrp|shipping|preis|prix|precio|prezzo)$/;
/** Such a field names something, so a greater number is not more of anything. */
const NAMING_WORD =
  /^(?:id|sku|code|version|release|firmware|build|model|ref|year|phone|zip|postcode|isbn|gtin|ean|upc|mpn)$/;

const kindOfField = remembering((field) => {
  const words = wordsOf(field);
  if (words.some((word) => NAMING_WORD.test(word))) return 'name';
  return words.some((word) => MONEY_WORD.test(word)) ? 'money' : 'other';
});

const moneyFormat = remembering((currency) => {
  return new Intl.NumberFormat('en', { style: 'currency', currency, maximumFractionDigits: 8 });
});

function money(size: number, currency: string): Amount {
  return { size, unit: currency, text: moneyFormat(currency).format(size) };
}

function isCurrency(value: unknown): value is string {
  return typeof value === 'string' && /^[A-Z]{3}$/.test(value);
}

export function amountIn(item: ItemFields | undefined, field: string): Amount | undefined {
  const value = valueIn(item, field);
  const kind = kindOfField(field);
  if (kind === 'name') return undefined;
  if (typeof value === 'object') {
    // As `parsePrice` gives it.
    const { amount, currency, ...others } = { ...value } as ItemFields;
    return typeof amount === 'number' && isCurrency(currency) && Object.keys(others).length === 0
      ? money(amount, currency)
      : undefined;
  }
  if (typeof value === 'number') {
    const currency = kind === 'money' && (valueIn(item, 'currency') ?? valueIn(item, 'priceCurrency'));
    if (!Number.isFinite(value)) return undefined;
    return isCurrency(currency) ? money(value, currency) : { size: value, unit: '', text: String(value) };
  }
  const [text, lead = '', digits = '', trail = ''] = (typeof value === 'string' && QUANTITY.exec(value.trim())) || [];
  if (text === undefined) return undefined;
  const price = parsePrice(text);
  if (price?.currency) return { size: price.amount, unit: price.currency, text };
  const size = parsePrice(digits)?.amount;
  if (size === undefined || lead !== '' || !UNIT.test(trail) || /^0\d/.test(digits)) return undefined;
  // A measure keeps its number of decimals. From "1.9" to "1.10" is a version's step.
  const decimals = kind === 'other' && trail === '' ? /[.,]\d{1,2}$/.exec(digits)?.[0].length : undefined;
  return { size, unit: trail.trim() + '.'.repeat(decimals ?? 0), text };
}

/** A value as the report shows it, which for a price is with its currency. */
export function shownValue(item: ItemFields | undefined, field: string): string {
  const value = valueIn(item, field);
  return (typeof value !== 'string' && amountIn(item, field)?.text) || textOf(value);
}

/** The change in percent, if the two can be compared. */
export function percentChange(before: Amount | undefined, after: Amount | undefined): number | undefined {
  if (!before?.size || before.unit !== after?.unit) return undefined;
  return (100 * (after.size - before.size)) / Math.abs(before.size);
}
