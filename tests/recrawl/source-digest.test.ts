import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { sourceDigest } from '../../src/recrawl/source-digest.js';

test('a module imported by its file URL counts, and a URL that leads nowhere does not', () => {
  const [spider, tax] = ['spider.js', 'tax.js'].map((name) => test.info().outputPath(name));
  writeFileSync(spider, `import '${pathToFileURL(tax)}';`);
  const digests = [sourceDigest([spider])];
  for (const rate of [1, 1, 2]) {
    writeFileSync(tax, `export const tax = ${rate};`);
    digests.push(sourceDigest([spider]));
  }
  expect(digests.map((digest) => digests.indexOf(digest))).toEqual([0, 1, 1, 3]);
});
