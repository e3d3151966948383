import { expect, test } from '@playwright/test';
import { healthOf } from '../../../src/download/politeness/auto-throttle.js';
import { blockedStep, closedHostStep, isBlockedByDefault } from '../../../src/download/politeness/blocked.js';
import { retryAfterOf } from '../../../src/download/politeness/wait-times.js';
import { answering, errorOf, silent, visitOf } from './visits.js';

const url = 'https://shop.example/';

function setUp(isBlocked = isBlockedByDefault) {
  const time = { now: 0 };
  const paces = [];
  const pace = async (host, change) => void paces.push({ host, ...change });
  const step = blockedStep({ isBlocked, maxBlockedRetries: 3, pace, logger: silent, clock: () => time.now });
  const ask = (status: number, headers = {}, visit = {}) => step(visitOf(url, visit), answering(url, status, headers));
  return { time, paces, ask, step };
}

test("reads Retry-After as seconds, or as a date on the server's clock", () => {
  const date = 'Tue, 01 Sep 2026 10:00:00 GMT';
  const waitFor = (value: string) => retryAfterOf({ 'retry-after': value, date }, 0);
  expect(['3', 'Tue, 01 Sep 2026 10:00:05 GMT', 'Tue Sep  1 10:00:07 2026'].map(waitFor)).toEqual([3000, 5000, 7000]);
  expect(['soon', '-1', 'Tue, 01 Sep 2026 09:00:00 GMT'].map(waitFor)).toEqual([undefined, undefined, 0]);
});

test('pauses the host for as long as it asks, and defers the request', async () => {
  const { ask, paces } = setUp();
  expect(await ask(429, { 'retry-after': '3' })).toEqual({
    kind: 'deferred',
    delay: 0,
    tries: { failed: 0, blocked: 1 },
  });
  expect((await ask(503)).kind).toBe('response');
  expect(paces).toEqual([{ host: 'shop.example:443', pausedUntil: 3000 }]);
});

test('a burst counts as one, and a served request ends the backoff', async () => {
  const { ask, paces, time } = setUp();
  for (let index = 0; index < 5; index++) await ask(429);
  await ask(200);
  expect(paces.at(-1).pausedUntil).toBe(1000);
  time.now = 1000;
  await ask(429);
  expect(paces.at(-1).pausedUntil).toBe(3000);
  time.now = 3000;
  await ask(200);
  await ask(429);
  expect(paces.at(-1).pausedUntil).toBe(4000);
});

test('a page that is still blocked after its tries fails, even with a 200', async () => {
  const { ask } = setUp(() => true);
  expect(errorOf(await ask(200, {}, { blocked: 3 }))?.kind).toBe('blocked');
  for (const status of [0, 304]) expect(await ask(status)).toMatchObject({ response: { error: undefined } });
});

test('a pause of over ten minutes closes the host', async () => {
  const { ask, paces } = setUp();
  expect(errorOf(await ask(429, { 'retry-after': '601' }))?.message).toContain('10 minutes');
  expect(paces).toEqual([{ host: 'shop.example:443', closedUntil: 601_000 }]);

  const visit = visitOf(url);
  const closed = { ...visit, lease: { ...visit.lease, hostClosedUntil: 601_000 } };
  expect(errorOf(await closedHostStep(closed, answering(url)))?.kind).toBe('blocked');
});

test('a host that only ever refuses is closed within minutes', async () => {
  const { ask, paces, time } = setUp();
  while (time.now < 3600_000) {
    await ask(429);
    if (paces.at(-1).closedUntil) break;
    time.now = paces.at(-1).pausedUntil;
  }
  expect(time.now).toBeLessThan(6 * 60_000);
});

test('the host that a redirect led to is the one that is closed', async () => {
  const { step, paces } = setUp();
  await step(visitOf(url), answering('https://other.example/', 429, { 'retry-after': '3600' }));
  expect(paces.map(({ host }) => host)).toEqual(['other.example:443']);
});

test('an isBlocked that throws slows the host only when the host asked for that', async () => {
  const { ask, paces } = setUp(() => JSON.parse('<html>'));
  expect(healthOf(await ask(200), visitOf(url))).toBe('neutral');
  expect(paces).toEqual([]);

  expect(errorOf(await ask(429, { 'retry-after': '3' }))?.cause).toBeInstanceOf(SyntaxError);
  expect(paces).toEqual([{ host: 'shop.example:443', pausedUntil: 3000 }]);
});
