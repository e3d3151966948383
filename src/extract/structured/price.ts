import { lazy } from '../../util/lazy.js';
import { currencies, currencyOf, decimalsOf } from './currencies.js';

/** An amount of money. */
export interface Price {
  /** In the currency's main unit, such as 12.5. */
  amount: number;
  /** An ISO 4217 code, when the text tells it. */
  currency?: string;
}

export interface FoundPrice {
  price: Price;
  /** Whether a currency sign stands beside the number. */
  isMarked: boolean;
  /** The words just before it, back to the previous number. */
  lead: string;
  /** The words just after it. */
  trail: string;
}

const NUMBER = /\d{1,3}(?:[ '’]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+)*|(?<![\p{L}\d.])\.\d+/gu;
/** The zeros of the Arabic, Persian, Devanagari, Bengali and Thai digits. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];
/** How far from a number its currency is looked for. */
const REACH = 28;

const signs = lazy(() => {
  const sign = `(${currencies().pattern})`;
  return {
    before: new RegExp(`(?:\\b([A-Z]{3}) ?)??${sign}\\.? ?-?$`, 'u'),
    after: new RegExp(`^万?(?:[.,:][-–—]+ ?| )?${sign}(?:(\\d\\d)(?![\\d.,])| ?([A-Z]{3})\\b)?`, 'u'),
  };
});

function normalised(text: string): string {
  return text
    .replace(/(?<=\d)(?=[⁰¹²³⁴-⁹]{2})/g, '.')
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .replaceAll('٫', '.')
    .replaceAll('٬', ',')
    .replace(/(?![0-9])\p{Nd}/gu, (digit) => {
      const values = ZEROS.map((zero) => digit.charCodeAt(0) - zero);
      return String(values.find((value) => value >= 0 && value <= 9) ?? digit);
    });
}

/** A last separator is the decimal one, unless it stands where a separator of thousands would. */
function amountOf(written: string, currency: string | undefined): number {
  const groups = written.split(/\D/);
  const separators = written.replace(/\d/g, '');
  const last = groups.at(-1) as string;
  const mark = separators.at(-1) ?? '';
  const isRepeated = separators.indexOf(mark) < separators.length - 1;
  if (isRepeated && last.length !== 3) return Number.NaN;
  const mayGroup = separators.length === 1 && /^[1-9]\d{0,2}\D\d{3}$/.test(written);
  const isGrouping = mayGroup && (mark === ',' || decimalsOf(currency) !== 3);
  const hasDecimals = /[.,]/.test(mark) && !isRepeated && !isGrouping;
  return Number(hasDecimals ? `${groups.slice(0, -1).join('')}.${last}` : groups.join(''));
}

/** Each number in a text that may be a price, in order. */
export function* pricesIn(written: string): Iterable<FoundPrice> {
  const text = normalised(written);
  let readUpTo = 0;
  for (const { 0: number, index } of text.matchAll(NUMBER)) {
    const end = index + number.length;
    const head = text.slice(Math.max(index - REACH, readUpTo), index);
    const tail = text.slice(end, end + REACH);
    if (index < readUpTo || /^ ?%/.test(tail)) continue;
    const before = signs().before.exec(head);
    let after = signs().after.exec(tail);
    // In "2 $15.00" the sign belongs to the next number; in "19€99" the digits are cents.
    const hasCents = !before && after?.[2] !== undefined && /^\d+$/.test(number) && !tail.startsWith(' ');
    if (after && !hasCents && (after[2] || /^\d/.test(tail.slice(after[0].length)))) after = null;
    // In "$20 CAD" the code says which dollar it is.
    const marks = [before?.[1], after?.[3], after?.[1], before?.[2]];
    const currency = marks.map(currencyOf).find(Boolean);
    const size = amountOf(hasCents ? `${number}.${after?.[2]}` : number, currency);
    const isNegative =
      /(?:^|[ (])[-−]$/.test(before ? head.slice(0, before.index) : head) || /[^\d ]-$/.test(before?.[0] ?? '');
    const amount = (tail.startsWith('万') ? Math.round(size * 10_000) : size) * (isNegative ? -1 : 1);
    readUpTo = end + (after?.[0].length ?? 0);
    if (!Number.isFinite(amount)) continue;
    const price = currency ? { amount, currency } : { amount };
    yield { price, isMarked: Boolean(before ?? after), lead: head, trail: text.slice(readUpTo, readUpTo + REACH) };
  }
}

/** Reads a price as shops of any country write it: the first number with a currency, or else the first number. */
export function parsePrice(text: string | null | undefined): Price | undefined {
  let first: Price | undefined;
  for (const { price, isMarked } of pricesIn(String(text ?? ''))) {
    if (isMarked) return price;
    first ??= price;
  }
  return first;
}
