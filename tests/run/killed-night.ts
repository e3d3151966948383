// A nightly job that kills itself when its nth item comes, or else when some of its exports have been published.
import { writeFileSync } from 'node:fs';
import { nightlyJob } from './changing-shop.js';

const [origin, folder, settings, items] = process.argv.slice(2);
const die = () => process.kill(process.pid, 'SIGKILL');
let left = Number(items);
const killer = {
  processItem: (item: unknown) => (--left > 0 ? item : die()),
  closeSpider() {
    writeFileSync(`${folder}/killed-while-publishing`, '');
    die();
  },
};
await nightlyJob(origin, folder, { ...JSON.parse(settings), pipelines: [killer] }).crawl();
