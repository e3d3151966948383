import { expect, test } from '@playwright/test';
import { SetupError } from '../../src/index.js';
import { StateFile } from '../../src/storage/sqlite/state-file.js';
import { numbered, spiderOf } from '../engine/support.js';
import { exportsByFormat, formats, idsIn } from './support.js';

test('when the state cannot be written while pages commit together, a resumed crawl has each item once', async () => {
  const paths = formats.map((format) => test.info().outputPath(`items.${format}`));
  const { spider } = spiderOf(
    { parse: (response) => ({ id: response.url }) },
    {
      startUrls: numbered(20),
      pipelines: formats.map((format, index) => new exportsByFormat[format](paths[index])),
      resume: true,
      stateDir: test.info().outputPath('state'),
    },
  );
  // A nearly full disk refuses one transaction, and has room for the next.
  const { apply } = StateFile.prototype;
  let checkpoints = 0;
  StateFile.prototype.apply = function (changes) {
    const hasCheckpoint = changes.some(({ space }) => space === 'export-checkpoints');
    if (hasCheckpoint && ++checkpoints === 4) throw new SetupError('The disk is full.');
    apply.call(this, changes);
  };
  try {
    await expect(spider.crawl()).rejects.toThrow('The disk is full.');
  } finally {
    StateFile.prototype.apply = apply;
  }
  await spider.crawl();

  for (const path of paths) expect(idsIn(path).sort(), path).toEqual(numbered(20).sort());
});
