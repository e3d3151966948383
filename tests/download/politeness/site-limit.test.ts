import { expect } from '@playwright/test';
import { HttpClient, Spider } from '../../../src/index.js';
import { withStorage as test } from '../../spider/runtime/storages.js';

for (const kind of ['resume', 'redisUrl'] as const) {
  test(`maxRequestsPerSite holds for a crawl that was stopped and taken up (${kind})`, async ({ site, storage }) => {
    const chain = Array.from({ length: 9 }, (_, page) => [`/${page}`, `<a href="/${page + 1}">next</a>`]);
    const { origin } = await site(Object.fromEntries(chain));
    const read = new Set<string>();
    const stop = new AbortController();
    class Pages extends Spider {
      parse(response) {
        read.add(response.url);
        if (read.size === 3) stop.abort();
        return response.followAll('a');
      }
    }
    const options = { ...(await storage(kind)), startUrls: [`${origin}/0`], maxRequestsPerSite: 4 };
    await new Pages({ ...options, client: new HttpClient() }).crawl({ signal: stop.signal });
    const { outcome } = await new Pages({ ...options, client: new HttpClient() }).crawl();
    expect({ pages: read.size, outcome }).toEqual({ pages: 4, outcome: 'partial' });
  });
}
