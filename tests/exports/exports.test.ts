import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { startRedis } from '../../fixtures/servers/index.js';
import { JsonLinesPipeline, JsonPipeline } from '../../src/exports/exports.js';
import { exportsByFormat, formats, idsIn, query, readExport, run } from './support.js';

const onlyNew = () => ({ skipSeen: true, stateDir: test.info().outputPath('state') });

const page = (...ids: string[]) => ({ a: ids.map((id) => ({ id })) });

for (const format of formats) {
  test.describe(format, () => {
    const setUp = (options = {}) => {
      const path = test.info().outputPath(`new/folder/items.${format}`);
      const pipeline = () => new exportsByFormat[format](path, options);
      return { path, pipeline, pipelines: [pipeline()] };
    };

    test('grows at its real path, is replaced by a full run, and added to by a run of news', async () => {
      const { path, pipelines } = setUp();
      const grown = [];
      await run({ pipelines, meanwhile: () => grown.push(...idsIn(path)) }, page('one'));
      expect(grown).toEqual(['one']);
      await run({ pipelines }, page('two'));
      await run({ pipelines, ...onlyNew() }, page('three'));
      expect(idsIn(path)).toEqual(['two', 'three']);
      if (format !== 'sqlite')
        expect(readdirSync(dirname(path))).toEqual([expect.stringMatching(/^\.items.*dataset$/), `items.${format}`]);
    });

    test('does as "append" tells it', async () => {
      await run(setUp(), page('one'));
      await run(setUp({ append: true }), page('two'));
      expect(idsIn(setUp().path)).toEqual(['one', 'two']);
      await run({ ...setUp({ append: false }), ...onlyNew() }, {});
      expect(idsIn(setUp().path)).toEqual([]);
    });

    test('survives an interrupted run, whose items survive a site that is down', async () => {
      const { path, pipelines } = setUp();
      await run({ pipelines }, page('old'));
      const { log } = await run({ pipelines }, page('half'), 'stopped');
      await run({ pipelines }, {}, 'failed');

      expect(idsIn(path)).toEqual(['old']);
      expect(log[0]).toContain(format === 'sqlite' ? '"items.partial"' : `${path}.partial`);
      const draft = format === 'sqlite' ? query(path, 'SELECT * FROM "items.partial"') : readExport(`${path}.partial`);
      expect(draft).toEqual([{ id: 'half' }]);
    });

    test('is neither destroyed nor filled with repeats by development runs', async () => {
      const { path, pipelines } = setUp();
      const real = { pipelines, ...onlyNew() };
      const development = { ...real, developmentMode: true };
      for (const options of [development, development, real]) await run(options, page('one'));
      await run(development, page('one', 'two'));
      await run(development, page('one', 'two'));
      expect(idsIn(path)).toEqual(['one']);
      expect(idsIn(path.replace(/items\.(?=\w+$)/, 'items.dev.'))).toEqual(['one', 'two']);
    });

    test('refuses a folder, a path through a file, and a file of another kind', async () => {
      const { path, pipelines } = setUp();
      const refusal = (message: string) => ({ name: 'SetupError', message: expect.stringContaining(message) });
      mkdirSync(dirname(path), { recursive: true });
      const picture = Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR'.repeat(20), 'latin1');
      writeFileSync(path, picture);
      await expect(run({ pipelines }, {})).rejects.toMatchObject(refusal('the file there is not'));
      expect(readFileSync(path)).toEqual(picture);
      for (const [other, message] of [
        [dirname(path), 'it is a folder'],
        [`${path}/x`, `Cannot export to ${path}/x`],
      ]) {
        await expect(run({ pipelines: [new exportsByFormat[format](other)] }, {})).rejects.toMatchObject(
          refusal(message),
        );
      }
    });

    test('fails an item with a cycle alone', async () => {
      const { path, pipelines } = setUp();
      const cycle = { id: 'cycle', parts: new Map() };
      cycle.parts.set('self', cycle.parts);
      const { stats, log } = await run({ pipelines }, { a: [{ id: 'one' }, cycle, { id: 'two' }] });
      expect(stats).toMatchObject({ itemsScraped: 2, pipelineErrors: 1 });
      expect(log[0]).toContain('refers to itself');
      expect(idsIn(path)).toEqual(['one', 'two']);
    });

    test('works by hand, twice', async () => {
      const {
        path,
        pipelines: [pipeline],
      } = setUp();
      for (const id of ['one', 'two']) {
        await pipeline.openSpider();
        expect(await pipeline.processItem({ id })).toEqual({ id });
        await pipeline.flush();
        expect(idsIn(path)).toEqual(['one']);
        await pipeline.closeSpider();
      }
      expect(idsIn(path)).toEqual(['two']);
    });
  });
}

