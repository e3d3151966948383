import { expect, test } from '@playwright/test';
import { cronTimes } from '../../src/cli/cron-times.js';

const usualZone = process.env.TZ;
test.afterEach(() => {
  if (usualZone === undefined) delete process.env.TZ;
  else process.env.TZ = usualZone;
});

/** The next runs, as days and times in UTC. */
async function runs(zone: string, expression: string, from: string, count: number) {
  process.env.TZ = zone;
  const next = await cronTimes(expression);
  const times = [Date.parse(from)];
  while (times.length <= count) times.push(next(times.at(-1) + 5000, times.at(-1)));
  return times
    .slice(1)
    .map((time) => new Date(time).toISOString().slice(8, 16))
    .join(' ');
}

test('a time of day that summer time skips or repeats comes once', async () => {
  expect(await runs('Europe/Berlin', '0 2,14 * * *', '2027-03-27T12:00Z', 4)).toBe(
    '27T13:00 28T01:00 28T12:00 29T00:00',
  );
  expect(await runs('Europe/Berlin', '0 2,14 * * *', '2027-10-30T11:00Z', 4)).toBe(
    '30T12:00 31T00:00 31T13:00 01T01:00',
  );
  expect(await runs('America/New_York', '30 1 * * *', '2027-11-07T00:00Z', 2)).toBe('07T05:30 08T06:30');
  expect(await runs('America/New_York', '30 1 * * *', '2027-11-07T06:10Z', 1)).toBe('08T06:30');
  expect(await runs('America/New_York', '0 2,3 * * *', '2027-03-14T00:00Z', 2)).toBe('14T07:00 15T06:00');
});

test('a schedule for every hour keeps its pace through both changes', async () => {
  const autumn = '31T00:00 31T00:30 31T01:00 31T01:30 31T02:00 31T02:30';
  expect(await runs('Europe/Berlin', '*/30 * * * *', '2027-10-30T23:45Z', 6)).toBe(autumn);
  expect(await runs('Europe/Berlin', '15 * * * *', '2027-03-27T23:30Z', 3)).toBe('28T00:15 28T01:15 28T02:15');
});

test('a clock that is put back a little does not bring a time again', async () => {
  process.env.TZ = 'UTC';
  const next = await cronTimes('30 6 * * *');
  const last = Date.parse('2027-01-05T06:30Z');
  expect(next(last - 600_000, last)).toBe(Date.parse('2027-01-06T06:30Z'));
});
