import { remembering } from '../../util/lazy.js';
import { collapseSpace } from '../dom/text.js';
import type { Tree } from '../dom/tree.js';
import { resolveUrl } from '../dom/urls.js';
import { parsePrice, pricesIn } from '../structured/price.js';

/** A value as an example or a stored item has it, which may be after a spider has converted it. */
export type Value = string | number;

/** Longer text is prose that happens to hold a number or a date. */
export const LONGEST_CONVERTED_TEXT = 60;
/** The distance of a text that has the value among other words or numbers. */
export const WORDS_BESIDE = 3;
/** The distance of a text that has the value's letters in another case, or with other spaces, dashes or quotes. */
export const RESPELT = 4;
/** The words for what a heading says. */
export const TITLE = 'name title heading headline';
const PLAIN_NUMBER = /^-?\d+(?:[.,]\d+)*$/;
const RANGE = /\d ?\p{Sc}? ?(?:to|bis|à|[-–—]) ?(?:\p{Lu}{2,3} ?)?\p{Sc}? ?\d(?![\d.,]* ?%)/u;
export const ISO_DAY = /^\d{4}-\d\d-\d\d(?=$|[T ]\d)/;

/** Says how far a folded text is from giving a value: 0 if it is the value, more for each conversion, undefined if it is not. */
export type Distance = (text: string, tree: Tree) => number | undefined;

