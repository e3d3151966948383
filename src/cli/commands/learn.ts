import { type BrowserClientOptions, browserOptionShape } from '../../browser/options.js';
import { usageError } from '../../core/errors.js';
import { learnQueries } from '../../core/learn-queries.js';
import { failureOf, type HttpResponse } from '../../core/response.js';
import { originOf, redact } from '../../core/url.js';
import { DocumentLimitError } from '../../extract/dom/tree.js';
import { type LearnedQueries, NotLearned } from '../../extract/learn/learn.js';
import { isFilled } from '../../items/values.js';
import { createLogger } from '../../spider/runtime/logging.js';
import { INTERRUPTED_STATUS } from '../../terminal/stop-signals.js';
import { counted, shellWord } from '../../util/text.js';
import { clientOf, type PageFlags, withHeaders } from '../flags/page-flags.js';
import { parseSettings, splitAssignment } from '../flags/setting-flags.js';
import { flagWords, typedUrl } from '../flags/values.js';
import { loadPages } from '../inspect/load-pages.js';
import { complain, DONE, FAILED } from '../output/exit-status.js';
import { jsonLine, print, textLines } from '../output/standard-output.js';
import { type ActionFlags, actionsOf } from '../query/action-flags.js';
import { fieldsOf, matchesOf, recordsOf, typedQuery } from '../query/queries.js';

interface LearnFlags extends PageFlags, Pick<ActionFlags, 'click' | 'wait'> {
  json?: boolean;
  set?: string[];
}

type Row = Record<string, unknown>;

const ROWS_SHOWN = 5;

export async function learn(href: string, typed: string[], flags: LearnFlags): Promise<number> {
  const url = typedUrl(href);
  const examples = examplesOf(typed);
  const options: BrowserClientOptions = parseSettings(flags.set, browserOptionShape);
  const actions = [...actionsOf(flags, { follow: [] }), ...(options.actions ?? [])];
  const client = clientOf({ ...options, ...withHeaders(options.headers, flags) }, actions, flags);
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(INTERRUPTED_STATUS));
  try {
    const page = await client.fetch(url, { context: { logger: createLogger('learn', 'info') } });
    if (!page.isSuccess) {
      complain(`${redact(url)}: ${failureOf(page)}`);
      return FAILED;
    }
    const others = { asked: 0, loaded: 0 };
    const learned = await learnQueries(page, examples, {
      loadPages: async (urls) => {
        const pages = await loadPages(urls, [originOf(url)], { client });
        others.asked += urls.length;
        others.loaded += pages.size;
        return [...pages.values()];
      },
    });
    if (others.loaded === 0 && (others.asked > 0 || !learned.items))
      complain(
        `The queries were checked on this page alone: no other like it could be ${others.asked > 0 ? 'loaded' : 'found'}.`,
      );
    warnOfTwins(examples);
    if (flags.json) await print(jsonLine(JSON.stringify(learned)));
    else {
      const rows = rowsOf(page, learned);
      await print(commandAndRows(url, rows, learned, flags));
      noteGaps(rows, learned);
    }
    return DONE;
  } catch (error) {
    if (!(error instanceof NotLearned || error instanceof DocumentLimitError)) throw error;
    complain(redact(error.message));
    return FAILED;
  } finally {
    await client.close();
  }
}

function examplesOf(typed: readonly string[]): Record<string, string[]> {
  const examples = new Map<string, string[]>();
  for (const example of typed) {
    const [name, value] = splitAssignment(example);
    if (!/^[^[]+(\[\])?$/.test(name) || !value?.trim())
      throw usageError(`"${example}" needs a name and a value that the page shows, as in 'title=Blue kettle'.`);
    examples.set(name, [...(examples.get(name) ?? []), value]);
  }
  return Object.fromEntries(examples);
}

/** Equal examples, as of a price and a delivery charge, cannot show which place is whose. */
function warnOfTwins(examples: Record<string, string[]>): void {
  const names = Object.keys(examples);
  for (const name of names) {
    const first = names.find((other) => String(examples[other]) === String(examples[name]));
    if (first !== name) complain(`"${first}" and "${name}" have the same example, so their queries may be mixed up.`);
  }
}

function fieldFlagsOf({ fields }: LearnedQueries): string[] {
  return Object.entries(fields).map(([name, query]) => `${name}=${query}`);
}

function rowsOf(page: HttpResponse, learned: LearnedQueries): Row[] {
  const records = learned.items ? matchesOf(page, typedQuery('--items', learned.items)) : undefined;
  return recordsOf(page, fieldsOf(fieldFlagsOf(learned)), records);
}

/** What the first few rows may not show. */
function noteGaps(rows: readonly Row[], { items, follow }: LearnedQueries): void {
  for (const name of Object.keys(rows[0] ?? {})) {
    const empty = rows.filter((row) => !isFilled(row[name])).length;
    if (empty > 0)
      complain(
        `"${name}" is empty in ${empty} of ${counted(rows.length, 'row')}. If one of those has a value, give it as a second example.`,
      );
  }
  if (items && !follow)
    complain('No link to a next page was found. If a button or scrolling loads more, add --paginate or --scroll.');
}

function commandAndRows(url: string, rows: readonly Row[], learned: LearnedQueries, flags: LearnFlags): string {
  const { items, follow } = learned;
  const words = flagWords({ click: flags.click, wait: flags.wait, follow, items, field: fieldFlagsOf(learned) });
  const heading = textLines([
    ['reprise', 'crawl', redact(url), ...(flags.browser === false ? ['--no-browser'] : []), ...words]
      .map(shellWord)
      .join(' '),
    // They are not repeated, since they may hold secrets.
    ...((flags.header ?? flags.set) ? ['Add your -H and -s flags to it.'] : []),
    '',
    `This page gives ${counted(rows.length, 'row')}${rows.length > ROWS_SHOWN ? `. The first ${ROWS_SHOWN}` : ''}:`,
  ]);
  const shown = rows.slice(0, ROWS_SHOWN).map((row) => jsonLine(JSON.stringify(row, (_, value) => value ?? null)));
  return heading + shown.join('');
}
