import { readFileSync } from 'node:fs';
import { ChangedItemsPipeline, HttpResponse, Spider } from 'reprise-crawler';

export default class Shop extends Spider {
  name = 'shop';
  startUrls = ['https://shop.example/1', 'https://shop.example/2'];
  obeyRobots = false;
  conditionalRequests = true;
  maxAge = Number.MAX_SAFE_INTEGER;
  pipelines = [new ChangedItemsPipeline({ key: 'id' })];
  // Stored pages go by their URLs, so these come from a file and not from a server with a port of its own.
  client = {
    async fetch(url, { headers }) {
      const body = JSON.stringify(JSON.parse(readFileSync('site.json', 'utf8'))[new URL(url).pathname]);
      const etag = `"${btoa(body)}"`;
      const status = headers['if-none-match'] === etag ? 304 : 200;
      return new HttpResponse({ url, status, headers: { etag }, body: status === 200 ? body : '' });
    },
  };

  parse(response) {
    return response.json();
  }
}
