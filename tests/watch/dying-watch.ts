// Watches a site once, and is killed at the given write to its state: just before it or just after.
import { appendFileSync } from 'node:fs';
import { HttpClient, Request, Spider } from '../../src/index.js';
import { StateFile } from '../../src/storage/sqlite/state-file.js';

const { options, changeLog, killAt } = JSON.parse(process.argv[2]);
let steps = 0;
const step = () => ++steps === killAt && process.kill(process.pid, 'SIGKILL');
const { apply, write } = StateFile.prototype;
StateFile.prototype.apply = function (changes) {
  step();
  apply.call(this, changes);
};
StateFile.prototype.write = async function (changes) {
  await write.call(this, changes);
  step();
};

class Catalogue extends Spider {
  override *parse(response) {
    const { items, links } = response.json();
    yield* items;
    for (const link of links) yield new Request(new URL(link, response.url).href);
  }

  override async onChanges(changes) {
    for await (const change of changes) appendFileSync(changeLog, `${JSON.stringify(change)}\n`);
  }
}

await new Catalogue({ ...options, client: new HttpClient(), logLevel: 'silent' }).crawl();
