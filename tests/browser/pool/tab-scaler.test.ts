import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { TabScaler } from '../../../src/browser/pool/tab-scaler.js';
import { expect, test } from '../support.js';

test('a queue that keeps running empty gets no more tabs, however idle the CPU', async ({ browser }) => {
  const queue = pLimit(1);
  const scaler = new TabScaler(queue, () => [browser]);
  const atFirst = queue.concurrency;
  const visit = () => {
    void scaler.watch();
    return queue(() => sleep(20));
  };
  for (let listing = 0; listing < 40; listing++) await Promise.all(Array.from({ length: atFirst * 2 }, visit));

  expect(queue.concurrency).toBe(atFirst);
});
