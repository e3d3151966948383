import { usageError } from '../../core/errors.js';
import { HistoryReader } from '../../items/history/reader.js';
import { toJson } from '../../items/values.js';
import { changeLines } from '../../watch/change-lines.js';
import { describeCounts, timeOf } from '../../watch/describe.js';
import { parseDuration } from '../flags/duration.js';
import { jsonLine, type Print, textLines } from '../output/standard-output.js';
import { noHistory, type SavedState } from './saved-state.js';

const ISO_DATE = /^(\d{4}-\d\d-\d\d)([T ]\d\d:\d\d.*)?$/;

/** Only ISO dates, since 03/04 is March to some and April to others. A date alone is midnight UTC. */
export function parseSince(text: string): number {
  const ago = parseDuration(text);
  if (ago !== undefined) return Date.now() - ago;
  const [written, day = ''] = ISO_DATE.exec(text.trim()) ?? [];
  // Date takes 30 February for a day in March.
  const since = written && new Date(day).toJSON()?.startsWith(day) ? Date.parse(written) : Number.NaN;
  if (!Number.isNaN(since)) return since;
  throw usageError(`--since "${text}" is not a date such as 2026-03-01 or 2026-03-01T09:00Z, or a time such as 7d.`);
}

/** The changes of the last accepted run, or of all since a time. */
export async function printItemChanges(
  state: SavedState,
  { json, since }: { json?: boolean; since?: number },
  print: Print,
): Promise<void> {
  const reader = await HistoryReader.open(state.store);
  if (reader.head.lastRun === 0) throw noHistory(state);
  const accepted = await reader.acceptedRuns(since === undefined ? reader.head.lastRun : undefined);
  const runs = accepted.filter(({ at }) => at >= (since ?? 0));
  if (!json && runs.length === 0) await print(textLines([`No run has been accepted since ${timeOf(since ?? 0)}.`]));
  const changesOf = await reader.forwards(runs);
  for (const run of runs) {
    if (!json) await print(textLines([`The run of ${timeOf(run.at)}: ${describeCounts(run)}.`]));
    for await (const changes of changesOf(run)) {
      await print(
        json ? changes.map((change) => jsonLine(toJson(change))).join('') : textLines(changes.flatMap(changeLines)),
      );
    }
  }
}
