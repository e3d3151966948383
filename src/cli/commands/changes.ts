import { SetupError, usageError } from '../../core/errors.js';
import { redact } from '../../core/url.js';
import { number } from '../../core/wording.js';
import { HistoryReader } from '../../items/history/reader.js';
import { toJson } from '../../items/values.js';
import { type ChangeReport, readChangeReport, type VisitNote } from '../../recrawl/records/records.js';
import { changeLines } from '../../watch/change-lines.js';
import { describeCounts, timeOf } from '../../watch/describe.js';
import { parseSince } from '../flags/values.js';
import { jsonLine, print, textLines } from '../output/standard-output.js';
import { noHistory, type SavedState, type Subjects, withSavedState } from '../state/saved-state.js';

/** In the order that their pages are listed. */
const FINDINGS = ['new', 'changed', 'gone', 'links only', 'failed', 'missing', 'refused', 'unchanged', 'seen before'];

export async function changes(
  subjects: Subjects,
  flags: { json?: boolean; items?: boolean; since?: string; set?: string[] },
): Promise<void> {
  if (flags.since !== undefined && !flags.items) throw usageError('--since needs --items.');
  const since = flags.since === undefined ? undefined : parseSince(flags.since);
  await withSavedState(subjects, flags.set, async (state) => {
    if (flags.items) return printItemChanges(state, flags.json, since);
    const report = await readChangeReport(state.store);
    if (report) return (flags.json ? printJson : printText)(report);
    throw new SetupError(`No run with "conditionalRequests" is stored in ${state.place}. For items, add --items.`);
  });
}

async function printJson({ pages }: ChangeReport): Promise<void> {
  for await (const { url, finding, linksOnly, rendered = false, inferred, reason } of pages) {
    await print(
      jsonLine(
        JSON.stringify({ url: redact(url), finding, linksOnly, rendered, inferred, reason: reason && redact(reason) }),
      ),
    );
  }
}

async function printText({ startedAt, pages }: ChangeReport): Promise<void> {
  const lines = new Map<string, string[]>(FINDINGS.map((finding) => [finding, []]));
  const counts = new Map<string, number>(['new', 'changed', 'gone', 'unchanged'].map((finding) => [finding, 0]));
  for await (const page of pages) {
    const finding = page.linksOnly ? 'links only' : page.finding;
    counts.set(finding, (counts.get(finding) ?? 0) + 1);
    const wasSkipped = (page.finding === 'unchanged' || page.finding === 'seen before') && !page.reason;
    if (!wasSkipped) lines.get(finding)?.push(`${finding.padEnd(9)}  ${page.url}${why(page)}`);
  }
  const totals = [...counts]
    .map(([finding, count]) => `${number(count)} ${finding.replace('links only', 'with other links only')}`)
    .join(', ');
  const heading = `The run of ${startedAt.toISOString().replace(/\.\d+/, '')}: ${totals}.`;
  await print(textLines([heading, ...[...lines.values()].flatMap((group) => group.sort())]));
}

function why({ finding, reason, rendered }: VisitNote): string {
  if (!reason) return '';
  const wasRead = finding === 'new' || finding === 'changed' || finding === 'unchanged';
  return wasRead ? `  (${rendered ? 'rendered' : 'fetched'}: ${reason})` : `  (${reason})`;
}

/** The changes of the last accepted run, or of all since a time. */
async function printItemChanges(
  state: SavedState,
  json: boolean | undefined,
  since: number | undefined,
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
