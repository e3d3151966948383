import { expect } from '@playwright/test';
import { test as base, jsonLines, MAIN, plainSpider } from '../cli/project.js';

const test = base.extend({
  /** A spider in `shop.ts`, with the flags that run it and the posts that its webhook got. */
  shop: async ({ site, project }, use) => {
    const { origin, requests } = await site({ '/': 'Kettle', '/hook': '' });
    const posts = () => requests.filter(({ url }) => url === '/hook').map(({ body }) => JSON.parse(body));
    const write = (members = '') =>
      project.write('shop.ts', plainSpider([origin], `name = 'shop'; parse({ url }) { return { url }; } ${members}`));
    write();
    await use({ posts, write, command: ['run', 'shop.ts', '--webhook', `${origin}/hook`] });
  },
});

const failedWith = (problem: string | RegExp) => [
  { spider: 'shop', outcome: 'failed', problems: [expect.stringMatching(problem)], changes: [] },
];

test("a run that a middleware's open() fails is posted once, and is in the history", async ({ shop, project }) => {
  shop.write("middlewares = [{ name: 'token', open() { throw new Error('No token today'); } }];");
  expect((await project.reprise(...shop.command)).status).toBe(1);
  expect(shop.posts()).toMatchObject(failedWith('No token today'));
  expect(jsonLines((await project.reprise('history', 'shop', '--json')).stdout)).toMatchObject([{ outcome: 'failed' }]);
});

test('a run whose state is refused is posted', async ({ shop, project }) => {
  project.write('.reprise/shop/state.sqlite', 'This is no database, however long one looks at it.');
  expect((await project.reprise(...shop.command)).status).toBe(1);
  expect(shop.posts()).toMatchObject(failedWith('state.sqlite'));
});

for (const [when, blocks] of [
  ['from the start', 0],
  ['in mid-run', 400],
] as const) {
  test(`a run that cannot write ${when} is posted`, async ({ shop, project }) => {
    test.skip(process.platform === 'win32', 'The size of files is limited by the shell.');
    const command = [...shop.command, '--changes', 'changes.csv', '--failures', 'failures.csv'];
    await project.reprise(...command);
    shop.write(
      'parse({ url }) { return { url, text: crypto.getRandomValues(new Uint8Array(60000)).join().repeat(3) }; }',
    );
    const limited = ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', process.execPath, MAIN, ...command];
    expect((await project.spawn('sh', ...limited).ended).status).toBe(1);
    expect(shop.posts()).toMatchObject(failedWith(/disk/));
  });
}
