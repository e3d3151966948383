// Crawls 200 pages with `resume` into all four exports. Another thread kills it a moment after its nth page.
import { Worker } from 'node:worker_threads';
import { FakeClient, Spider, type SpiderResponse } from '../../src/index.js';
import { exportsByFormat, formats } from './support.js';

const [folder, pagesBeforeKill, delay] = process.argv.slice(2);
const urls = Array.from({ length: 200 }, (_, page) => `http://127.0.0.1/${page}`);
const trigger = new Int32Array(new SharedArrayBuffer(4));
const killer = new Worker(
  `const { workerData: trigger } = require('node:worker_threads');
   Atomics.wait(trigger, 0, 0);
   Atomics.wait(trigger, 0, 1, ${delay});
   process.kill(process.pid, 'SIGKILL');`,
  { eval: true, workerData: trigger },
);
await new Promise((resolve) => killer.once('online', resolve));
killer.unref();
let pagesLeft = Number(pagesBeforeKill);

class Pages extends Spider {
  override *parse({ text: page }: SpiderResponse) {
    if (--pagesLeft === 0) {
      Atomics.store(trigger, 0, 1);
      Atomics.notify(trigger, 0);
    }
    for (const part of 'ab') yield { id: `${page}${part}`, [`from${Math.floor(Number(page) / 30)}`]: 'two\nlines' };
  }
}

await new Pages({
  client: new FakeClient(Object.fromEntries(urls.map((url, page) => [url, String(page)]))),
  startUrls: urls,
  pipelines: formats.map((format) => new exportsByFormat[format](`${folder}/items.${format}`)),
  stateDir: `${folder}/state`,
  resume: true,
  logLevel: 'warn',
}).crawl();
