import { HttpResponse, Request, Spider } from 'reprise-crawler';
import { deliver, readJob } from './shared/job.js';

export interface QueueResult {
  items: number;
  /** Of the page numbers, which shows that each came once. */
  sum: number;
  seconds: number;
}

const { size, hosts, resume } = readJob<{ size: number; hosts: number; resume: boolean }>();
const START = 'http://start.test/';
const result = { items: 0, sum: 0 };

let onAllQueued: () => void;
const allQueued = new Promise<void>((resolve) => {
  onAllQueued = resolve;
});

class Queue extends Spider {
  override *parse(): Generator<Request> {
    for (let page = 1; page <= size; page++) {
      yield new Request(`http://host-${page % hosts}.test/page/${page}`, { callback: 'parsePage' });
    }
    onAllQueued();
  }

  parsePage({ url }: HttpResponse): void {
    result.items++;
    result.sum += Number(url.slice(url.lastIndexOf('/') + 1));
  }
}

/** Uses no network, and answers no page until all are queued, so that the queue really reaches its full length. */
const client = {
  async fetch(url: string): Promise<HttpResponse> {
    if (url.includes('/page/')) await allQueued;
    return new HttpResponse({ url, status: url.endsWith('/robots.txt') ? 404 : 200 });
  },
};

const start = performance.now();
await new Queue({ startUrls: [START], client, resume, logLevel: 'warn' }).crawl();
deliver<QueueResult>({ ...result, seconds: (performance.now() - start) / 1000 });
