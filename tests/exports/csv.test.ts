import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { CsvPipeline } from '../../src/exports/exports.js';
import { readExport, run } from './support.js';

async function write(items: unknown[], options = {}, old?: string | Buffer) {
  const path = test.info().outputPath('items.csv');
  if (old !== undefined) writeFileSync(path, old);
  const { log } = await run(
    { pipelines: [new CsvPipeline(path, options)] },
    Object.fromEntries(items.map((item, index) => [index, [item]])),
  );
  return { text: readFileSync(path, 'utf8'), log, path };
}

test('keeps a late field under one header', async () => {
  const { text } = await write([{ a: 'é' }, { b: [1, 2], a: new Date(0) }]);
  expect(text).toBe('\ufeffa,b\r\né,\r\n1970-01-01T00:00:00.000Z,"[1,2]"\r\n');
});

test('keeps formulas as text, in headers too, and numbers as numbers', async () => {
  const { text } = await write([{ '=a': '=1+1', b: -5, c: '-5.5', d: '-5+A1', e: ' @x', f: 'x;=1' }], { bom: false });
  expect(text).toBe(`'=a,b,c,d,e,f\r\n'=1+1,-5,-5.5,'-5+A1,' @x,"x;=1"\r\n`);
});

test('writes only the chosen columns, and names what it leaves out', async () => {
  const { text, log } = await write([{ a: 1, c: 3 }, { c: 4 }], { columns: ['b', 'a'], bom: false });
  expect(text).toBe('b,a\r\n,1\r\n,\r\n');
  expect(log).toEqual([expect.stringContaining('leaves out "c"')]);
});

test('adds to a file that was saved again with semicolons and its columns moved', async () => {
  const { text } = await write([{ a: 'é', b: 2, c: 3 }], { append: true }, 'b;a\r\n1,5;"x;\ny"\r\n7;5" disk');
  expect(text).toBe('\ufeffb;a;c\r\n1,5;"x;\ny";\r\n7;5" disk;\r\n2;é;3\r\n');
});

test('does not take a semicolon in a heading for the delimiter', async () => {
  const { text } = await write([{ a: 4, c: 6 }], { append: true }, 'a,b;x,c\n1,2,3\n');
  expect(text).toBe('a,b;x,c\n1,2,3\n4,,6\n');
});

test('says why it cannot add to a file in another encoding, or with an open quote', async () => {
  await expect(write([], { append: true }, Buffer.from('a\r\né\r\n', 'latin1'))).rejects.toThrow('"CSV UTF-8"');
  await expect(write([], { append: true }, 'a\r\n"x\r\ny\r\n')).rejects.toThrow('a quote in row 2 is never closed');
});

test('any text stays in its column, over several runs that add fields', async () => {
  const text = fc.string({ unit: fc.constantFrom('x', 'é', ',', ';', '"', '\n', ' ') });
  const item = fc.dictionary(fc.constantFrom('a', 'b;', 'c,"', 'd\n'), text, { minKeys: 1 });
  const filled = (row: object) => Object.fromEntries(Object.entries(row).filter(([, value]) => value !== ''));
  const property = fc.asyncProperty(fc.array(item), fc.array(item), async (first, second) => {
    await write(first, {}, '');
    const { path } = await write(second, { append: true });
    expect(readExport(path).map(filled)).toEqual([...first, ...second].map(filled));
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});

test('knows its own file whatever an item held', async () => {
  for (const item of [{ a: 'x\0y' }, { a: '\0\ufffd\ud800' }, { 'a\0': 'x' }]) {
    await write([item], { bom: false }, '');
    const { path } = await write([item], { append: true, bom: false });
    const [first, second] = readExport(path);
    expect(second).toEqual(first);
    expect(readExport((await write([{ b: 1 }])).path)).toEqual([{ b: '1' }]);
  }
});

test('marks a telephone number or a change as text, unless told not to', async () => {
  const item = { a: '+44 20 7946 0000', b: '-5%' };
  expect((await write([item], { bom: false })).text).toBe("a,b\r\n'+44 20 7946 0000,'-5%\r\n");
  expect(readExport((await write([item], { escapeFormulas: false })).path)).toEqual([item]);
});
