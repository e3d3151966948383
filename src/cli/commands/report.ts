import { usageError } from '../../core/errors.js';
import { gatherReport } from '../../watch/report/gather.js';
import { reportPage } from '../../watch/report/page.js';
import { isFile, printTo } from '../output/standard-output.js';
import { noHistory, type Subjects, withSavedState } from '../state/saved-state.js';

export async function report(subjects: Subjects, { output, set }: { output?: string; set?: string[] }): Promise<void> {
  if (isFile(output) && !/\.html?$/i.test(output)) throw usageError(`A report is a web page. End ${output} in .html.`);
  const page = await withSavedState(subjects, set, async (state) => {
    const data = await gatherReport(state.store, state.name);
    if (data.runs.length + data.reasons.length === 0) throw noHistory(state);
    return reportPage(data);
  });
  await printTo(output, page);
}
