import { createServer } from 'node:http';
import { expect } from '@playwright/test';
import { listen } from '../../../fixtures/servers/loopback.js';
import { sortItems, startShop } from '../../../fixtures/shop/index.js';
import { compile, start } from '../programs.js';
import { test } from '../support.js';

/** Prints its items and, last, its stats. `rest` is the body of the spider's class. */
const workerProgram = (client: string, rest: string) =>
  compile(`
    import { writeSync } from 'node:fs';
    import { BrowserClient, HttpClient, Spider } from './src/index.ts';
    const print = (value) => void writeSync(1, JSON.stringify(value) + '\\n');
    class Shared extends Spider {
      client = new ${client}();
      pipelines = [{ processItem: (item) => (print({ item }), item) }];
      ${rest}
    }
    print({ stats: await new Shared(JSON.parse(process.argv[2])).crawl() });`);

async function results(workers: ReturnType<typeof start>[]) {
  const ends = await Promise.all(workers.map(({ ended }) => ended));
  for (const { code, errors } of ends) expect(code ?? 0, errors).toBe(0);
  const printed = ends.flatMap(({ lines }) => lines.map((line) => JSON.parse(line)));
  return { items: printed.flatMap(({ item }) => item ?? []), stats: printed.flatMap(({ stats }) => stats ?? []) };
}

/** Holds the start requests back until three workers have joined, however slowly their processes start. */
const WAITS_FOR_ALL = `
  async onOpen() {
    await fetch(process.argv[3]);
  }`;

async function startTogether(program: string, settings: object) {
  const waiting: { end(): unknown }[] = [];
  const gate = await listen(
    createServer((_request, response) => {
      if (waiting.push(response) === 3) for (const held of waiting) held.end();
    }),
  );
  const workers = [1, 2, 3].map(() => start(program, JSON.stringify(settings), gate.url));
  void Promise.all(workers.map(({ ended }) => ended)).then(gate.close);
  return workers;
}

test('three workers render the shop through a kill and a restart of Redis, and a second run renders nothing', async ({
  redis,
}) => {
  test.setTimeout(240_000);
  const [server, shop] = [await redis(), await startShop({ products: 60 })];
  const program = workerProgram(
    'BrowserClient',
    `${WAITS_FOR_ALL}
    *parse(response) {
      yield* response.followAll('a.product', { callback: 'parseProduct' });
      yield* response.followAll('a.next');
    }
    parseProduct(response) {
      const text = (selector) => response.css(selector + '::text').get();
      return { url: response.url, title: text('h1'), price: text('.price'), description: text('.description') };
    }
    onGone(request) {
      return { gone: request.url };
    }`,
  );
  const settings = {
    startUrls: [shop.url],
    redisUrl: server.url,
    conditionalRequests: true,
    concurrency: 2,
    concurrencyPerHost: 6,
  };

  const workers = await startTogether(program, settings);
  const victim = await Promise.any(workers.map((worker) => worker.printed(3).then(() => worker)));
  await victim.kill();
  await server.restart({ downtime: 1000 });
  const first = await results(workers);
  expect(sortItems([...new Map(first.items.map((item) => [item.url, item])).values()])).toEqual(shop.expectedItems());
  expect(first.items.length).toBeLessThanOrEqual(60 + settings.concurrency);
  expect(first.stats).toMatchObject(Array(2).fill({ itemsScraped: 60, requestsScheduled: 63, requestsFailed: 0 }));

  const second = await results(await startTogether(program, settings));
  expect(second.items).toEqual([]);
  expect(second.stats).toMatchObject(Array(3).fill({ pagesRendered: 0, notModifiedCount: 63 }));

  const removed = shop.productUrl(7);
  shop.remove(7);
  const third = await results(await startTogether(program, settings));
  expect(third.items).toEqual([{ gone: removed }]);
  await shop.close();
});

const FOLLOWS_LINKS = `${WAITS_FOR_ALL}
  *parse(response) {
    yield { url: response.url, worker: process.pid };
    yield* response.followAll('a');
  }`;
const links = (count: number) => Array.from({ length: count }, (_, page) => `<a href="/${page}">page</a>`).join('');

