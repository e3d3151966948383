// A crawl of three pages that kills itself at its nth step. A step is a change to a file, or a commit.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { StateFile } from '../../src/storage/sqlite/state-file.js';
import { exportsByFormat, type Format, start } from './support.js';

const [format, path, stateDir, mode, deathStep] = process.argv.slice(2);
const store = await StateFile.open(stateDir);
let stepsLeft = Number(deathStep);

function step(lastAct = () => {}) {
  if (--stepsLeft !== 0) return;
  lastAct();
  process.kill(process.pid, 'SIGKILL');
}

for (const name of ['renameSync', 'rmSync', 'ftruncateSync', 'writeSync']) {
  const original = fs[name];
  fs[name] = (...args) => {
    step(() => name === 'writeSync' && original(args[0], args[1], args[2], Math.floor(args[3] * 0.7), args[4]));
    return original(...args);
  };
}
syncBuiltinESMExports();

const resume = mode === 'resume';
const resumed = resume && (await store.get('test', 'started')) === true;
await store.write([{ space: 'test', key: 'started', value: true }]);
const { chain } = await start({
  pipelines: [new exportsByFormat[format as Format](path)],
  openStore: async () => store,
  crawl: { id: resume ? 'the-crawl' : `crawl-${process.pid}`, resumed },
  resume,
  emitsOnlyNew: !resume,
});
for (const key of ['a', 'b', 'c']) {
  if (await store.get('test', key)) continue;
  const page = chain.begin({ key, url: key });
  for (const id of [`${key}1`, `${key}2`]) await page.add({ id, [key]: 'two\n"lines"]' });
  await page.flush();
  const changes = page.commit();
  step();
  await store.write([...changes, { space: 'test', key, value: true }]);
}
step();
await chain.close({ outcome: 'complete', finished: true });
step();
