import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { codeBlocks, linkPackages, ROOT, test, typeCheck } from '../package/support.js';

test('every TypeScript block in the docs compiles as a module of its own', async ({ folder }) => {
  linkPackages(folder);
  const pages = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
  const blocks = ['README.md', ...pages.map((name) => `docs/${name}`)].flatMap((document) =>
    codeBlocks(document).map((code) => ({ document, code })),
  );
  const files = blocks.map(({ code }, index) => {
    writeFileSync(join(folder, `block-${index}.ts`), code);
    // A block that starts with its file's name can be imported by another.
    const name = code.match(/^\s*\/\/ (\S+\.ts)\n/)?.[1];
    if (name) writeFileSync(join(folder, name), code);
    return `block-${index}.ts`;
  });
  expect(files).not.toHaveLength(0);

  const { ok, output } = await typeCheck(folder, '--skipLibCheck', '--types', 'node', ...files);

  expect(output.replace(/block-(\d+)\.ts\((\d+),\d+\)/g, (_, index, line) => `${blocks[index].document}:${line}`)).toBe(
    '',
  );
  expect(ok).toBe(true);
});
