export const DAY_MS = 24 * 60 * 60 * 1000;
const LONGEST_EXPIRY_MS = 400 * DAY_MS;

const CLOCK = String.raw`\d\d?:\d\d:\d\d(?:\.\d+)?`;
const UNIX = String.raw`[12]\d{9}(?:\d{3})?(?:\.\d+)?(?![\w+/-])`;
const ISO = String.raw`\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?`;
const COMPACT = String.raw`20\d\d[01]\d[0-3]\d[0-2]\d[0-5]\d[0-5]\d(?![\w+/-])`;
const SPELT_OUT = String.raw`(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? (?:\d\d? \w{3}|\w{3} \d\d?) \d{4} ${CLOCK}`;

/** A moment, as programs write one. */
export const TIME = `${ISO}|${SPELT_OUT}|${CLOCK}|${COMPACT}|${UNIX}`;

const AMOUNT = String.raw`\d{1,9}(?:[.,]\d{1,20})?`;
const TAKEN = `${AMOUNT} ?(?:[mµ]?s|secs?|(?:milli)?seconds?)`;
const AGO = `[Jj]ust now|(?:${AMOUNT} ?|[Aa]n? |[Aa] few )(?:sec(?:ond)?|min(?:ute)?|hour|day|week|month|year)s? ago`;
const WORK = '(?:[Rr]esponse|[Pp]rocessing|[Rr]ender|[Qq]uery|[Qq]ueue|[Aa]pplication|[Ee]xecution|[Gg]eneration)';
/** A field that has its unit in its name, or none. The name is part of the value, since a bare number is found anywhere. */
const TIMING_FIELD = String.raw`(?:took|elapsed|latency|[A-Za-z]{0,20}${WORK}_?[Tt]ime)(?:_?(?:ms|Ms|MS))?\\?"?: ?\d{1,9}(?:\.\d{1,20})?`;

/** How long the server took, or how long ago something was. */
export const DURATION = String.raw`(?:${AGO}|${TAKEN}|${TIMING_FIELD})(?![\w+/=-])`;

/** How far a time is ahead of a response's date. One with no zone is read as UTC, which shifts it by a constant. */
export function offsetOf(time: string, date: number): number {
  if (/^\d{14}$/.test(time)) return offsetOf(time.replace(/(....)(..)(..)(..)(..)/, '$1-$2-$3 $4:$5:'), date);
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
  return oldOffset >= -DAY_MS && oldOffset <= LONGEST_EXPIRY_MS && Math.abs(newOffset - oldOffset) <= 2 * 60 * 1000;
}

/** The site's time zone is unknown, so both UTC and ours are asked. */
export function isSameDay(one: number, other: number): boolean {
  const isSameInUtc = Math.floor(one / DAY_MS) === Math.floor(other / DAY_MS);
  return isSameInUtc && new Date(one).getDate() === new Date(other).getDate();
}

/** The first moment after `now` that some times name. One with no zone may be meant up to half a day later than in UTC. */
export function nextMoment(times: readonly string[], now: number): number | undefined {
  const moments = times
    .filter((time) => !/^\d\d?:/.test(time))
    .flatMap((time) =>
      (/^\d{10}$|^\d{13}$|Z$|[+-]\d\d:?\d\d$/.test(time) ? [0] : [0, DAY_MS / 2]).map(
        (shift) => offsetOf(time, 0) + shift,
      ),
    )
    .filter((moment) => moment > now);
  return moments.length > 0 ? moments.reduce((first, moment) => Math.min(first, moment)) : undefined;
}
