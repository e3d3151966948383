export const DAY_MS = 24 * 60 * 60 * 1000;

const CLOCK = String.raw`\d\d?:\d\d:\d\d(?:\.\d+)?`;
const UNIX = String.raw`[12]\d{9}(?:\d{3})?(?:\.\d+)?(?![\w+/-])`;
const ISO = String.raw`\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?`;
const SPELT_OUT = String.raw`(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? (?:\d\d? \w{3}|\w{3} \d\d?) \d{4} ${CLOCK}`;

/** A moment, as programs write one. */
export const TIME = `${ISO}|${SPELT_OUT}|${CLOCK}|${UNIX}`;

/** How long the server took, or how long ago something was. */
export const DURATION = String.raw`\d{1,9}(?:[.,]\d{1,20})? ?(?:(?:sec(?:ond)?|min(?:ute)?|hour|day)s? ago|[mµ]?s|secs?|(?:milli)?seconds?)(?![\w+/=-])`;

/** How far a time is ahead of a response's date. One with no zone is read as UTC, which shifts it by a constant. */
export function offsetOf(time: string, date: number): number {
  if (/^[\d.]+$/.test(time)) return Number(time) * (/^\d{13}/.test(time) ? 1 : 1000) - date;
  if (/^\d\d?:/.test(time)) {
    const [hours = 0, minutes = 0, seconds = 0] = time.split(':').map(Number);
    const ahead = ((hours * 60 + minutes) * 60 + seconds) * 1000 - (date % DAY_MS);
    return ahead - Math.round(ahead / DAY_MS) * DAY_MS;
  }
  return (
    Date.parse(/:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)$/.test(time) ? time : `${time.replace(/(?<=\d)T/, ' ')} UTC`) - date
  );
}

/** Whether two times are both the server's clock, in whatever zone, or a fixed while after it, as an expiry is. */
export function followsTheClock(oldOffset: number, newOffset: number): boolean {
  return Math.abs(oldOffset) <= DAY_MS && Math.abs(newOffset - oldOffset) <= 2 * 60 * 1000;
}

/** The site's time zone is unknown, so both UTC and ours are asked. */
export function isSameDay(one: number, other: number): boolean {
  const isSameInUtc = Math.floor(one / DAY_MS) === Math.floor(other / DAY_MS);
  return isSameInUtc && new Date(one).getDate() === new Date(other).getDate();
}
