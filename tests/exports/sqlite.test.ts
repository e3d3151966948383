import { expect, test } from '@playwright/test';
import Database from 'libsql';
import { SqlitePipeline } from '../../src/exports/exports.js';
import { ChangedItemsPipeline } from '../../src/pipelines/changed-items.js';
import { idsIn, query, readExport, run } from './support.js';

function setUp(options: object) {
  const path = test.info().outputPath('items.sqlite');
  return { path, pipelines: [new SqlitePipeline(path, { append: true, ...options })] };
}

test('upserts by several fields, and fails an item that lacks one', async () => {
  const options = setUp({ key: ['shop', 'id'] });
  await run(options, {
    a: [
      { shop: 'x', id: 1, sale: true },
      { shop: 'y', id: 1, sale: true },
    ],
  });
  const { stats, log } = await run(options, { a: [{ shop: 'x', id: 1, price: 2.5 }, { id: 2 }] });
  expect(readExport(options.path)).toEqual([
    { shop: 'x', id: 1, sale: null, price: 2.5 },
    { shop: 'y', id: 1, sale: 1, price: null },
  ]);
  expect([stats.pipelineErrors, log[0]]).toEqual([1, expect.stringContaining('key field "shop"')]);
});

test('a table that is replaced has a row for each item that lacks its key', async () => {
  const options = setUp({ key: 'id', append: undefined });
  const items = [undefined, undefined, '', '', 'a'].map((id, price) => ({ id, price }));
  expect((await run(options, { a: items })).stats.outcome).toBe('complete');
  expect(readExport(options.path)).toEqual(items.map(({ id, price }) => ({ id: id || null, price })));
});

test('takes any name, and keeps apart names that differ by case', async () => {
  const options = setUp({});
  await run(options, { a: [{ name: 'a', Name: 'b', 'x"); DROP TABLE items; --': 'c', '': 'd' }] });
  await run(options, { a: [{ Name: 'e' }] });
  expect(readExport(options.path)).toMatchObject([
    { name: 'a', Name_2: 'b', 'x"); DROP TABLE items; --': 'c', _: 'd' },
    { name: null, Name_2: 'e' },
  ]);
});

test('stores each value in its own type', async () => {
  const options = setUp({});
  const item = {
    a: 1,
    b: 1.5,
    c: '007',
    d: Buffer.from('hi'),
    e: 2n ** 62n,
    f: 2n ** 70n,
    g: new Set([1]),
    h: 'x\0\ud800',
  };
  await run(options, { a: [item] });
  const cells = [...'abcdefg'].map((name) => `quote(${name})`).join(" || ' ' || ");
  expect(query(options.path, `SELECT ${cells} AS cells FROM items`)).toEqual([
    { cells: `1 1.5 '007' X'6869' 4611686018427387904 '1180591620717411303424' '[1]'` },
  ]);
});

test("deletes a gone page's rows, but not one that has moved or is on another page too", async () => {
  const options = setUp({ key: 'id', deleteGone: true });
  await run(options, { b: [{ id: 'shared' }], a: [{ id: 'gone' }, { id: 'moved' }, { id: 'shared' }] });
  await run(options, { a: 'gone', b: [{ id: 'shared' }], c: [{ id: 'moved' }] });
  expect(idsIn(options.path).sort()).toEqual(['moved', 'shared']);
});

test('deletes the rows that a gone page had dropped earlier, and such a page keeps no row alive', async () => {
  const options = setUp({ key: 'id', deleteGone: true });
  await run(options, { a: [{ id: 'dropped' }], b: [{ id: 'shared' }], c: [{ id: 'shared' }] });
  await run(options, { a: [{ id: 'gone' }], b: [{ id: 'kept' }], c: [{ id: 'shared' }] });
  await run(options, { a: 'gone', b: [{ id: 'kept' }], c: 'gone' });
  expect(idsIn(options.path)).toEqual(['kept']);
});

test('takes 1 and "1", or a URL under another session id, for one key', async () => {
  const options = setUp({ key: 'id' });
  await run(options, {
    a: [
      { id: 1, price: 1 },
      { id: 'https://shop.example/x;jsessionid=A', price: 1 },
    ],
  });
  await run(options, {
    a: [
      { id: '1', price: 2 },
      { id: 'https://shop.example/x;jsessionid=B', price: 2 },
    ],
  });
  expect(readExport(options.path).map(({ price }) => price)).toEqual([2, 2]);
});

