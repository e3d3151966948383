import { expect } from '@playwright/test';
import { startRedis } from '../../../fixtures/servers/redis.js';
import { answer, inTurn } from '../../http/site.js';
import { jsonLines, plainSpider, tagged, test } from '../project.js';

const PARSE = "name = 'shop'; parse(response) { return response.json(); }";
const list = (...items: object[]) => tagged(JSON.stringify(items), 'application/json');
const story = (ending: string) => `${'A kettle that boils water. '.repeat(8)}It is ${ending} and has a lid.`;

for (const place of ['a state file', 'Redis']) {
  test(`changes, history and report read ${place} while a crawl runs`, async ({ site, project }) => {
    test.slow();
    const redis = place === 'Redis' ? await startRedis() : undefined;
    const where = redis ? ['-s', `redisUrl=${redis.url}`] : [];
    const shop = await site({ '/': list({ id: 'k', name: 'Kettle', price: 20, text: story('red') }, { id: 'm' }) });
    project.write('shop.ts', plainSpider([shop.origin], PARSE));
    const run = ['run', 'shop.ts', '--key', 'id', '--changes', 'log.jsonl', '-s', 'conditionalRequests=true', ...where];
    await project.reprise(...run);
    shop.routes['/'] = list({ id: 'k', name: 'Kettle', price: 18, text: story('blue') }, { id: 't', price: 5 });
    await project.reprise(...run);
    const read = async (...args: string[]) => (await project.reprise(...args, ...where)).stdout;
    expect(await read('changes', 'shop.ts')).toContain('0 new, 1 changed');

    await new Promise((hold) => {
      shop.routes['/'] = hold;
      project.start(...run);
    });
    expect((await read('changes', 'shop', '--items')).split('\n')).toEqual([
      expect.stringMatching(/^The run of \S+: 1 changed, 1 added, 1 removed\.$/),
      'changed  k  (Kettle)',
      '           price: 20 → 18',
      expect.stringMatching(/^ +text: ….* It is \[-red-\]\{\+blue\+\} and has a lid\.$/),
      'added    t',
      '           price: 5',
      'removed  m',
      '',
    ]);
    const all = jsonLines(await read('changes', 'shop', '--items', '--json', '--since', '2020-01-01'));
    expect(all).toHaveLength(5);
    expect(all).toEqual(jsonLines(project.read('log.jsonl')));
    expect(jsonLines(await read('history', 'shop', '--json'))).toMatchObject([
      { outcome: 'complete', items: 2, added: 2 },
      { outcome: 'complete', items: 2, added: 1, changed: 1, removed: 1 },
    ]);
    expect(jsonLines(await read('history', 'shop', 'k', '--json'))).toEqual([
      { at: all[0].at, type: 'added', item: all[0].after },
      { at: all[2].at, type: 'changed', item: all[2].after },
    ]);
    await read('report', 'shop', '-o', 'out/report.html');
    expect(project.read('out/report.html')).toContain('<h1>shop: 3 changes</h1>');
    await redis?.stop();
  });
}

test('--key starts a history with a SQLite export too', async ({ site, project }) => {
  const shop = await site({ '/': list({ id: 'k' }) });
  project.write('shop.ts', plainSpider([shop.origin], PARSE));
  await project.reprise('run', 'shop.ts', '--key', 'id', '-o', 'items.sqlite');
  expect((await project.reprise('history', 'shop')).stdout).toContain('complete  1 page, 1 item: 1 added');
});

test('--webhook keys items by url, posts through http_proxy, and takes --when', async ({
  site,
  project,
  startProxy,
}) => {
  const shop = await site({ '/': list({ url: 'a', price: 20 }, { url: 'b', price: 20 }) });
  const hook = await site({ '/': answer(204) });
  project.write('shop.ts', plainSpider([shop.origin], PARSE));
  project.env.http_proxy = (await startProxy()).url;
  const when = ['--when', 'after.price < before.price'];
  const run = ['run', 'shop.ts', '--webhook', hook.origin.replace('127.0.0.1', 'hook.test'), ...when];
  await project.reprise(...run);
  shop.routes['/'] = list({ url: 'a', price: 25 }, { url: 'b', price: 15 });
  await project.reprise(...run);

  expect(hook.requests.map(({ body }) => JSON.parse(body).changes)).toMatchObject([[{ key: 'b' }]]);
  expect((await project.reprise('run', 'shop.ts', ...when)).stderr).toContain('Give --webhook too');
  const rows = ['crawl', shop.origin, '--items', 'li', '--field', 'name=b::text', '--webhook', hook.origin];
  expect((await project.reprise(...rows)).stderr).toContain('Give --key');
  expect((await project.reprise(...rows.toSpliced(2, 2))).stderr).toContain('add --field url=@url');
});

test('--every keeps its interval when the clock is put back', async ({ site, project }) => {
  const shop = await site({ '/': list() });
  const putBack = 'onClose() { const { now } = Date; Date.now = () => now() - 3600_000; }';
  project.write('shop.ts', plainSpider([shop.origin], `obeyRobots = false; ${PARSE} ${putBack}`));
  project.start('run', 'shop.ts', '--every', '1s');
  await expect.poll(() => shop.requests.length, { timeout: 30_000 }).toBeGreaterThan(2);
});

for (const schedule of [
  ['--every', '200ms'],
  ['--cron', '* * * * * *'],
]) {
  test(`${schedule[0]} outlives a failed run, and stops on Ctrl-C`, async ({ site, project }) => {
    const shop = await site({
      '/': inTurn(list({ id: 'k', price: 20 }), answer(500), list({ id: 'k', price: 18 })),
      '/hook': answer(204),
    });
    project.write('shop.ts', plainSpider([shop.origin], PARSE));
    const watcher = project.start('run', 'shop.ts', '--key', 'id', '--webhook', `${shop.origin}/hook`, ...schedule);
    const posts = () => shop.requests.filter(({ url }) => url === '/hook').map(({ body }) => JSON.parse(body));
    await expect
      .poll(posts, { timeout: 40_000 })
      .toMatchObject([
        { outcome: 'failed' },
        { outcome: 'complete', changes: [{ before: { price: 20 }, after: { price: 18 } }] },
      ]);
    watcher.signalGroup('SIGINT');
    const { status, stderr } = await watcher.ended;
    expect(status).toBe(130);
    expect(stderr).not.toContain('/hook');
  });
}
