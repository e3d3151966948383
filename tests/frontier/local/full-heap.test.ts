import { expect } from '@playwright/test';
import { test } from '../../cli/project.js';

test('a queue that outgrows the heap ends the crawl in order, and names resume', async ({ project }) => {
  project.write(
    'wide.js',
    `import { HttpResponse, Request, Spider } from 'reprise-crawler';
    export default class extends Spider {
      startUrls = ['http://shop.test/'];
      obeyRobots = false;
      requestDelay = 200;
      client = { fetch: async (url) => new HttpResponse({ url, status: 200 }) };
      *parse({ url }) {
        if (url.endsWith('/')) for (let page = 0; page < 1e6; page++) yield new Request(url + page);
      }
      onClose(outcome) { console.error('Closed as ' + outcome); }
    }`,
  );
  project.env.NODE_OPTIONS = '--max-old-space-size=64';
  const { status, stderr } = await project.reprise('run', 'wide.js');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/Closed as failed.*Memory is nearly full.*"resume"/s)]);
});

test('a list of URLs that would outgrow it is refused', async ({ project }) => {
  project.write('urls.txt', Array.from({ length: 300_000 }, (_, page) => `http://127.0.0.1:1/${page}`).join('\n'));
  project.env.NODE_OPTIONS = '--max-old-space-size=64';
  expect((await project.reprise('crawl', '--urls', 'urls.txt')).stderr).toContain('more rows than memory holds');
});
