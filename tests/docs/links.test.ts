import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@playwright/test';
import { ROOT } from '../package/support.js';

const PAGES = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const prose = (page: string) => readFileSync(join(ROOT, page), 'utf8').replace(/^ *```[\s\S]*?^ *```/gm, '');

/** As GitHub makes them. */
const anchors = (page: string) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const links = (page: string) =>
  [...prose(page).matchAll(/(?:\]\(|src=")(?!https?:)([^)"#]*)(?:#([^)"]*))?[)"]/g)].map(([, path, anchor]) => ({
    page,
    target: path ? join(dirname(page), path) : page,
    anchor,
  }));

test('every link in the docs leads to a file, and to a heading in it', () => {
  const broken = ['README.md', ...PAGES]
    .flatMap(links)
    .filter(({ target, anchor }) => !existsSync(join(ROOT, target)) || (anchor && !anchors(target).includes(anchor)));

  expect(broken).toEqual([]);
});

test('the README links to every page', () => {
  expect(links('README.md').map(({ target }) => target)).toEqual(expect.arrayContaining(PAGES));
});
