import { startRedis } from '../../fixtures/servers/redis.js';
import { HttpClient, Request, Spider, type SpiderOptions } from '../../src/index.js';
import { test as base, type Site } from '../../src/testing/index.js';
import { listeningLogger } from '../recrawl/support.js';

/** A page of the catalogue: its items, and the paths that it links to. */
export const page = (items: object[], ...links: string[]) => JSON.stringify({ items, links });
export const DOWN = { status: 500 };

export class Catalogue extends Spider {
  override name = 'shop';

  override *parse(response) {
    const { items, links } = response.json();
    yield* items;
    for (const link of links) yield new Request(new URL(link, response.url).href);
  }
}

/** Changes as short, sorted lines. */
export const brief = (changes) =>
  changes.map(({ type, key, fields }) => (type === 'changed' ? `changed ${key} ${fields}` : `${type} ${key}`)).sort();

export async function watchOnce(site: Pick<Site, 'url'>, options: SpiderOptions, SpiderClass = Catalogue) {
  const { logger, text } = listeningLogger();
  const client = new HttpClient();
  const spider = new SpiderClass({
    startUrls: [site.url],
    itemKey: 'id',
    obeyRobots: false,
    client,
    logger,
    ...options,
  });
  const changes = [];
  const counts: number[] = [];
  spider.onChanges = async (given) => {
    counts.push(given.count);
    for await (const change of given) changes.push(change);
  };
  const items = await spider.collect();
  return { changes, news: brief(changes), counts, items, stats: spider.stats, log: text() };
}

type Watch = (site: Site, options?: SpiderOptions, SpiderClass?: typeof Catalogue) => ReturnType<typeof watchOnce>;

export const test = base.extend<{ stateDir: string; redisUrl: string; watch: Watch }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  stateDir: ({}, use, info) => use(info.outputPath('state')),
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  redisUrl: async ({}, use) => {
    const redis = await startRedis();
    await use(redis.url);
    await redis.stop();
  },
  watch: ({ stateDir }, use) => use((site, options, type) => watchOnce(site, { stateDir, ...options }, type)),
});
