// The spider that wrote the samples beside it. It reads its site from site.json, and its job from the environment.
import { readFileSync } from 'node:fs';
import {
  ChangedItemsPipeline,
  CsvPipeline,
  HttpResponse,
  JsonLinesPipeline,
  MarkdownPipeline,
  Spider,
  SqlitePipeline,
} from 'reprise-crawler';

const client = {
  async fetch(url, { headers = {} } = {}) {
    const page = JSON.parse(readFileSync('site.json', 'utf8'))[new URL(url).pathname] ?? 404;
    if (page === 'stop') process.kill(process.pid, 'SIGINT');
    if (page === 'stop') await new Promise((resolve) => setTimeout(resolve, 200));
    if (typeof page === 'number') return new HttpResponse({ url, status: page });
    const body = JSON.stringify(page === 'stop' ? {} : page);
    const etag = `"${Buffer.from(body).toString('hex')}"`;
    return new HttpResponse({ url, status: headers['if-none-match'] === etag ? 304 : 200, headers: { etag }, body });
  },
};

const JOBS = {
  nightly: () => [
    new CsvPipeline('items.csv'),
    new SqlitePipeline('shop.sqlite', { key: 'id', deleteGone: true }),
    new MarkdownPipeline('docs'),
    new ChangedItemsPipeline({ key: 'id' }),
    new JsonLinesPipeline('news.jsonl'),
    new SqlitePipeline('news.sqlite', { key: 'id', deleteGone: true }),
  ],
  stopped: () => [
    new CsvPipeline('items.csv'),
    new JsonLinesPipeline('items.jsonl'),
    new SqlitePipeline('shop.sqlite'),
  ],
};

export default class Shop extends Spider {
  name = 'shop';
  startUrls = ['https://shop.example/'];
  client = client;
  obeyRobots = false;
  concurrency = 1;
  itemKey = 'id';
  pipelines = JOBS[process.env.JOB]();

  *parse(response) {
    const { links = [], price } = response.json();
    if (price) yield { id: new URL(response.url).pathname.slice(1), price, url: response.url, markdown: `${price} €` };
    yield* response.followAll(links);
  }
}
