import { messageOf, usageError } from '../core/errors.js';

/** No clock is put back by more for summer time. A longer step back corrects a clock that was wrong. */
const LONGEST_STEP_BACK_MS = 3 * 3600_000;

/** Gives the first of a cron expression's times after `now`, and after `last`, the one that was used before. */
export type CronTimes = (now: number, last?: number) => number | undefined;

/**
 * As in the system's cron, a time of day comes once on the day that the clocks change: late if it is skipped, and the
 * first time round if it is repeated. An expression for every hour goes on through a repeated hour.
 */
export async function cronTimes(expression: string): Promise<CronTimes> {
  const nextReading = await clockReadings(expression);
  const fields = expression.trim().split(/\s+/);
  const isHourly = /^(\*(\/1)?|0-23|@hourly)$/i.test(fields[fields.length > 5 ? 2 : 1] ?? fields[0] ?? '');
  return (now, last = now) => {
    const after = last > now && last - now < LONGEST_STEP_BACK_MS ? last : now;
    let reading = nextReading(after + offsetAt(after));
    while (reading !== undefined && firstMomentOf(reading) <= after) reading = nextReading(reading);
    const times = reading === undefined ? [] : [firstMomentOf(reading)];
    if (isHourly) {
      const offset = offsetAt(after + LONGEST_STEP_BACK_MS);
      const repeated = (nextReading(after + offset) ?? Number.NaN) - offset;
      if (offsetAt(repeated) === offset) times.push(repeated);
    }
    return times.length > 0 ? Math.min(...times) : undefined;
  };
}

/** A reading is what the local clock shows, taken as a time in UTC, where no hour is skipped or repeated. */
async function clockReadings(expression: string): Promise<(after: number) => number | undefined> {
  const { Cron } = await import('croner');
  try {
    const cron = new Cron(expression, { timezone: 'UTC' });
    if (!cron.nextRun(new Date(Date.now() + offsetAt(Date.now())))) throw new Error('that time never comes');
    return (after) => cron.nextRun(new Date(after))?.getTime();
  } catch (error) {
    const problem = messageOf(error).replace(/^Cron\w*: |\.$/g, '');
    throw usageError(
      `--cron "${expression}" cannot be used: ${problem}. For 06:30 each day, write --cron "30 6 * * *".`,
    );
  }
}

function offsetAt(time: number): number {
  return -new Date(time).getTimezoneOffset() * 60_000;
}

/** A date without a zone is parsed as local: the earlier of two such moments, or an hour on if there is none. */
function firstMomentOf(reading: number): number {
  return Date.parse(new Date(reading).toISOString().slice(0, -1));
}
