import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BrowserClient, Spider } from '../../../src/index.js';
import { answer, expect, HTML, test } from '../support.js';

test('a trace is kept of a page that fails or whose callback throws, and of no other', async ({ site }, info) => {
  class Strict extends Spider {
    parse(response) {
      if (response.url.endsWith('/odd')) throw new Error('No price');
      return { url: response.url };
    }
  }
  const shop = await site({ '/sound': 'sound', '/odd': 'odd', '/closed': answer(403, HTML, 'closed') });
  const folder = info.outputPath('traces');
  await new Strict({
    startUrls: Object.keys(shop.routes).map((path) => shop.origin + path),
    client: new BrowserClient({ traceOnFailure: folder, contexts: 1 }),
    logLevel: 'silent',
  }).crawl();

  const names = readdirSync(folder).sort();
  expect(names).toEqual([expect.stringMatching(/-closed-.*\.zip$/), expect.stringMatching(/-odd-.*\.zip$/)]);
  for (const name of names) expect(readFileSync(join(folder, name)).includes('trace.trace')).toBe(true);
});
