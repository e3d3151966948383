import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { freePort } from '../../fixtures/servers/loopback.js';
import { test as base, jsonLines, MAIN, type Project, ROOT } from '../cli/project.js';
import { run } from '../package/support.js';

const TUTORIAL = readFileSync(join(ROOT, 'docs/tutorial.md'), 'utf8');

/** Follows the tutorial's own text, on free ports. */
async function follow(project: Project) {
  let text = TUTORIAL;
  const blocks = (language: string) =>
    [...text.matchAll(new RegExp(`^\`\`\`(?:${language})\\n([^]*?)\\n\`\`\``, 'gm'))].map(([, code]) => code);
  const block = (language: string, part: string) => {
    const found = blocks(language).find((code) => code.includes(part));
    if (!found) throw new Error(`The tutorial has no ${language} block with "${part}".`);
    return found;
  };
  const start = (part: string, more = '') =>
    project.spawn('sh', '-c', `cd shop && exec ${block('sh', part).replace(/^npx reprise/, `node ${MAIN}`)} ${more}`);
  const type = async (part: string, folder = join(project.folder, 'shop')) => {
    const result = await run(folder, 'sh', '-ec', block('sh', part).replaceAll('npx reprise', `node ${MAIN}`));
    expect(result.ok, result.output).toBe(true);
    return result;
  };

  await type('reprise new', project.folder);
  const shop = start('practice-shop.js', '0');
  await patiently(() => shop.output.stdout).toContain('Ctrl-C');
  const ports = { 4000: shop.output.stdout.match(/:(\d+)/)?.[1], 3000: await freePort() };
  text = text.replace(/\b[34]000\b/g, (port) => ports[port]);
  for (const code of blocks('ts|js')) project.write(`shop/${code.match(/^\/\/ (\S+)/)?.[1]}`, code);
  return { start, type, shop, shown: (part: string) => block('text', part) };
}

const patiently = <Value>(read: () => Value) => expect.poll(read, { timeout: 60_000 });

const test = base.extend<{ reader: Awaited<ReturnType<typeof follow>> }>({
  reader: async ({ project }, use) => {
    test.slow();
    await use(await follow(project));
  },
});

test('the spider reads the shop, and passes its test', async ({ reader, project }) => {
  expect((await reader.type('--markdown')).stdout).toContain('# Copper kettle');

  await reader.type('-o products.csv');

  const rows = project.read('shop/products.csv').trim().split(/\r?\n/).slice(1).sort();
  expect(rows).toHaveLength(5);
  expect(rows[0]).toMatch(/1,Copper kettle,\$40\.00,12 in stock$/);
  expect(rows[4]).toMatch(/5,Slate clock,\$55\.00,$/);
  expect((await reader.type('npm test')).output).toContain('1 passed');
});

test('one command says why a field is empty', async ({ reader }) => {
  expect((await reader.start('--field').ended).stderr).toContain(reader.shown('TypeError'));
});

test('a re-crawl finds the new price, and a schedule goes on from there', async ({ reader }) => {
  const { stdout, output } = await reader.type('/sale');

  expect(stdout).toContain(reader.shown('→'));
  expect(output.match(/"pagesRendered":\d+/g)).toEqual(['"pagesRendered":7', '"pagesRendered":1']);

  const schedule = reader.start('--every');
  await patiently(() => schedule.output.stderr).toContain('"notModifiedCount":7');
  schedule.signalGroup('SIGINT');
  expect((await schedule.ended).status).toBe(130);
});

test("every variant's price is read", async ({ reader }) => {
  const items = jsonLines((await reader.type('sizes.ts')).stdout);

  expect(items).toHaveLength(15);
  expect(items.filter(({ name }) => name === 'Walnut tray').map(({ size, price }) => `${size} ${price}`)).toEqual([
    'small $25.00',
    'medium $30.00',
    'large $37.00',
  ]);
});

test('each invoice is downloaded once', async ({ reader, project }) => {
  const items = jsonLines((await reader.type('invoices.ts')).stdout);
  const again = await reader.type('invoices.ts');

  expect(items.map(({ files }) => project.read(`shop/invoices/${files[0].path}`)).sort()).toEqual(
    ['1001', '1002', '1003'].map((number) => `Invoice ${number}\n`),
  );
  expect(again.stdout).toBe('');
  expect(readdirSync(join(project.folder, 'shop/invoices')).filter((name) => name.endsWith('.txt'))).toHaveLength(3);
  expect(reader.shop.output.stdout.match(/GET \/account\/\d+/g)).toHaveLength(3);
});

test('a server makes 30 scrapes with one browser and no shared cookies', async ({ reader, project }) => {
  const server = reader.start('node server.js');
  await patiently(() => server.output.stdout).toContain('Listening');

  const { stdout } = await reader.type('seq 30');

  expect(jsonLines(stdout)).toEqual(Array(30).fill({ price: '$25.00', viewed: '1' }));
  expect(readdirSync(project.temp).filter((name) => name.includes('profile'))).toHaveLength(1);
});
