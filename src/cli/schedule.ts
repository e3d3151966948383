import { setTimeout as sleep } from 'node:timers/promises';
import { isUsageError, messageOf, ReaderLeft, usageError } from '../core/errors.js';
import { createLogger } from '../spider/runtime/logging.js';
import { settingShape } from '../spider/settings.js';
import { INTERRUPTED_STATUS, watchStopSignals } from '../terminal/stop-signals.js';
import { timeOf } from '../watch/describe.js';
import { parseDuration } from './flags/duration.js';
import { parseSettings } from './flags/setting-flags.js';
import { reportError } from './output/report-error.js';

/** Timers stand still while a machine sleeps, so the clock is looked at this often. */
const LONGEST_SLEEP_MS = 60_000;

export interface ScheduleFlags {
  every?: string;
  cron?: string;
  set?: string[];
}

/** When the next run is due, given when the last began. Undefined if none is left. */
type Schedule = (lastStart: number | undefined, now: number) => number | undefined;

async function scheduleOf({ every, cron }: ScheduleFlags): Promise<Schedule> {
  if (every !== undefined && cron !== undefined) throw usageError('Give --every or --cron, not both.');
  if (cron !== undefined) return cronSchedule(cron);
  const interval = parseDuration(every ?? '');
  if (!interval) throw usageError(`--every "${every}" is not a time with a unit, such as 90s, 30m, 1h30m or 1d.`);
  return (lastStart, now) => (lastStart === undefined ? now : Math.min(lastStart, now) + interval);
}

async function cronSchedule(expression: string): Promise<Schedule> {
  const { Cron } = await import('croner');
  try {
    const cron = new Cron(expression);
    if (!cron.nextRun()) throw new Error('that time never comes');
    return (_lastStart, now) => cron.nextRun(new Date(now))?.getTime();
  } catch (error) {
    const problem = messageOf(error).replace(/^Cron\w*: |\.$/g, '');
    throw usageError(
      `--cron "${expression}" cannot be used: ${problem}. For 06:30 each day, write --cron "30 6 * * *".`,
    );
  }
}

/** Runs once or, on a schedule, again and again, one run at a time, until a signal comes. Gives the exit status. */
export async function runAsScheduled(flags: ScheduleFlags, run: () => Promise<number>): Promise<number> {
  if (flags.every === undefined && flags.cron === undefined) return run();
  const schedule = await scheduleOf(flags);
  const levelFlags = flags.set?.filter((flag) => flag.startsWith('logLevel='));
  const logger = createLogger('schedule', String(parseSettings(levelFlags, settingShape).logLevel ?? 'info'));
  const signals = watchStopSignals(
    () => {},
    () => {},
  );
  let status = 0;
  try {
    for (let lastStart: number | undefined; ; ) {
      const due = schedule(lastStart, Date.now());
      if (due === undefined) return status;
      if (due > Date.now() && !signals.drain.aborted) logger.info(`The next run starts at ${timeOf(due)}.`);
      await sleepUntil(due, signals.drain);
      if (signals.drain.aborted) return INTERRUPTED_STATUS;
      const isFirst = lastStart === undefined;
      lastStart = Date.now();
      status = await run().catch((error) => {
        if (error instanceof ReaderLeft || (isFirst && isUsageError(error))) throw error;
        return reportError(error);
      });
    }
  } finally {
    await signals.release();
  }
}

async function sleepUntil(due: number, signal: AbortSignal): Promise<void> {
  do {
    await sleep(Math.max(0, Math.min(due - Date.now(), LONGEST_SLEEP_MS)), undefined, { signal }).catch(() => {});
  } while (Date.now() < due && !signal.aborted);
}
