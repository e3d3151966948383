import { chmodSync, cpSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { POSTGRESQL_DOCS, startNginx } from '../../../fixtures/servers/index.js';
import { filesIn } from '../../exports/folders/support.js';
import { jsonLines, test } from '../project.js';

const kettle = `<nav><a href="/about">About</a></nav><h1>Kettle</h1><p class="price">£20</p><button>Add to basket</button>`;

test('-o DIR/ keeps a folder in step with the PostgreSQL manual', async ({ project }) => {
  const root = join(project.folder, 'site');
  const pages = ['sql-abort', 'sql-begin', 'sql-commit', 'sql-rollback'];
  for (const page of pages)
    cpSync(join(POSTGRESQL_DOCS, `${page}.html`), join(root, `${page}.html`), { preserveTimestamps: true });
  // nginx reads as another user.
  chmodSync(project.folder, 0o755);
  const server = await startNginx({ root });
  const folder = join(project.folder, 'docs');
  const crawl = () =>
    project.reprise(
      'crawl',
      `${server.url}sql-abort.html`,
      '--include',
      '/sql-*',
      '-o',
      'docs/',
      '-s',
      'conditionalRequests=true',
    );
  try {
    expect((await crawl()).status).toBe(0);
    const first = filesIn(folder);
    expect(Object.keys(first)).toEqual(pages.map((page) => `${page}.md`));
    expect(first['sql-begin.md']).toMatch(
      /^---\nurl: ".*sql-begin.html"\ntitle: "BEGIN"\n---\n\n## BEGIN\n.*```\nBEGIN \[.*## See Also/s,
    );
    expect(first['sql-begin.md']).not.toMatch(/\[(Prev|Next|Home)\]/);
    const { mtimeMs } = statSync(join(folder, 'sql-abort.md'));

    const begin = join(root, 'sql-begin.html');
    writeFileSync(begin, readFileSync(begin, 'utf8').replace('start a transaction block', 'open a block'));
    rmSync(join(root, 'sql-commit.html'));
    rmSync(join(folder, 'sql-rollback.md'));
    expect((await crawl()).status).toBe(0);
    const { 'sql-commit.md': _gone, ...kept } = first;
    expect(filesIn(folder)).toEqual({
      ...kept,
      'sql-begin.md': kept['sql-begin.md'].replace('start a transaction block', 'open a block'),
    });
    expect(statSync(join(folder, 'sql-abort.md')).mtimeMs).toBe(mtimeMs);
  } finally {
    await server.stop();
  }
});

test('--product gives an item for each product, and no other', async ({ site, project }) => {
  const { origin } = await site({ '/': kettle, '/about': '<h1>About</h1>' });
  const { stdout } = await project.reprise('crawl', origin, '--product');
  expect(jsonLines(stdout)).toEqual([{ url: `${origin}/`, name: 'Kettle', price: 20, currency: 'GBP' }]);
});

test('a query that matches on no page gets a warning', async ({ site, project }) => {
  const { origin } = await site({ '/': kettle, '/about': '<h1>About</h1>' });
  const fields = ['--field', 'price=.price::text', '--field', 'sku=.sku::text'];
  const { stderr } = await project.reprise('crawl', origin, '--follow', 'a', ...fields);
  expect(jsonLines(stderr).filter(({ msg }) => msg.includes('matched nothing'))).toMatchObject([
    { msg: expect.stringContaining('--field "sku=.sku::text"') },
  ]);
});

test('fetch prints the main content, less what --remove names', async ({ site, project }) => {
  const { origin } = await site({ '/': kettle });
  expect((await project.reprise('fetch', origin, '--main-content', '--remove', 'button')).stdout).toBe(
    '# Kettle\n\n£20\n',
  );
});