test('writes dates, big integers, bytes, Maps and Sets as JSON can hold them', async () => {
  const path = test.info().outputPath('items.jsonl');
  const item = { at: new Date(0), big: 2n ** 70n, bytes: Buffer.from('hi'), map: new Map([['a', new Set([1n])]]) };
  await run({ pipelines: [new JsonLinesPipeline(path)] }, { a: [item] });
  expect(readExport(path)).toEqual([
    { at: '1970-01-01T00:00:00.000Z', big: '1180591620717411303424', bytes: 'aGk=', map: { a: ['1'] } },
  ]);
});

test('adds after a last line that has no end, and in place of half a line', async () => {
  const path = test.info().outputPath('items.jsonl');
  const pipelines = [new JsonLinesPipeline(path, { append: true })];
  writeFileSync(path, '{"id":"typed"}');
  await run({ pipelines }, page('one'));
  appendFileSync(path, '{"id":"a long line that was cut o');
  await run({ pipelines }, page('two'));
  expect(idsIn(path)).toEqual(['typed', 'one', 'two']);
});

test('adds to any JSON array, however it is indented', async () => {
  const path = test.info().outputPath('items.json');
  const pipelines = [new JsonPipeline(path, { append: true })];
  const property = fc.asyncProperty(fc.array(fc.jsonValue()), fc.nat(4), async (old, indent) => {
    writeFileSync(path, `${JSON.stringify(old, null, indent)}${' '.repeat(indent * 9)}`);
    await run({ pipelines }, { a: [1] });
    expect(JSON.stringify(readExport(path))).toBe(JSON.stringify([...old, 1]));
  });
  await fc.assert(property, { seed: 5, numRuns: 40 });
});

test('refuses a second crawl on a file that is being written', async () => {
  const path = test.info().outputPath('items.jsonl');
  const pipelines = () => [new JsonLinesPipeline(path)];
  let refusal = '';
  await run(
    {
      pipelines: pipelines(),
      meanwhile: async () => (refusal = await run({ pipelines: pipelines() }, {}).catch(String)),
    },
    page('one'),
  );
  expect(refusal).toContain('another crawl is writing it');
  expect(idsIn(path)).toEqual(['one']);
});

test('gives the second worker of a shared crawl a file of its own to add to', async () => {
  const redis = await startRedis();
  const path = test.info().outputPath('items.jsonl');
  const pages = Object.fromEntries([...'abcdef'].map((id) => [id, [{ id }]]));
  let opened = 0;
  let onBothOpen = () => {};
  const bothOpen = new Promise<void>((resolve) => {
    onBothOpen = resolve;
  });
  const waiting = {
    openSpider() {
      if (++opened === 2) onBothOpen();
      return bothOpen;
    },
    processItem: (item: unknown) => item,
  };
  const work = () =>
    run({ pipelines: [new JsonLinesPipeline(path, { append: true }), waiting], redisUrl: redis.url }, pages);
  await Promise.all([work(), work()]).finally(() => redis.stop());

  expect(readdirSync(dirname(path))).toEqual(['items.jsonl', 'items.worker-2.jsonl']);
  expect([...idsIn(path), ...idsIn(path.replace('.jsonl', '.worker-2.jsonl'))].sort()).toEqual([...'abcdef']);
});
