import { createServer } from 'node:http';
import { Redis } from 'ioredis';
import { startRedis } from '../../fixtures/servers/index.js';
import { listen } from '../../fixtures/servers/loopback.js';
import { checkItems } from '../harness/checks.js';
import type { Scenario } from '../harness/scenario.js';

const LATENCY_MS = 250;
const CONCURRENCY = 8;
const CHILDREN = 50;
const MENU_LINKS = 20;

/** Page n links to its own 50 children, and to a menu that every page has. */
function pageOf(page: number, size: number): string {
  const menu = Array.from({ length: MENU_LINKS }, (_, index) => index);
  const children = Array.from({ length: CHILDREN }, (_, index) => page * CHILDREN + index + 1);
  const links = [...menu, ...children].filter((link) => link < size).map((link) => `<a href="/${link}">${link}</a>`);
  return `<h1>Page ${page}</h1>${links.join('')}`;
}

/** What Redis has done since it started. Its count of commands includes those that scripts run. */
async function readCosts(redisUrl: string): Promise<Record<'scripts' | 'commands' | 'bytes' | 'cpu', number>> {
  const client = new Redis(redisUrl);
  const info = await client.info('all').finally(() => client.disconnect());
  const sum = (...names: string[]): number =>
    names.reduce((total, name) => total + Number(new RegExp(`^${name}([\\d.]+)`, 'm').exec(info)?.[1] ?? 0), 0);
  return {
    scripts: sum('cmdstat_eval:calls=', 'cmdstat_evalsha:calls='),
    commands: sum('total_commands_processed:'),
    bytes: sum('total_net_input_bytes:', 'total_net_output_bytes:'),
    cpu: sum('used_cpu_sys:', 'used_cpu_user:'),
  };
}

export const scaling: Scenario = {
  title: `Workers sharing a crawl, ${LATENCY_MS} ms latency, concurrency ${CONCURRENCY} each; from the site's first request to its last answer`,
  size: [2000, 'pages'],
  contenders: ['1-worker', '4-workers'],
  baselines: ['1-worker'],
  runs: 1,
  async open(size, lab) {
    const redis = await startRedis({ appendonly: true });
    let span: { first?: number; last?: number } = {};
    const site = await listen(
      createServer(({ url = '' }, response) => {
        if (!/^\/\d+$/.test(url)) return void response.writeHead(404).end();
        span.first ??= performance.now();
        setTimeout(() => {
          response.writeHead(200, { 'content-type': 'text/html' }).end(pageOf(Number(url.slice(1)), size));
          span.last = performance.now();
        }, LATENCY_MS);
      }),
    );
    const expected = Array.from({ length: size }, (_, page) => ({ url: site.url + page, title: `Page ${page}` }));

    return {
      async run(contender) {
        const workers = Number.parseInt(contender, 10);
        const limits = { concurrency: CONCURRENCY, concurrencyPerHost: CONCURRENCY * workers };
        const job = { url: `${site.url}0`, redisUrl: redis.url, ...limits };
        span = {};
        const before = await readCosts(redis.url);
        const runs = await Promise.all(Array.from({ length: workers }, () => lab.measure('reprise-worker', job)));
        const after = await readCosts(redis.url);
        checkItems(
          runs.flatMap(({ result }) => result.items),
          expected,
        );
        const each = (cost: keyof typeof after, scale = 1): string =>
          (((after[cost] - before[cost]) / size) * scale).toFixed(1);
        return {
          pages: size,
          seconds: ((span.last ?? 0) - (span.first ?? 0)) / 1000,
          note: `Redis, a page: ${each('scripts')} scripts, ${each('commands')} commands, ${each('bytes', 1e-3)} kB, ${each('cpu', 1e6)} µs of CPU`,
        };
      },
      async close() {
        await Promise.all([site.close(), redis.stop()]);
      },
    };
  },
};
