import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { CsvPipeline, FakeClient, JsonPipeline, Spider, type SpiderResponse } from '../../src/index.js';
import { childProcess } from './child.js';
import { exportsByFormat, formats, idsIn, run } from './support.js';

const A = 'http://127.0.0.1/a';
const B = 'http://127.0.0.1/b';

class Records extends Spider {
  override parse(response: SpiderResponse) {
    return response.json();
  }
}

test('a field that first comes after a stop and a resume gets a column under the one header', async () => {
  const path = test.info().outputPath('items.csv');
  const stop = new AbortController();
  const stopAfterFirst = { processItem: (item: unknown) => item, flush: () => stop.abort() };
  const spider = new Records({
    client: new FakeClient({ [A]: '{"a":1}', [B]: '{"a":2,"b":3}' }),
    startUrls: [A, B],
    pipelines: [new CsvPipeline(path), stopAfterFirst],
    stateDir: test.info().outputPath('state'),
    resume: true,
    concurrency: 1,
    logLevel: 'silent',
  });
  await spider.crawl({ signal: stop.signal });
  expect(readFileSync(path, 'utf8')).toBe('\ufeffa\r\n1\r\n');
  await spider.crawl();
  expect(readFileSync(path, 'utf8')).toBe('\ufeffa,b\r\n1,\r\n2,3\r\n');
});

test('a site that is down leaves the old export whole', async () => {
  const path = test.info().outputPath('items.json');
  for (const answer of ['{"id":"old"}', { status: 500 }]) {
    const client = new FakeClient({ [A]: answer });
    await new Records({ client, startUrls: [A], pipelines: [new JsonPipeline(path)], logLevel: 'silent' }).crawl();
  }
  expect(idsIn(path)).toEqual(['old']);
});

test('killed at random moments and resumed, a spider leaves each item once in every export', async () => {
  const folder = test.info().outputPath('out');
  const paths = formats.map((format) => `${folder}/items.${format}`);
  const pipelines = formats.map((format, index) => new exportsByFormat[format](paths[index]));
  await run({ pipelines }, { old: [{ id: 'old' }] });
  const crawl = await childProcess('killed-spider.ts');

  const moment = fc.tuple(fc.integer({ min: 1, max: 12 }), fc.nat(30));
  for (const [pages, tenthsOfMs] of fc.sample(moment, { seed: 11, numRuns: 8, unbiased: true })) {
    expect(await crawl(folder, pages, tenthsOfMs / 10)).toBe(true);
    for (const path of paths) expect(idsIn(path)).toEqual(['old']);
  }
  await crawl(folder, 0, 0);

  const expected = Array.from({ length: 200 }, (_, page) => [`${page}a`, `${page}b`])
    .flat()
    .sort();
  for (const path of paths) expect(idsIn(path).sort(), path).toEqual(expected);
});
