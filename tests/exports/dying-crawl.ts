// A crawl of three pages that kills itself at its nth step. A step is a change to a file, or a commit.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { StateFile } from '../../src/storage/sqlite/state-file.js';
import { exportsByFormat, run } from './support.js';

const [format, path, stateDir, mode, deathStep] = process.argv.slice(2);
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

const { apply } = StateFile.prototype;
StateFile.prototype.apply = function (changes) {
  step();
  apply.call(this, changes);
};

const pipelines = [new exportsByFormat[format](path, { append: mode !== 'replace' })];
const pages = [...'abc'].map((key) => [key, [1, 2].map((part) => ({ id: key + part, [key]: 'two\n"lines"]' }))]);
await run({ pipelines, stateDir, resume: mode !== 'add' }, Object.fromEntries(pages));
