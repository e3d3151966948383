import { SetupError } from '../../core/errors.js';
import { counted } from '../../core/wording.js';
import { differingFields } from '../../items/history/differences.js';
import { HistoryReader, type ItemVersion } from '../../items/history/reader.js';
import type { RunRecord } from '../../items/history/records.js';
import { toJson } from '../../items/values.js';
import { detailLines } from '../../watch/change-lines.js';
import { describeCounts, timeOf } from '../../watch/describe.js';
import { jsonLine, print, textLines } from '../output/standard-output.js';
import { noHistory, withSavedState } from '../state/saved-state.js';

export async function history(
  subject: string,
  key: string | undefined,
  flags: { json?: boolean; set?: string[] },
): Promise<void> {
  return withSavedState([subject], flags.set, async (state) => {
    const reader = await HistoryReader.open(state.store);
    if (key === undefined) {
      const runs = await reader.allRuns();
      if (runs.length === 0) throw noHistory(state);
      await print(flags.json ? runs.map(runJson).join('') : textLines(runs.flatMap(runLines)));
      return;
    }
    const { lastRun, itemKey } = reader.head;
    if (lastRun === 0) throw noHistory(state);
    const versions = await reader.versionsOf(key);
    if (versions.length === 0) {
      const form = itemKey.length > 1 ? `a JSON array of its ${itemKey.join(', ')}` : `its ${itemKey}`;
      throw new SetupError(`The history has no item with the key "${key}". An item's key is ${form}.`);
    }
    await print(
      flags.json ? versions.map((version) => jsonLine(toJson(version))).join('') : versionText(key, versions),
    );
  });
}

function runJson({ at, outcome, problems, items, added, changed, removed, pages, seconds }: RunRecord): string {
  const counts = { items, added, changed, removed, pages, seconds };
  return jsonLine(JSON.stringify({ at: new Date(at), outcome, problems, ...counts }));
}

function runLines(run: RunRecord): string[] {
  const work = `${counted(run.pages.total, 'page')}, ${counted(run.items, 'item')}`;
  const line = `${timeOf(run.at)}  ${run.outcome.padEnd(8)}  ${work}`;
  return [
    run.outcome === 'failed' ? line : `${line}: ${describeCounts(run)}`,
    ...run.problems.map((text) => `  ${text}`),
  ];
}

function versionText(key: string, versions: ItemVersion[]): string {
  const lines = versions.flatMap(({ at, type, item: after }, index) => {
    const before = after && versions[index - 1]?.item;
    const change = { type, key, before, after, fields: differingFields(before, after), url: '' };
    return [`${timeOf(at)}  ${type}`, ...detailLines(change, [key])];
  });
  return textLines(lines);
}
