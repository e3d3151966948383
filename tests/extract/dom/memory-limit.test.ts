import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { test } from '../../http/site.js';

const CRAWL = `
  import { HttpClient, Spider } from 'reprise-crawler';
  class Titles extends Spider {
    parse(response) {
      const read = response.url.endsWith('text') ? response.markdown() : response.css('h1::text').get();
      return { title: read.slice(0, 5) };
    }
  }
  const spider = new Titles({ startUrls: process.argv.slice(1), client: new HttpClient(), concurrency: 1 });
  console.log(JSON.stringify(await spider.collect()));
`;

test('a page that would not fit in the heap fails by itself, and the crawl goes on', async ({ site }) => {
  const page = (row: string, megabytes: number) => `<h1>large</h1>${row.repeat((megabytes * 1e6) / row.length)}`;
  const shop = await site({
    '/tags': page('<p><a href="/p">a</a></p>', 20),
    '/text': page('<p>A few words.</p>', 2),
    '/fits': page(`<p>${'word '.repeat(200)}</p>`, 10),
    '/small': '<h1>small</h1>',
  });
  const urls = Object.keys(shop.routes).map((path) => shop.origin + path);
  const node = ['--max-old-space-size=200', '--input-type=module', '-e', CRAWL, ...urls];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, node);
  expect(JSON.parse(stdout)).toEqual([{ title: 'large' }, { title: 'small' }]);
  expect(stderr).toMatch(/tags: querying the document would take about \d+ MB, past the limit of \d+ MB/);
  expect(stderr).toMatch(/text: turning the document into Markdown would take/);
});