test("the server's log shows concurrencyPerHost and Retry-After kept across workers", async ({ redis }) => {
  const log: { at: number; inFlight: number }[] = [];
  let inFlight = 0;
  let refusedAt = 0;
  const site = await listen(
    createServer(({ url }, response) => {
      if (url === '/robots.txt') return void response.writeHead(404).end();
      if (log.push({ at: Date.now(), inFlight: ++inFlight }) === 20) {
        inFlight--;
        refusedAt = Date.now();
        return void response.writeHead(429, { 'retry-after': '3' }).end();
      }
      // The other slot stays busy until the refusal has been shared, so nothing is on its way when the pause begins.
      setTimeout(
        () => {
          inFlight--;
          response.writeHead(200, { 'content-type': 'text/html' }).end(links(40));
        },
        log.length === 19 ? 2000 : 50,
      );
    }),
  );
  const settings = {
    startUrls: [`${site.url}0`],
    redisUrl: (await redis()).url,
    concurrency: 4,
    concurrencyPerHost: 2,
  };
  const { items } = await results(await startTogether(workerProgram('HttpClient', FOLLOWS_LINKS), settings));
  await site.close();

  expect([items.length, log.length]).toEqual([40, 41]);
  expect(new Set(items.map(({ worker }) => worker)).size).toBeGreaterThan(1);
  expect(Math.max(...log.map((line) => line.inFlight))).toBe(2);
  expect((log[20]?.at ?? 0) - refusedAt).toBeGreaterThanOrEqual(3000);
});

for (const limit of ['Crawl-delay', 'requestDelay']) {
  test(`the server's log shows ${limit} kept across workers`, async ({ redis }) => {
    const arrivals: number[] = [];
    const site = await listen(
      createServer(({ url }, response) => {
        if (url === '/robots.txt')
          return void response.end(limit === 'Crawl-delay' ? 'User-agent: *\nCrawl-delay: 0.3' : '');
        arrivals.push(performance.now());
        response.writeHead(200, { 'content-type': 'text/html' }).end(links(13));
      }),
    );
    const settings = {
      startUrls: [`${site.url}0`],
      redisUrl: (await redis()).url,
      requestDelay: limit === 'requestDelay' ? 300 : 0,
    };
    const { items } = await results(await startTogether(workerProgram('HttpClient', FOLLOWS_LINKS), settings));
    await site.close();

    expect([items.length, arrivals.length]).toEqual([13, 13]);
    // Over the whole crawl, since a busy machine can hold one request up between its turn and its arrival.
    expect((arrivals.at(-1) ?? 0) - (arrivals[0] ?? 0)).toBeGreaterThan(11 * 300);
  });
}

for (const client of ['HttpClient', 'BrowserClient']) {
  test(`cookies that one worker's ${client} is given or loses hold for the others`, async ({ redis }) => {
    const cookies: (string | undefined)[] = [];
    const held: { end(): unknown }[] = [];
    const site = await listen(
      createServer(({ url, headers }, response) => {
        response.setHeader('content-type', 'text/html');
        if (url === '/') {
          response.setHeader('set-cookie', ['region=eu', 'gate=1']).end('<a href="/enter">enter</a>');
        } else if (url === '/enter') {
          const links = [1, 2, 3].map((page) => `<a href="/page/${page}">page</a>`).join('');
          response.setHeader('set-cookie', ['member=yes', 'gate=; Max-Age=0']).end(links);
        } else if (url?.startsWith('/page/')) {
          cookies.push(headers.cookie?.split('; ').sort().join('; '));
          // Each worker has one slot, so each must take a page.
          if (held.push(response) === 3) for (const page of held) page.end();
        } else response.writeHead(404).end();
      }),
    );
    const program = workerProgram(client, `${WAITS_FOR_ALL} parse(response) { return response.followAll('a'); }`);
    const settings = { redisUrl: (await redis()).url, startUrls: [site.url], concurrency: 1, concurrencyPerHost: 3 };
    await results(await startTogether(program, settings)).finally(site.close);

    expect(cookies).toEqual(Array(3).fill('member=yes; region=eu'));
  });
}