test('a table that is added to loses no row without deleteGone', async () => {
  const options = setUp({ key: 'id' });
  await run(options, { a: [{ id: 1 }], b: [{ id: 2 }] });
  await run(options, { a: 'gone', b: [{ id: 3 }] });
  expect(idsIn(options.path)).toEqual([1, 2, 3]);
});

test("deletes a gone page's rows without a key", async () => {
  const options = setUp({ deleteGone: true });
  await run(options, { a: [{ id: 1 }], b: [{ id: 2 }] });
  await run(options, { a: [{ id: 3 }], b: [{ id: 2 }] });
  await run(options, { a: 'gone', b: [{ id: 2 }] });
  expect(idsIn(options.path)).toEqual([2]);
});

test('behind ChangedItemsPipeline, keeps a row that moved unchanged and regains one that came back', async () => {
  const { path, pipelines } = setUp({ key: 'id', deleteGone: true });
  const options = {
    pipelines: [new ChangedItemsPipeline({ key: 'id' }), ...pipelines],
    stateDir: test.info().outputPath('state'),
  };
  await run(options, { a: [{ id: 'moved' }, { id: 'back' }] });
  await run(options, { b: [{ id: 'moved' }], a: 'gone' });
  expect(idsIn(path)).toEqual(['moved']);
  await run(options, { a: [{ id: 'back' }], b: [{ id: 'moved' }] });
  expect(idsIn(path)).toEqual(['moved', 'back']);
});

test("replacing keeps the user's other tables, views and indexes", async () => {
  const { path, pipelines } = setUp({ key: 'id', append: undefined });
  await run({ pipelines }, { a: [{ id: 1 }] });
  const database = new Database(path);
  database.exec('CREATE TABLE notes (a); CREATE VIEW ids AS SELECT id FROM items; CREATE INDEX mine ON items (id)');
  database.close();
  await run({ pipelines }, { a: [{ id: 2 }, { id: 2 }] });
  expect(query(path, 'SELECT * FROM ids')).toEqual([{ id: 2 }]);
  expect(query(path, "SELECT name FROM sqlite_master WHERE name IN ('notes', 'mine')")).toHaveLength(2);
});

function exec(path: string, sql: string) {
  const database = new Database(path);
  database.exec(sql);
  database.close();
}

const OWN_TABLE = 'CREATE TABLE items (id INTEGER PRIMARY KEY); INSERT INTO items VALUES (1);';
for (const [name, before, reference] of [
  ['cascades', '', 'items (id) ON DELETE CASCADE'],
  ['restricts', '', 'items (id)'],
  ['sets NULL', '', 'ITEMS (id) ON DELETE SET NULL'],
  ['needs the primary key of a table that they made', OWN_TABLE, 'items ON DELETE CASCADE'],
]) {
  test(`replacing keeps the user's rows, and their foreign key that ${name}`, async () => {
    const { path, pipelines } = setUp({ key: 'id', append: undefined });
    if (before) exec(path, before);
    else await run({ pipelines }, { a: [{ id: 1 }] });
    exec(path, `CREATE TABLE notes (item REFERENCES ${reference}); INSERT INTO notes VALUES (1)`);
    await run({ pipelines }, { a: [{ id: 1, price: 5 }, { id: 2 }] });

    expect(readExport(path)).toEqual([
      { id: 1, price: 5 },
      { id: 2, price: null },
    ]);
    exec(path, 'INSERT INTO notes VALUES (2)');
    expect(query(path, 'SELECT item FROM notes')).toEqual([{ item: 1 }, { item: 2 }]);
    expect(() => exec(path, 'INSERT INTO notes VALUES (3)')).toThrow('FOREIGN KEY');
  });
}

for (const mode of ['wal', 'delete']) {
  test(`leaves a database in the journal mode ${mode}`, async () => {
    const { path, pipelines } = setUp({});
    exec(path, `PRAGMA journal_mode = ${mode}; CREATE TABLE notes (a)`);
    await run({ pipelines }, { a: [{ id: 1 }] });
    expect(query(path, 'PRAGMA journal_mode')).toEqual([{ journal_mode: mode }]);
  });
}

test('refuses a second crawl on a table that is being written, but not on another table', async () => {
  let refusal = '';
  async function meanwhile() {
    refusal = await run(setUp({ table: 'Items' }), {}).catch(String);
    await run(setUp({ table: 'others' }), { a: [{ id: 2 }] });
  }
  await run({ ...setUp({}), meanwhile }, { a: [{ id: 1 }] });
  expect(refusal).toContain('another crawl is writing it');
  expect(query(setUp({}).path, 'SELECT * FROM others')).toEqual([{ id: 2 }]);
  expect(idsIn(setUp({}).path)).toEqual([1]);
});
