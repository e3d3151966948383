import { join } from 'node:path';
import { expect } from '@playwright/test';
import { run } from '../../package/support.js';
import { jsonLines, tagged, test } from '../project.js';

test('a new project runs, compiles and passes its test with nothing installed', async ({ project }) => {
  test.slow();
  expect(await project.reprise('new', '2nd-shop')).toMatchObject({ status: 0 });
  const folder = join(project.folder, '2nd-shop');

  const { stdout } = await run(folder, 'npm', 'start', '--silent');

  expect(jsonLines(stdout).map(({ title }) => title)).toEqual(['Kettles', 'Toasters']);
  expect(await run(folder, 'npm', 'test')).toMatchObject({ ok: true, output: expect.stringContaining('1 passed') });
  expect(await run(folder, 'npm', 'run', '--silent', 'typecheck')).toMatchObject({ ok: true, output: '' });
  project.write('2nd-shop/mistake.ts', "export const count: number = 'one';");
  expect(await run(folder, 'npm', 'run', '--silent', 'typecheck')).toMatchObject({
    ok: false,
    output: expect.stringContaining('mistake.ts'),
  });
});

test('a new spider starts from the given URL, and no project is written over', async ({ project, site }) => {
  const shop = await site({ "/it's": tagged('<title>Kettle</title>') });
  await project.reprise('new', 'shop', `${shop.origin}/it's`);
  const spider = project.read('shop/spider.ts');

  const again = await project.reprise('new', 'shop');

  expect(again).toMatchObject({ status: 2, stderr: expect.stringContaining('already there') });
  expect(project.read('shop/spider.ts')).toBe(spider);
  expect(jsonLines((await project.reprise('run', 'shop/spider.ts')).stdout)).toMatchObject([{ title: 'Kettle' }]);
  expect(await project.reprise('new', shop.origin)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('first'),
  });
});
