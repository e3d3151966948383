import { lazy } from '../../util/lazy.js';

/** By ISO 4217 code, the signs and words that shops write. One that several currencies share goes to the commonest. */
const SIGNS: Record<string, string> = {
  USD: '$ US$ U$S $US',
  EUR: '€ euro euros',
  GBP: '£',
  JPY: '¥ 円 JP¥',
  CNY: '元 CN¥ RMB',
  INR: '₹ Rs',
  CAD: 'C$ CA$ CAN$ CDN$ $CA',
  AUD: 'A$ AU$',
  NZD: 'NZ$',
  HKD: 'HK$',
  SGD: 'S$ SG$',
  TWD: 'NT$',
  MXN: 'MX$ Mex$',
  BRL: 'R$',
  CHF: 'Fr SFr',
  PLN: 'zł zl',
  CZK: 'Kč',
  HUF: 'Ft',
  RON: 'lei',
  BGN: 'лв',
  RSD: 'дин din',
  RUB: '₽ руб р Р',
  UAH: '₴ грн',
  KZT: '₸',
  GEL: '₾',
  TRY: '₺ TL',
  ILS: '₪',
  AED: 'د.إ',
  SAR: 'ر.س',
  KWD: 'KD د.ك',
  BHD: 'BD د.ب',
  JOD: 'JD',
  TND: 'DT د.ت',
  QAR: 'QR ر.ق',
  MAD: 'DH Dhs',
  EGP: 'E£ ج.م',
  KRW: '₩ 원',
  VND: '₫ đ VNĐ',
  THB: '฿ บาท',
  PHP: '₱',
  IDR: 'Rp',
  MYR: 'RM',
  BDT: '৳',
  NGN: '₦',
  KES: 'KSh',
  ZAR: 'R',
  PEN: 'S/',
  CRC: '₡',
  PYG: '₲ Gs',
  UYU: '$U',
  DOP: 'RD$',
  GHS: 'GH₵ ₵',
  AMD: '֏',
  AZN: '₼',
};
/** These mark a price without telling its currency. */
const UNTOLD_SIGNS = ['kr', ':-', ',-', '.-', 'تومان', 'FCFA'];
/** What a sign that several currencies share stands for, by country. */
const LOCAL_SIGNS: Record<string, string> = {
  $: 'CAD AUD NZD MXN SGD HKD TWD ARS CLP COP UYU',
  '¥': 'CNY',
  KR: 'SEK NOK DKK ISK',
  RS: 'PKR LKR NPR',
};
/** In a shop's capitals these may be words or other abbreviations. */
const WORDS = /^(?:ALL|TOP|CUP|TRY|PEN|GEL|MAD|SOS|MOP|BOB|BD|JD|DT|QR|DH)$/;

export function isAlsoWord(sign: string | undefined): boolean {
  return WORDS.test(sign ?? '');
}

export const currencies = lazy(() => {
  const codes = Intl.supportedValuesOf('currency');
  const signs = Object.entries(SIGNS).flatMap(([code, list]) => list.split(' ').map((sign) => [sign, code] as const));
  const spellings = [...signs.map(([sign]) => sign), ...UNTOLD_SIGNS].flatMap((sign) =>
    sign.length > 1 ? [sign, sign.toUpperCase(), sign.charAt(0).toUpperCase() + sign.slice(1)] : [sign],
  );
  const pattern = [...new Set([...spellings, ...codes, 'usd', 'eur', 'gbp', 'chf'])]
    .sort((first, second) => second.length - first.length)
    .map((sign) => {
      // "C $12" is as common as "C$12", but in "a $12 fee" and "size S $12" the letter is a word.
      const escaped = sign.replace(/[$.]/g, '\\$&').replace(/^(C|[A-Z]{2,3})(?=\\\$$)/, '(?:$1|(?<!\\p{L} )$1 )');
      return `${/^\p{LC}/u.test(sign) ? '(?<!\\p{LC})' : ''}${escaped}${/\p{LC}$/u.test(sign) ? '(?!\\p{LC})' : ''}`;
    })
    .join('|');
  const entries = [...signs, ...codes.map((code) => [code, code] as const)];
  return { pattern, codeBySign: new Map(entries.map(([sign, code]) => [sign.toUpperCase(), code])) };
});

/** The ISO 4217 code that a sign, or a code in any case, stands for. `country` is an ISO 3166 code. */
export function currencyOf(sign: string | undefined, country?: string): string | undefined {
  if (!sign) return undefined;
  const written = sign.replace(/\s/g, '').toUpperCase();
  // A currency's code starts with its country's.
  const local = country && LOCAL_SIGNS[written]?.split(' ').find((code) => code.startsWith(country));
  return local || currencies().codeBySign.get(written);
}

/** How many decimals a currency's amounts have: none for the yen, three for the dinar. */
export function decimalsOf(currency: string | undefined): number {
  if (!currency) return 2;
  return new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits ?? 2;
}
