import { setTimeout as sleep } from 'node:timers/promises';
import { isUsageError, ReaderLeft, usageError } from '../core/errors.js';
import { createLogger } from '../spider/runtime/logging.js';
import { settingShape } from '../spider/settings.js';
import { INTERRUPTED_STATUS, watchStopSignals } from '../terminal/stop-signals.js';
import { timeOf } from '../watch/describe.js';
import { cronTimes } from './cron-times.js';
import { parseSettings } from './flags/setting-flags.js';
import { parseDuration } from './flags/values.js';
import { reportError } from './output/exit-status.js';

/** Timers stand still while a machine sleeps, so the clock is looked at this often. */
const LONGEST_SLEEP_MS = 60_000;

export interface ScheduleFlags {
  every?: string;
  cron?: string;
  set?: string[];
}

/** Asked before each run. Gives the call that says how long there is still to wait, or undefined if no run is left. */
type Schedule = (lastStart: Moment | undefined) => (() => number) | undefined;

/** The clock may be set back, and the steady time stands still while the machine sleeps. */
interface Moment {
  clock: number;
  steady: number;
}

async function scheduleOf({ every, cron }: ScheduleFlags): Promise<Schedule> {
  if (every !== undefined && cron !== undefined) throw usageError('Give --every or --cron, not both.');
  if (cron !== undefined) {
    const nextTime = await cronTimes(cron);
    return (lastStart) => {
      const due = nextTime(Date.now(), lastStart?.clock);
      return due === undefined ? undefined : () => due - Date.now();
    };
  }
  const interval = parseDuration(every ?? '');
  if (!interval) throw usageError(`--every "${every}" is not a time with a unit, such as 90s, 30m, 1h30m or 1d.`);
  return (last) => () => (last ? interval - Math.max(Date.now() - last.clock, performance.now() - last.steady) : 0);
}

/** Runs once or, on a schedule, again and again, one run at a time, until a signal comes. Gives the exit status. */
export async function runAsScheduled(flags: ScheduleFlags, run: () => Promise<number>): Promise<number> {
  if (flags.every === undefined && flags.cron === undefined) return run();
  const schedule = await scheduleOf(flags);
  const levelFlags = flags.set?.filter((flag) => flag.startsWith('logLevel='));
  const logger = createLogger('schedule', String(parseSettings(levelFlags, settingShape).logLevel ?? 'info'));
  const signals = watchStopSignals();
  let status = 0;
  try {
    for (let lastStart: Moment | undefined; ; ) {
      const timeLeft = schedule(lastStart);
      if (!timeLeft) return status;
      if (timeLeft() > 0 && !signals.drain.aborted)
        logger.info(`The next run starts at ${timeOf(timeLeft() + Date.now())}.`);
      await waitOut(timeLeft, signals.drain);
      if (signals.drain.aborted) return INTERRUPTED_STATUS;
      const isFirst = lastStart === undefined;
      lastStart = { clock: Date.now(), steady: performance.now() };
      status = await run().catch((error) => {
        if (error instanceof ReaderLeft || (isFirst && isUsageError(error))) throw error;
        return reportError(error);
      });
    }
  } finally {
    await signals.release();
  }
}

async function waitOut(timeLeft: () => number, signal: AbortSignal): Promise<void> {
  do {
    await sleep(Math.max(0, Math.min(timeLeft(), LONGEST_SLEEP_MS)), undefined, { signal }).catch(() => {});
  } while (timeLeft() > 0 && !signal.aborted);
}
