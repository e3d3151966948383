import { expect, test } from '@playwright/test';
import { autoThrottleStep, healthOf } from '../../../src/download/politeness/auto-throttle.js';
import { HostDelays } from '../../../src/download/politeness/host-delays.js';
import { answering, visitOf } from './visits.js';

const url = 'https://shop.example/';

function setUp() {
  let now = 0;
  let delay = 0;
  const delays = new HostDelays(async (_host, pace) => {
    delay = pace.delay;
  });
  const options = { startDelay: 1000, maxDelay: 5000, targetConcurrency: 2 };
  const step = autoThrottleStep({ options, delays, clock: () => now });
  const delayAfter = async (status: number, latency: number, turnTakenAt = now + 10_000) => {
    now = turnTakenAt + latency;
    await step(visitOf(url, { turnTakenAt }), answering(url, status));
    return delay;
  };
  return { delays, delayAfter };
}

test('follows the latency, with 304 healthy and 404 neutral', async () => {
  const { delayAfter } = setUp();
  expect(await delayAfter(200, 400)).toBe(600);
  expect(await delayAfter(304, 400)).toBe(400);
  expect(await delayAfter(404, 2)).toBe(400);
  expect(await delayAfter(200, 6000)).toBe(3000);
});

test('errors slow it down, once a burst and up to maxDelay', async () => {
  const { delayAfter } = setUp();
  expect(await delayAfter(500, 2, 0)).toBe(2000);
  expect(await delayAfter(500, 3, 1)).toBe(2000);
  expect(await delayAfter(429, 2)).toBe(4000);
  expect(await delayAfter(503, 2)).toBe(5000);
});

test('never goes below Crawl-delay', async () => {
  const { delays, delayAfter } = setUp();
  await delays.set('shop.example:443', 'robots', 800);
  expect(await delayAfter(200, 2)).toBe(800);
  expect(await delayAfter(200, 4000)).toBe(2000);
});

test('a request put off for being blocked is a bad sign, and one put off for its turn is none', () => {
  const deferral = (blocked: number) => ({ kind: 'deferred', delay: 0, tries: { failed: 0, blocked } }) as const;
  expect([1, 0].map((blocked) => healthOf(deferral(blocked), visitOf(url)))).toEqual(['ailing', 'neutral']);
});
