import { lazy } from '../../util/lazy.js';
import { decodeEntities } from '../dom/parse.js';
import { currencies, currencyOf, decimalsOf, isAlsoWord } from './currencies.js';

/** An amount of money. */
export interface Price {
  /** In the currency's main unit, such as 12.5. */
  amount: number;
  /** An ISO 4217 code, when the text tells it. */
  currency?: string;
}

/** Where a text is from, as far as its page tells. */
export interface Locale {
  /** A language tag. */
  language?: string;
  /** An ISO 3166 code. */
  country?: string;
}

export interface FoundPrice {
  price: Price;
  /** Whether a currency sign stands beside the number. */
  isMarked: boolean;
  /** It has no sign, or one that may be a plain word, as in "TOP 10". */
  isDoubtful: boolean;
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
const SCALES: [words: string, scale: number][] = [
  ['[kK]|thousand', 1e3],
  ['[lL]akhs?|[lL]acs?', 1e5],
  ['m|M|[mM]illions?|Mio\\.?|mln|млн', 1e6],
  ['Cr|[cC]rores?', 1e7],
  ['bn|[bB]illions?|Mrd\\.?', 1e9],
];
/** A lone letter counts only when it touches the number and a currency is there: "$5 M" is a size. */
const SCALE = new RegExp(
  `^(?: (?=\\p{L}{2}))?(?:${SCALES.map(([words]) => `(${words})`).join('|')})(?![\\p{L}\\d])`,
  'u',
);
/** "1万2800円" is 12,800 yen. */
const MYRIADS =
  /(?:(\d[\d.]{0,8})[億亿억] ?)?(?:(\d[\d,.]{0,8})[万萬만])?(?<=[億亿억万萬만] ?)(?: ?(\d,?\d{0,3})(?= ?[円元원]))?/g;
/** A price alone, whose cents were in an element of their own. */
const SPLIT_CENTS = /^(\D{0,5}[\d.,' ]{0,12}\d) ?([.,]) ?(\d\d)(?=[^\d%]{0,4} ?$)/;
/** The same with no separator at all: "$19 99", "19 € 99" or "19 99 €". */
const BARE_CENTS = /^ ?(?=\P{Sc}*\p{Sc}\P{Sc}*$)(\p{Sc}?) ?(\d{1,3}(?:[.,' ]?\d{3})*) ?(\p{Sc}?) (\d\d) ?(\p{Sc}?) ?$/u;
/** In a price that stands alone, the letter of "A $45" is no word. */
const LONE_DOLLAR_PREFIX = /^ ?([AR]) (?=\$ ?[\d.,]+ ?$)/;
/** In "De R$ 100 por R$ 80" and "Van € 30 voor € 18", only the second price shows that the first is a former one. */
const FROM_FORMER = /\b(?:de|van)(?=:? R?\p{Sc} ?[\d.,-]+ (?:por|voor)(?: apenas)?:? R?\p{Sc})/iu;
const FORMER_LEAD =
  /(?<!\p{L})(?:was|were|rrp|msrp|uvp|statt|vorher|antes|avant|prima|before(?! tax| vat)|previously|originally|reg|(?:list|regular|original|old|previous) price|ancien prix|compare at|instead of|au lieu de)(?!\p{L})[^\d]{0,12}$/iu;
/** The words before an amount that is taken off a price. */
const SAVING_LEAD = /\b(?:save|savings?|spare?n?)\b\D{0,8}$/i;
/** Fuel and energy are priced to a tenth of a cent, so three digits after any separator are decimals. */
const METERED_UNIT = /^ ?(?:\/|per |an? |pro |je |le |par |el |al ) ?(?:l|lt?r?|lit(?:re|er|ro)|gal(?:lon)?|kwh)\b/i;
/** Those who pay in these write a decimal point. */
const POINT_CURRENCY = /^(?:GBP|USD|CAD|AUD|NZD)$/;
const COINS: Record<string, string> = { p: 'GBP', '¢': 'USD' };

const signs = lazy(() => {
  const sign = `(${currencies().pattern})`;
  return {
    before: new RegExp(`(?:\\b([A-Z]{3}) ?)??${sign}\\.? ?-?$`, 'u'),
    after: new RegExp(`^(?:[.,:][-–—]+ ?| )?${sign}(?:(\\d\\d)(?![\\d.,]| ?\\1)| ?([A-Z]{3})\\b)?`, 'u'),
    rangeEnd: new RegExp(
      `^(?: ?[-–—~〜] ?| (?:to|and|bis|und|à|et|a|y|e|tot|do|до) )(\\d[\\d., ]*?) ?${sign}(?! ?\\d)`,
      'u',
    ),
  };
});

/** Whether the words before a price say that it is no longer asked. */
export function isFormer(lead: string): boolean {
  return FORMER_LEAD.test(lead) && !/\b(?:now|sale|jetzt|nur)\b[^\p{L}]*$/iu.test(lead);
}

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
    })
    .replace(FROM_FORMER, 'was')
    .replace(LONE_DOLLAR_PREFIX, '$1')
    .replace(SPLIT_CENTS, '$1$2$3')
    .replace(BARE_CENTS, (_, before, units, between, cents, after) => {
      return `${before}${between}${after}${units.replace(/\D/g, '')}.${cents}`;
    })
    .replace(MYRIADS, (whole, ...parts: string[]) => {
      const sizes = [1e8, 1e4, 1].map((scale, index) => scale * Number(parts[index]?.replaceAll(',', '') ?? 0));
      return parts[0] || parts[1] ? String(Math.round(sizes.reduce((sum, size) => sum + size))) : whole;
    });
}

/** Whether the point in "£1.248" or "$3.459" is a decimal one, as it is not in a German or a Chilean shop. */
function hasEnglishPoint(written: string, currency: string | undefined, language: string | undefined): boolean {
  if (!written.includes('.') || !POINT_CURRENCY.test(currency ?? '')) return false;
  if (currency === 'GBP') return !language || /^en\b/i.test(language);
  // Many templates say that they are English whatever their shop's language is, and pesos end in a zero.
  return /^en\b/i.test(language ?? '') && !written.endsWith('0');
}

/** A last separator is the decimal one, unless it stands where a separator of thousands would. */
function amountOf(written: string, currency: string | undefined, mayHaveThousands = true): number {
  const groups = written.split(/\D/);
  const separators = written.replace(/\d/g, '');
  const last = groups.at(-1) as string;
  const mark = separators.at(-1) ?? '';
  const isRepeated = separators.indexOf(mark) < separators.length - 1;
  if (isRepeated && last.length !== 3) return Number.NaN;
  const mayGroup = mayHaveThousands && separators.length === 1 && /^[1-9]\d{0,2}\D\d{3}$/.test(written);
  const isGrouping = mayGroup && (decimalsOf(currency) !== 3 || (mark === ',' && currency !== 'TND'));
  const hasDecimals = /[.,]/.test(mark) && !isRepeated && !isGrouping;
  return Number(hasDecimals ? `${groups.slice(0, -1).join('')}.${last}` : groups.join(''));
}

/** Each number in a text that may be a price, in order. */
export function* pricesIn(written: string, { language, country }: Locale = {}): Iterable<FoundPrice> {
  const text = normalised(written);
  let readUpTo = 0;
  for (const { 0: number, index } of text.matchAll(NUMBER)) {
    const end = index + number.length;
    const head = text.slice(Math.max(index - REACH, readUpTo), index);
    const scaled = SCALE.exec(text.slice(end, end + REACH));
    const tail = text.slice(end + (scaled?.[0].length ?? 0)).slice(0, REACH);
    if (index < readUpTo || /^ ?%/.test(tail)) continue;
    const before = signs().before.exec(head);
    let after = signs().after.exec(tail);
    // In "2 $15.00" the sign belongs to the next number; in "19€99" the digits are cents.
    const hasCents = !before && after?.[2] !== undefined && /^[\d ]+$/.test(number) && !tail.startsWith(' ');
    const rest = after && !hasCents ? (after[2] ?? '') + tail.slice(after[0].length) : '';
    const next = /^\d[\d.,]*(.*)/.exec(scaled ? rest.trimStart() : rest);
    // In "12 €15 €" each number has its own.
    if (next && (before || !next[1]?.trimStart().startsWith(after?.[1] ?? ''))) after = null;
    // In "10–20 €" one sign serves both ends.
    const range = before || after ? null : signs().rangeEnd.exec(tail);
    const rangeSign =
      range && amountOf(number, undefined) < amountOf(range[1] as string, undefined) ? range[2] : undefined;
    const coin = before ? undefined : COINS[/^\d\d?(p\b|¢)/.exec(number + tail)?.[1] ?? ''];
    const isMarked = Boolean(before ?? after ?? rangeSign ?? coin);
    // In "$20 CAD" the code says which dollar it is.
    const marks = [before?.[1], after?.[3], after?.[1], before?.[2], rangeSign];
    const currency = marks.map((mark) => currencyOf(mark, country)).find(Boolean) ?? coin;
    const isMetered = /^\d\D\d{3}$/.test(number) && METERED_UNIT.test(tail.slice(after?.[0].length));
    const isFraction = isMetered ? decimalsOf(currency) > 0 : before && hasEnglishPoint(number, currency, language);
    const size = amountOf(hasCents ? `${number}.${after?.[2]}` : number, currency, !isFraction);
    const isNegative =
      /(?:^|[ (])[-−]$/.test(before ? head.slice(0, before.index) : head) || /[^\d ]-$/.test(before?.[0] ?? '');
    const scale = isMarked ? SCALES.find((_, kind) => scaled?.[kind + 1])?.[1] : undefined;
    const amount = (scale ? Math.round(size * scale) : size / (coin ? 100 : 1)) * (isNegative ? -1 : 1);
    readUpTo = end + (scaled?.[0].length ?? 0) + (after?.[0].length ?? 0);
    if (!Number.isFinite(amount)) continue;
    const price = currency ? { amount, currency } : { amount };
    const isDoubtful = marks.filter(Boolean).every(isAlsoWord) && !coin;
    yield { price, isMarked, isDoubtful, lead: head, trail: text.slice(readUpTo, readUpTo + REACH) };
  }
}

/**
 * Reads a price as shops of any country write it: the first number with a currency, or else the first number. A former
 * price or a saving gives way to the price that follows it.
 */
export function parsePrice(text: string | number | null | undefined): Price | undefined {
  if (typeof text === 'number') return Number.isFinite(text) ? { amount: text } : undefined;
  let best: { price: Price; rank: number } | undefined;
  for (const { price, isDoubtful, isMarked, lead } of pricesIn(decodeEntities(String(text ?? '')))) {
    const isSaving = SAVING_LEAD.test(lead) && !/\b(?:now|only|for)\b/i.test(lead);
    if (!isDoubtful && !isSaving && !isFormer(lead)) return price;
    const rank = Number(isMarked) + (isDoubtful ? 0 : isSaving ? 1 : 2);
    if (!best || rank > best.rank) best = { price, rank };
  }
  return best?.price;
}
