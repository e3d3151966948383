import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, SetupError, usageError } from '../../core/errors.js';
import { gatherReport } from '../../watch/report/gather.js';
import { reportPage } from '../../watch/report/page.js';
import { DONE } from '../output/exit-status.js';
import { claimStandardOutput } from '../output/standard-output.js';
import { noHistory, withSavedState } from '../state/saved-state.js';

export async function report(
  subjects: [string, ...string[]],
  { output = '-', set }: { output?: string; set?: string[] },
): Promise<number> {
  const print = claimStandardOutput();
  if (output !== '-' && !/\.html?$/i.test(output)) throw usageError(`A report is a web page. End ${output} in .html.`);
  const page = await withSavedState(subjects, set, async (state) => {
    const data = await gatherReport(state.store, state.name);
    if (data.runs.length + data.reasons.length === 0) throw noHistory(state);
    return reportPage(data);
  });
  if (output === '-') await print(page);
  else write(output, page);
  return DONE;
}

function write(path: string, page: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, page);
  } catch (cause) {
    throw new SetupError(`Cannot write the report to ${path}: ${messageOf(cause)}.`, { cause });
  }
}
