// A nightly job that kills itself when its nth item comes, or else as it closes.
import { type Mode, nightlyJob } from './nightly-shop.js';

const [url, folder, mode, resume, items] = process.argv.slice(2);
const die = () => process.kill(process.pid, 'SIGKILL');
let left = Number(items);
const killer = { processItem: (item: unknown) => (--left > 0 ? item : die()), closeSpider: die };
await nightlyJob(url, folder, mode as Mode, { resume: resume === 'true', pipelines: [killer] }).spider.crawl();