export function distanceTo(value: Value): Distance {
  const written = collapseSpace(String(value));
  const letters = /\p{L}{2}/u.test(written) ? lettersOf(written) : undefined;
  const price = typeof value === 'number' ? { amount: value } : priceAlone(written);
  const day = ISO_DAY.exec(written)?.[0];
  const isUrl = /^https?:\/\//.test(written);
  const digits = String(price?.amount)
    .replace(/\D/g, '')
    .replace(/^0+|0+$/g, '');
  return (text, tree) => {
    if (text === written) return 0;
    if (text === '') return undefined;
    if (isUrl) return resolveUrl(text, tree.baseUrl, tree.encoding) === written ? 0.5 : undefined;
    if (letters && Math.abs(text.length - written.length) <= 2 + written.length / 4 && lettersOf(text) === letters)
      return RESPELT;
    if (!(price ?? day) || text.length > LONGEST_CONVERTED_TEXT || !/\p{Nd}/u.test(text)) return undefined;
    // A value that stands among words as it is written was cut out, and not converted.
    const isAmongWords = text.includes(written) && /\p{L}{2}/u.test(text.replace(written, ' '));
    if (day && !daysOf(text).includes(day)) return undefined;
    if (day) return isAmongWords ? 2 * WORDS_BESIDE : 1 + Math.min(wordsOf(text).length / 2, 1.9);
    // Reading a price is slow, and few texts have its digits. Those of other scripts are not compared.
    const found = price && (text.replace(/\D/g, '').includes(digits) || !/\d/.test(text)) && parsePrice(text);
    // A digit within a code or a path, as in "AB12" or "/p/12", is no number.
    if (!found || (!found.currency && /[\p{L}/=_#-]\d/u.test(text.replace(/^-/, '')))) return undefined;
    if (price.currency && found.currency !== price.currency) return undefined;
    // Of two prices in one text, the first may well be the former one.
    if (sortOf(text) === 'prices') return undefined;
    // A currency's code has three letters.
    const hasWords =
      /:|\/ ?\p{L}/u.test(text) ||
      text.replace(/\P{L}/gu, '').length > (sortOf(text) === 'price' || found.currency ? 3 : 0);
    const extras =
      WORDS_BESIDE * [hasWords, numbersIn(text).length > 1 && !RANGE.test(text), price.currency].filter(Boolean).length;
    const needsCut = isAmongWords && typeof value === 'string' && (price.currency || sortOf(text) !== 'price');
    if (found.amount === price.amount) return 0.5 + extras + (needsCut ? 2 * WORDS_BESIDE : 0);
    const isInCents = typeof value === 'number' && found.currency && Math.round(found.amount * 100) === value;
    return isInCents ? 2 + extras : undefined;
  };
}

/** Without the differences that a style sheet, a keyboard or a tidy spider makes: case, spaces and kinds of quote. */
const lettersOf = remembering(
  (text) =>
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[\s_'"‘’“”\p{Cf}]|(?<!\d)\p{Pd}|\p{Pd}(?!\d)/gu, ''),
  20_000,
);

/** The price or number that a text is, with no words around it. */
export function priceAlone(text: string): ReturnType<typeof parsePrice> {
  if (text.length > LONGEST_CONVERTED_TEXT || /\p{L}{4}/u.test(text) || numbersIn(text).length !== 1) return undefined;
  const price = parsePrice(text);
  return price?.currency || PLAIN_NUMBER.test(text) ? price : undefined;
}

const numbersIn = remembering((text) => [...pricesIn(text)], 5000);

/** The days that a text may mean. `01/03/2026` is one in Britain and another in America. */
function daysOf(text: string): (string | undefined)[] {
  const numbers = /^(\d{1,4})[./-] ?(\d\d?)[./-] ?(\d{1,4})(?!\d)/.exec(text);
  const [, first, second, third] = numbers?.map((number) => number.padStart(2, '0')) ?? [];
  if (numbers) return [`${first}-${second}-${third}`, `${third}-${second}-${first}`, `${third}-${first}-${second}`];
  if (!/\p{L}{3}/u.test(text) || !/\b\d{4}\b/.test(text)) return [];
  return [new Date(`${text.replace(/(?<=\d)(?:st|nd|rd|th)\b/, '')} UTC`).toJSON()?.slice(0, 10)];
}

/** Whether a text is a date and little more. */
export function isDate(text: string): boolean {
  return (
    wordsOf(text).length < 3 &&
    /\b(?:19|20)\d\d\b/.test(text) &&
    /(?<!\d)\d\d?(?!\d)/.test(text) &&
    daysOf(text).some(Boolean)
  );
}

/** What sort of thing a text is. A field's values are mostly of one sort, even where they are not known. */
export function sortOf(text: string): 'price' | 'prices' | 'number' | 'words' {
  if (text.length > LONGEST_CONVERTED_TEXT || !/\p{Nd}/u.test(text)) return 'words';
  const prices = numbersIn(text).filter(({ isDoubtful }) => !isDoubtful).length;
  if (prices > 0) return prices > (RANGE.test(text) ? 2 : 1) ? 'prices' : 'price';
  return /\p{L}/u.test(text) ? 'words' : 'number';
}

/** What goes with the one number of a short text and says what it is: "mile" in "2,000 miles", or "£". */
export function unitsOf(text: string): string[] {
  const isQuantity = text.length <= 30 && (/^\d[\d.,]* ?\p{L}+(?: \p{L}+)?$/u.test(text) || sortOf(text) === 'price');
  const units = isQuantity && !/\p{L}-\d/u.test(text) ? [/\p{L}{2,}(?:\.? \p{L}+)+|\p{L}{3,}/u, /\p{Sc}/u] : [];
  return units.flatMap((unit) => unit.exec(text)?.[0].replace(/(?<=\p{L}{3})s$/u, '') ?? []);
}

/** The lower-case words of a name or a text: `unitPrice` and `unit-price` are both `unit` and `price`. */
export function wordsOf(text: string): string[] {
  return (
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  );
}

export function isPlural(field: string): boolean {
  return /s$|\[]$/.test(field);
}

/** Whether a class, an attribute or a label has a word of the field's name. */
export function namesField(text: string, field: string): boolean {
  const words = wordsOf(text);
  // "Bedrooms" and "bed" both name the field `beds`.
  const names = (word: string): boolean =>
    /^\p{L}{3,}[^s]s$|^[^s]{3}s$/u.test(word)
      ? words.some((one) => one.startsWith(word.slice(0, -1)))
      : words.includes(word);
  return wordsOf(field).some((word) => word.length > 2 && names(word));
}
