const DAY_MS = 24 * 60 * 60 * 1000;
/** Parameters that carry the time only to get past caches. */
const CACHE_BUSTER = /[?&](_+|t|ts|_t|_ts|v|cb|r|rand|random|nocache|cache_?bust\w*|timestamp)=[\d.]+(?=&|$)/gi;

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
/** Between the parts of a date: a mark, or the name of the next parameter or field. */
const GAP = '(?:[-/._]|[ +,]{1,2}|&\\w+=|"?, ?"\\w+": ?"?)?';

export function withoutCacheBusters(url: string): string {
  return url.replace(CACHE_BUSTER, '');
}

/** Whether a data request holds today's date or time, so that tomorrow the page would ask for something else. */
export function holdsTheDate(request: string, pageUrl: string, now: number): boolean {
  const text = withoutCacheBusters(request)
    .replace(/%2f/gi, '/')
    .replace(/%3a|%22|%2c|%20/gi, ' ');
  // Yesterday and tomorrow too, since the page may live in another time zone.
  const spellings = [now - DAY_MS, now, now + DAY_MS].map((time) => spellingsOf(new Date(time)));
  if (spellings.some((spelling) => spelling.test(text) && !spelling.test(pageUrl))) return true;
  const numbers = text.match(/(?<![\w.])(\d{10}|\d{13})(?!\w)/g) ?? [];
  const isNow = (digits: string): boolean => Math.abs(Number(digits.padEnd(13, '0')) - now) < 2 * DAY_MS;
  return numbers.some((digits) => isNow(digits) && !pageUrl.includes(digits));
}

function spellingsOf(date: Date): RegExp {
  const name = MONTHS[date.getUTCMonth()] as string;
  const month = `(?:0?${date.getUTCMonth() + 1}|${name}|${name.slice(0, 3)})`;
  const [year, day] = [date.getUTCFullYear(), `0?${date.getUTCDate()}`];
  const orders = [
    [year, month, day],
    [day, month, year],
    [month, day, year],
  ];
  const spellings = orders.map((parts) => parts.join(GAP));
  return new RegExp(`(?<!\\d)(${spellings.join('|')})(?!\\d)`, 'i');
}
