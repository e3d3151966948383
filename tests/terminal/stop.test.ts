import { readdirSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { expect } from '@playwright/test';
import { jsonLines, plainSpider, test } from '../cli/project.js';

const PATIENTLY = { timeout: 60_000 };
const HANG = "hang() { console.error('Stuck'); return new Promise(() => setInterval(() => {}, 1000)); }";
const PATHS = ['/1', '/2', '/3', '/4', '/5', '/6'];

/** Pages that answer only once the gate is open. */
function gate() {
  const held: ServerResponse[] = [];
  let isOpen = false;
  const serve = (response: ServerResponse) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>x');
  const route = (response: ServerResponse) => (isOpen ? serve(response) : held.push(response));
  const open = () => {
    isOpen = true;
    held.splice(0).forEach(serve);
  };
  return { held, open, routes: Object.fromEntries(PATHS.map((path) => [path, route])) };
}

for (const times of [1, 2]) {
  test(`a crawl resumes whole after SIGINT to its group, sent ${times === 1 ? 'once' : 'twice'}`, async ({
    site,
    project,
  }) => {
    const pages = gate();
    const { origin } = await site(pages.routes);
    const urls = PATHS.map((path) => origin + path);
    const command = ['crawl', ...urls, '-o', 'items.jsonl', '-s', 'resume=true', '-s', 'concurrency=2'];
    const { output, ended, signalGroup } = project.start(...command);
    await expect.poll(() => pages.held.length, PATIENTLY).toBe(2);
    signalGroup('SIGINT');
    await expect.poll(() => output.stderr, PATIENTLY).toContain('Stopping');
    // Signals that follow the first closely are taken for its echo.
    const insisting = times === 2 ? setInterval(() => signalGroup('SIGINT'), 500) : pages.open();
    const { status, stderr } = await ended.finally(() => insisting && clearInterval(insisting));
    expect(status).toBe(130);
    if (times === 1) expect(jsonLines(stderr).at(-1).stats).toMatchObject({ itemsScraped: 2, requestsFailed: 0 });
    else expect(stderr).not.toContain('Stopped after');

    pages.open();
    expect((await project.reprise(...command)).status).toBe(0);
    expect(
      jsonLines(project.read('items.jsonl'))
        .map(({ url }) => url)
        .sort(),
    ).toEqual(urls);
  });
}

test('run() counts an echoed signal once, gives the stats and removes its handlers', async ({ site, project }) => {
  const { origin } = await site({ '/1': '', '/2': '' });
  project.install();
  const body = `concurrency = 1;
    async parse() {
      const keepAlive = setTimeout(() => {}, 60_000);
      for (const signal of ['SIGINT', 'SIGTERM']) {
        await new Promise((heard) => { process.once(signal, heard); process.kill(process.pid, signal); });
      }
      clearTimeout(keepAlive);
      return {};
    }`;
  const script = `const { itemsScraped } = await new Shop().run();
    console.log(itemsScraped, process.listenerCount('SIGINT'), process.listenerCount('SIGTERM'));`;
  project.write('shop.mjs', plainSpider([`${origin}/1`, `${origin}/2`], body) + script);
  expect(await project.spawn(process.execPath, 'shop.mjs').ended).toMatchObject({ status: 0, stdout: '1 0 0\n' });
});

for (const [ending, status] of [
  ['finish', 0],
  ['error', 1],
  ['SIGTERM', 130],
  ['SIGKILL', null],
] as const) {
  test(`no browser and no temporary folder is left after ${ending}`, async ({ site, project }) => {
    test.skip(process.platform !== 'linux', 'Processes are listed through /proc.');
    const pages = gate();
    const { origin } = await site(pages.routes);
    const onClose = ending === 'error' ? "onClose() { throw new Error('Broken'); }" : '';
    const source = plainSpider([`${origin}/1`], `parse() { return {}; } ${onClose}`);
    project.write('shop.ts', source.replace('client = new HttpClient();', ''));
    const { child, output, ended } = project.start('run', 'shop.ts');
    await expect.poll(() => pages.held.length, PATIENTLY).toBe(1);
    expect(project.processes().length).toBeGreaterThan(1);
    if (ending === 'SIGTERM' || ending === 'SIGKILL') child.kill(ending);
    if (ending === 'SIGTERM') await expect.poll(() => output.stderr, PATIENTLY).toContain('Stopping');
    if (ending !== 'SIGKILL') pages.open();
    expect((await ended).status).toBe(status);
    await expect.poll(() => [...project.processes(), ...readdirSync(project.temp)], { timeout: 20_000 }).toEqual([]);
  });
}

for (const [name, member] of Object.entries({
  'a pipeline neither settles nor closes': 'pipelines = [{ processItem: this.hang, closeSpider: this.hang }]',
  'a pipeline never opens': 'pipelines = [{ processItem: (item) => item, openSpider: this.hang }]',
  'a middleware never opens': "middlewares = [{ name: 'stuck', open: this.hang }]",
  'a middleware neither answers nor closes':
    "obeyRobots = false; middlewares = [{ name: 'stuck', fetch: this.hang, close: this.hang }]",
  'onClose never settles': 'onClose = this.hang',
})) {
  test(`SIGTERM ends the command although ${name}`, async ({ site, project }) => {
    const { origin } = await site({ '/1': '' });
    project.write('shop.ts', plainSpider([`${origin}/1`], `parse() { return {}; } ${member}; ${HANG}`));
    const { child, output, ended } = project.start('run', 'shop.ts');
    await expect.poll(() => output.stderr, PATIENTLY).toContain('Stuck');
    child.kill('SIGTERM');
    expect(await ended).toMatchObject({ status: 130, stderr: expect.stringContaining('still busy') });
  });
}

test('SIGTERM ends an onChanges that never settles, and the next run hands over its changes', async ({
  site,
  project,
}) => {
  const { origin } = await site({ '/1': '' });
  const write = (onChanges: string) =>
    project.write(
      'shop.ts',
      plainSpider([`${origin}/1`], `itemKey = 'id'; parse() { return { id: 1 }; } onChanges = ${onChanges}; ${HANG}`),
    );
  write('this.hang');
  const { child, output, ended } = project.start('run', 'shop.ts', '-o', 'items.jsonl');
  await expect.poll(() => output.stderr, PATIENTLY).toContain('Stuck');
  child.kill('SIGTERM');
  expect(await ended).toMatchObject({ status: 130, stderr: expect.stringContaining('onChanges() was still busy') });
  expect(jsonLines(project.read('items.jsonl'))).toEqual([{ id: 1 }]);

  write("({ count }) => console.error('Handed', count)");
  expect((await project.reprise('run', 'shop.ts')).stderr).toContain('Handed 1');
});
