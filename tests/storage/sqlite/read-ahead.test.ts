import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { StateFile } from '../../../src/storage/sqlite/state-file.js';

const KEYS = 700;
const SPACES = ['pages', 'visits'];
const range = (from: number, length: number) => Array.from({ length }, (_, index) => `${(from + index) % KEYS}`);

const step = fc.record({
  kind: fc.constantFrom('read', 'read', 'read backwards', 'write', 'write large', 'delete', 'fail to write'),
  space: fc.constantFrom(...SPACES),
  from: fc.nat(KEYS),
  length: fc.integer({ min: 1, max: 150 }),
});

test('a read gives the last value written, whatever was read ahead', async () => {
  let run = 0;
  const property = fc.asyncProperty(fc.array(step, { minLength: 20, maxLength: 40 }), async (steps) => {
    const state = await StateFile.open(test.info().outputPath(`state-${run++}`));
    const written = new Map<string, unknown>();
    const write = async (changes: { space: string; key: string; value: unknown }[]) => {
      await state.write(changes);
      for (const { space, key, value } of changes) written.set(`${space} ${key}`, value);
    };
    try {
      await write(range(0, KEYS).flatMap((key) => SPACES.map((space) => ({ space, key, value: `${space} ${key}` }))));
      for (const [turn, { kind, space, from, length }] of steps.entries()) {
        const keys = range(from, length);
        const setTo = (value: unknown) => keys.map((key) => ({ space, key, value }));
        if (kind === 'write') await write(setTo(turn));
        else if (kind === 'write large') await write(setTo(`${turn}`.padEnd(20_000)).slice(0, 5));
        else if (kind === 'delete') await write(setTo(undefined));
        else if (kind === 'fail to write') await expect(write([...setTo(turn), ...setTo(() => {})])).rejects.toThrow();
        else {
          if (kind === 'read backwards') keys.reverse();
          const found = await Promise.all(keys.map((key) => state.get(space, key)));
          expect(found).toEqual(keys.map((key) => written.get(`${space} ${key}`)));
        }
      }
    } finally {
      state.close();
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 20, endOnFailure: true });
});

test('a closed file gives nothing of what was read ahead', async () => {
  const state = await StateFile.open(test.info().outputPath('state'));
  await state.write(range(0, 10).map((key) => ({ space: 'pages', key, value: key })));
  for (const key of range(0, 3)) await state.get('pages', key);
  state.close();

  await expect(state.get('pages', '5')).rejects.toThrow(/after its crawl had ended/);
});
