import { spawn } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { Connection } from '../../../src/storage/sqlite/connection.js';
import { StateFile } from '../../../src/storage/sqlite/state-file.js';
import { compile, start, watch } from '../../frontier/programs.js';

const folder = () => test.info().outputPath('state');
const file = () => join(folder(), 'state.sqlite');
const records = (count: number, value: unknown) =>
  Array.from({ length: count }, (_, index) => ({ space: 'pages', key: `${index}`, value }));

async function saved(changes = records(1, 'kept')) {
  const state = await StateFile.open(folder());
  await state.write(changes);
  state.close();
}

async function values(state: StateFile) {
  const all = [];
  for await (const [, value] of state.entries('pages')) all.push(value);
  return all;
}

function setupError(pattern: RegExp) {
  return { name: 'SetupError', message: expect.stringMatching(new RegExp(`state\\.sqlite.*${pattern.source}`)) };
}

async function expectRefusedUntouched(pattern: RegExp) {
  const before = readFileSync(file());
  // Twice, since a refusal that kept the lock would give another message.
  await expect(StateFile.open(folder())).rejects.toMatchObject(setupError(pattern));
  await expect(StateFile.open(folder())).rejects.toMatchObject(setupError(pattern));
  expect(readFileSync(file()).equals(before)).toBe(true);
}

test('keeps every file for its owner alone, and leaves no side file after closing', async () => {
  await saved();
  expect(readdirSync(folder())).toEqual(['.gitignore', 'state.sqlite', 'state.sqlite.lock']);
  chmodSync(file(), 0o644);

  const state = await StateFile.open(folder());
  await state.write(records(2, 'secret'));
  const modes = ['.', ...readdirSync(folder())].map((name) => statSync(join(folder(), name)).mode & 0o777);
  state.close();
  expect(modes).toEqual([0o700, 0o600, 0o600, 0o600, 0o600, 0o600]);
  await expect(state.get('pages', '0')).rejects.toMatchObject(setupError(/after its crawl had ended/));
});

test('refuses a file that was cut to nothing, and starts afresh once it is moved away', async () => {
  await saved();
  for (const size of [1, 0]) {
    truncateSync(file(), size);
    await expectRefusedUntouched(/is damaged.*move it away/);
  }
  rmSync(file());
  writeFileSync(`${file()}.new`, 'left by a process that was killed');
  await saved();
  expect(readdirSync(folder())).toEqual(['.gitignore', 'state.sqlite', 'state.sqlite.lock']);
});

test('refuses a second crawl in this process or another, but lets a reader in', async () => {
  const other = compile(
    `import { StateFile } from './src/storage/sqlite/state-file.ts'; await StateFile.open(process.argv[2]);`,
  );
  const state = await StateFile.open(folder());
  await state.write(records(1, 'live'));
  await expect(StateFile.open(folder())).rejects.toMatchObject(setupError(/in use by another crawl/));

  const reader = StateFile.openReadOnly(folder());
  expect(await values(reader)).toEqual(['live']);
  await expect(reader.write(records(1, 'no'))).rejects.toThrow(/readonly/);
  reader.close();

  expect((await start(other, folder()).ended).errors).toContain('in use by another crawl');
  state.close();
  expect((await start(other, folder()).ended).code).toBe(0);
});

test('tells a reader that there is no state, and creates none', () => {
  expect(() => StateFile.openReadOnly(folder())).toThrow(/no saved state at .*state\.sqlite/);
  expect(existsSync(folder())).toBe(false);
});

test('a killed writer leaves no lock and no half-made write', async () => {
  const writer = compile(`
    import { writeSync } from 'node:fs';
    import { StateFile } from './src/storage/sqlite/state-file.ts';
    const state = await StateFile.open(process.argv[2]);
    for (let round = 1; round < 100_000; round++) {
      await state.write(Array.from({ length: 300 }, (_, key) => ({ space: 'pages', key: String(key), value: round })));
      writeSync(1, round + '\\n');
    }`);
  for (const rounds of [1, 7, 40]) {
    const child = start(writer, folder());
    await child.printed(rounds);
    const { lines } = await child.kill();
    const state = await StateFile.open(folder());
    const found = await values(state);
    state.close();
    expect(found).toEqual(Array(300).fill(found[0]));
    expect(found[0]).toBeGreaterThanOrEqual(lines.length);
  }
});

test('refuses a file that is no database', async () => {
  mkdirSync(folder(), { recursive: true });
  writeFileSync(file(), 'my notes\n'.repeat(100));
  await expectRefusedUntouched(/is damaged.*move it away/);
});

test('refuses a file that was cut short', async () => {
  await saved(records(2000, 'x'.repeat(100)));
  writeFileSync(file(), readFileSync(file()).subarray(0, 50_000));
  await expectRefusedUntouched(/is damaged/);
});

test("refuses another program's database", async () => {
  mkdirSync(folder(), { recursive: true });
  const database = new Connection(file(), { busyTimeout: 0 });
  database.exec('CREATE TABLE customers (name)');
  database.close();
  await expectRefusedUntouched(/another program's database/);
});

test('refuses a file from a newer version', async () => {
  await saved();
  const database = new Connection(file(), { busyTimeout: 0 });
  database.exec('PRAGMA user_version = 99');
  database.close();
  await expectRefusedUntouched(/newer Reprise \(format 99.*Upgrade/);
});

test('reports damage that shows only on a later read', async () => {
  await saved(records(2000, 'x'.repeat(100)));
  const damaged = readFileSync(file()).fill(0xff, 30 * 4096, 34 * 4096);
  writeFileSync(file(), damaged);

  const state = await StateFile.open(folder());
  await expect(values(state)).rejects.toMatchObject(setupError(/is damaged/));
  state.close();
  expect(readFileSync(file()).equals(damaged)).toBe(true);
});

test('reports damage within a value', async () => {
  await saved(records(1, 'a marked value'));
  const bytes = readFileSync(file());
  writeFileSync(file(), bytes.fill(0xee, bytes.indexOf('a marked') - 4, bytes.indexOf('a marked')));

  const state = await StateFile.open(folder());
  await expect(state.get('pages', '0')).rejects.toMatchObject(setupError(/is damaged/));
  state.close();
});

test('says so when the file cannot grow, and keeps what it held', async () => {
  await saved();
  const writer = compile(`
    import { StateFile } from './src/storage/sqlite/state-file.ts';
    const state = await StateFile.open(process.argv[2]);
    await state.write([{ space: 'pages', key: '0', value: 'x'.repeat(3e6) }]).catch((error) => console.log(String(error)));
    state.close();`);
  const limited = spawn('sh', ['-c', 'ulimit -f 1000 && exec "$@"', 'sh', process.execPath, writer, folder()]);
  expect((await watch(limited).ended).lines[0]).toMatch(/^SetupError: .*state\.sqlite.*disk is full.*Free some space/);

  const state = await StateFile.open(folder());
  expect(await values(state)).toEqual(['kept']);
  state.close();
});

test('names the file when its folder cannot be made', async () => {
  writeFileSync(folder(), '');
  await expect(StateFile.open(folder())).rejects.toMatchObject(setupError(/choose another "stateDir"/));
});

test('does not grow when the same records are written run after run', async () => {
  const sizes = [];
  for (const letter of 'abcd') {
    await saved(records(500, letter.repeat(5000)));
    sizes.push(statSync(file()).size);
  }
  expect(sizes).toEqual(Array(4).fill(sizes[0]));
});
