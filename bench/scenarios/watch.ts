import { join } from 'node:path';
import Database from 'libsql';
import type { CommandResult } from '../contenders/reprise-command.js';
import type { WatchResult } from '../contenders/reprise-watch.js';
import { checkCount } from '../harness/checks.js';
import type { Lab } from '../harness/lab.js';
import { median } from '../harness/results.js';
import type { Outcome, Scenario } from '../harness/scenario.js';
import { type PriceList, startPriceList } from '../sites/price-list.js';

const RECRAWLS = 30;
const CHANGED_SHARE = 0.01;

export const watch: Scenario = {
  title: `Item history over plain HTTP: ${RECRAWLS} re-crawls, each after 1% of the prices changed; process start left out`,
  size: [100_000, 'items'],
  contenders: ['reprise'],
  runs: 1,
  async open(size, lab) {
    return {
      async run() {
        const site = await startPriceList(size);
        return measureHistory(site, size, lab).finally(site.close);
      },
      async close() {},
    };
  },
};

async function measureHistory(site: PriceList, size: number, lab: Lab): Promise<Outcome> {
  const edits = Math.ceil(size * CHANGED_SHARE);
  const [plainState, watchedState] = [lab.newFolder(), lab.newFolder()];
  let peakBytes = 0;
  const crawl = async (settings: object, changes: number): Promise<WatchResult> => {
    const job = { url: site.url, settings: { conditionalRequests: true, ...settings } };
    const measured = await lab.measure<WatchResult>('reprise-watch', job);
    checkCount('pages', measured.result.pages, site.pages);
    checkCount('changes', measured.result.changes, changes);
    peakBytes = Math.max(peakBytes, measured.peakBytes ?? 0);
    return measured.result;
  };
  const crawlBoth = async (changes: number): Promise<Record<'plain' | 'watched', WatchResult>> => ({
    plain: await crawl({ stateDir: plainState }, 0),
    watched: await crawl({ stateDir: watchedState, itemKey: 'path' }, changes),
  });

  await crawlBoth(size);
  const firstBytes = usedBytes(watchedState);
  const pairs = [];
  for (let run = 0; run < RECRAWLS; run++) {
    site.edit(edits);
    pairs.push(await crawlBoth(edits));
  }
  const growth = (usedBytes(watchedState) - firstBytes) / (RECRAWLS * edits);
  const changes = await timeCommand(lab, ['changes', watchedState, '--items'], /^changed /gm, edits);
  const report = await timeCommand(lab, ['report', watchedState], /<h1>/g, 1);
  const [wall, cpu] = (['seconds', 'cpuSeconds'] as const).map((measure) =>
    Math.round(100 * median(pairs.map(({ plain, watched }) => watched[measure] / plain[measure] - 1))),
  );
  const note = [
    `history adds ${wall}% (${cpu}% of CPU time)`,
    `state of ${Math.round(firstBytes / 1e6)} MB grows by ${Math.round(growth)} bytes a change`,
    `changes --items ${changes.toFixed(2)} s, report ${report.toFixed(2)} s`,
  ].join('; ');
  const seconds = median(pairs.map(({ watched }) => watched.seconds));
  return { pages: site.pages, seconds, peakBytes: peakBytes || undefined, note };
}

/** The seconds that a command takes, process start included. What it prints must have so many matches. */
async function timeCommand(lab: Lab, args: string[], pattern: RegExp, matches: number): Promise<number> {
  let output = '';
  const { seconds } = await lab.measure<CommandResult>('reprise-command', { args }, ({ stdout }) => {
    stdout?.on('data', (chunk) => {
      output += chunk;
    });
  });
  checkCount(`matches of ${pattern} from "${args[0]}"`, output.match(pattern)?.length, matches);
  return seconds;
}

/** The file's free pages are left out, since growth would hide in them. */
function usedBytes(stateDir: string): number {
  const database = new Database(join(stateDir, 'state.sqlite'));
  const [pages, free, pageSize] = ['page_count', 'freelist_count', 'page_size'].map(
    (name) => (database.prepare(`PRAGMA ${name}`).raw().get() as [number])[0],
  ) as [number, number, number];
  database.close();
  return (pages - free) * pageSize;
}
