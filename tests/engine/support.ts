import { type FetchOptions, HttpResponse, Spider, type SpiderOptions } from '../../src/index.js';

export const SITE = 'https://x.test';

/** A spider made of the given methods, on a client that answers every URL with its path. */
export function spiderOf(
  methods: ThisType<Spider> & object,
  options: SpiderOptions = {},
  statusOf = (_path: string) => 200,
) {
  const fetched: (FetchOptions & { url: string; path: string })[] = [];
  const client = {
    async fetch(url: string, sent: FetchOptions = {}) {
      const path = new URL(url).pathname;
      fetched.push({ ...sent, url, path });
      return new HttpResponse({ url, status: statusOf(path), body: path });
    },
  };
  class Made extends Spider {}
  Object.assign(Made.prototype, { parse: (response) => response.text }, methods);
  const spider = new Made({ startUrls: [SITE], client, obeyRobots: false, logLevel: 'silent', ...options });
  return { spider, fetched, paths: () => fetched.map(({ path }) => path) };
}

export const numbered = (count: number) => Array.from({ length: count }, (_, index) => `${SITE}/${index}`);
