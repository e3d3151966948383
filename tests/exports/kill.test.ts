import { expect, test } from '@playwright/test';
import { childProcess } from './child.js';
import { exportsByFormat, formats, readExport, run } from './support.js';

const IDS = ['a1', 'a2', 'b1', 'b2', 'c1', 'c2'];

for (const format of formats) {
  for (const mode of ['replace', 'resume', 'add']) {
    const promise = mode !== 'add' ? `a resumed crawl has each item once (${mode})` : 'a crawl that adds loses no item';
    test(`${format}: after a kill at any step, ${promise}`, async () => {
      // It starts two processes for each step.
      test.slow();
      const crawl = await childProcess('dying-crawl.ts');
      let step = 1;
      for (; step < 100; step += 2) {
        const [path, state] = [`items.${format}`, 'state'].map((name) => test.info().outputPath(`${step}`, name));
        await run({ pipelines: [new exportsByFormat[format](path)] }, { old: [{ id: 'old' }] });
        if (!(await crawl(format, path, state, mode, step))) break;
        await crawl(format, path, state, mode, 0);

        const rows = readExport(path);
        const ids = rows.map(({ id }) => id as string);
        if (mode === 'replace') expect(ids, `step ${step}`).toEqual(IDS);
        else if (mode === 'resume') expect(ids, `step ${step}`).toEqual(['old', ...IDS]);
        else expect([...new Set(ids)], `step ${step}`).toEqual(['old', ...IDS]);
        for (const row of rows.slice(mode === 'replace' ? 0 : 1)) expect(row[String(row.id)[0]]).toBe('two\n"lines"]');
      }
      expect(step).toBeGreaterThan(3);
      expect(step).toBeLessThan(100);
    });
  }
}
