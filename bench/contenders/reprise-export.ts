import { CsvPipeline, HttpResponse, Spider } from 'reprise-crawler';
import { deliver, readJob } from './shared/job.js';

const { path, pages, rows } = readJob<{ path: string; pages: number; rows: number }>();

class Rows extends Spider {
  override *startRequests(): Generator<string> {
    for (let page = 0; page < pages; page++) yield `http://shop.test/page/${page}`;
  }

  override *parse({ url }: HttpResponse): Generator<object> {
    for (let row = 0; row < rows; row++) yield { id: `${url}/${row}`, price: row, text: 'A kettle. '.repeat(10) };
  }
}

const client = { fetch: async (url: string): Promise<HttpResponse> => new HttpResponse({ url, status: 200 }) };
const stats = await new Rows({
  client,
  obeyRobots: false,
  pipelines: [new CsvPipeline(path)],
  logLevel: 'warn',
}).crawl();
deliver({ items: [], pages: stats.requestsMade });
