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
