import { BrowserClient } from '../../browser/browser-client.js';
import { type BrowserClientOptions, browserOptionShape } from '../../browser/options.js';
import { screenshot } from '../../core/actions.js';
import { usageError } from '../../core/errors.js';
import { failureOf, type HttpResponse } from '../../core/response.js';
import type { Query } from '../../extract/index.js';
import { createLogger } from '../../spider/runtime/logging.js';
import { INTERRUPTED_STATUS } from '../../terminal/stop-signals.js';
import { withoutControls } from '../../terminal/wording.js';
import { browserOptionsOf, type PageFlags, withHeaders } from '../flags/page-flags.js';
import { parseSettings } from '../flags/setting-flags.js';
import { typedUrl } from '../flags/urls.js';
import { explainEmptyFields } from '../inspect/empty-fields.js';
import { isFile, itemWriter, textWriter } from '../inspect/fetch-output.js';
import { type Trial, tryRecrawl } from '../inspect/recrawl-trial.js';
import { requestReport } from '../inspect/request-report.js';
import { DONE, FAILED } from '../output/exit-status.js';
import { complain } from '../output/report-error.js';
import { claimStandardOutput, type Print, textLines } from '../output/standard-output.js';
import { type ActionFlags, actionsOf, clicksOn } from '../query/action-flags.js';
import { fieldsOf, matchesOf, recordsOf } from '../query/fields.js';
import { typedQuery } from '../query/queries.js';

export interface FetchFlags extends PageFlags, ActionFlags {
  output?: string;
  items?: string;
  field?: string[];
  screenshot?: string;
  requests?: boolean;
  markdown?: boolean;
  mainContent?: boolean;
  remove?: string[];
  set?: string[];
}

export async function fetchPage(href: string, flags: FetchFlags): Promise<number> {
  const print = claimStandardOutput();
  const url = typedUrl(href);
  const options: BrowserClientOptions = parseSettings(flags.set, browserOptionShape);
  const actions = actionsOf(flags, { follow: [] });
  const newClient = (): BrowserClient =>
    new BrowserClient({ ...options, ...browserOptionsOf(flags), ...withHeaders(options.headers, flags) });
  const give = resultOf(flags, print, () => tryRecrawl(url, actionsOf(flags, { follow: [] }), newClient));
  const picture = flags.screenshot;
  if (picture !== undefined) {
    if (!/\.(png|jpe?g)$/i.test(picture)) throw usageError('--screenshot needs a name that ends in .png or .jpg.');
    actions.push(screenshot({ path: picture, fullPage: true, type: /png$/i.test(picture) ? 'png' : 'jpeg' }));
    // A picture should show the images and fonts.
    options.block ??= [];
  }

  const client = newClient();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(INTERRUPTED_STATUS));
  const context = { record: flags.requests, logger: createLogger('fetch', 'info') };
  const response = await client.fetch(url, { actions, context }).finally(() => client.close());

  // An error page is worth seeing, but must not replace a good file.
  if (response.isSuccess || (response.status > 0 && !isFile(flags.output))) await give(response);
  for (const [flag, hasClicked] of response.isSuccess ? clicksOn(response, flags) : [])
    if (!hasClicked) complain(`${flag} matched nothing that is shown.`);
  const lacksPicture = picture !== undefined && !response.rendered;
  if (response.isSuccess && !lacksPicture) return DONE;
  complain(`${url}: ${response.isSuccess ? 'It is not a page, so no picture was taken.' : failureOf(response)}`);
  return FAILED;
}

/** Checks what the flags ask for, and gives the call that writes it. */
function resultOf(
  flags: FetchFlags,
  print: Print,
  recrawl: () => Promise<Trial>,
): (response: HttpResponse) => Promise<void> {
  const { requests, field, output, mainContent } = flags;
  const given = (named: Record<string, unknown>): string[] =>
    Object.keys(named).filter((flag) => named[flag] !== undefined);
  const [markdownFlag] = given({
    '--markdown': flags.markdown,
    '--main-content': mainContent,
    '--remove': flags.remove,
  });
  for (const [first, second] of [
    given({ '--requests': requests, [markdownFlag ?? '']: markdownFlag, '--field': field }),
    given({ '--requests': requests, '--main-content': mainContent, '--items': flags.items }),
  ])
    if (second) throw usageError(`Choose one of ${first} and ${second}.`);
  const items = flags.items === undefined ? undefined : typedQuery('--items', flags.items);
  const fields = field && fieldsOf(field);
  const explain = (response: HttpResponse, records: Record<string, unknown>[]): void =>
    void process.stderr.write(textLines(explainEmptyFields(response, { items, fields }, records)));
  if (fields) {
    const write = itemWriter(output, print);
    return async (response) => {
      const records = recordsOf(response, fields, items && matchesOf(response, items));
      await write(records);
      explain(response, records);
    };
  }
  const write = textWriter(output, print);
  if (requests) return async (response) => write(textLines(await requestReport(response, recrawl)));
  const remove = flags.remove?.map((query) => typedQuery('--remove', query));
  const isMarkdown = markdownFlag !== undefined || /\.md$/i.test(output ?? '');
  return async (response) => {
    if (mainContent) await write(asText(response.mainContent({ remove }).markdown));
    else if (isMarkdown) await write(asText(response.markdown(items, { remove })));
    else await write(htmlOf(response, items, !isFile(output) && process.stdout.isTTY));
    explain(response, []);
  };
}

/** A file or a pipe gets the very bytes, and a terminal no control codes. */
function htmlOf(response: HttpResponse, items: Query | undefined, isTerminal: boolean): string | Uint8Array {
  if (items) return asText(matchesOf(response, items).getAll().join('\n'));
  return isTerminal ? asText(response.text) : response.body;
}

function asText(text: string): string {
  return `${withoutControls(text).trimEnd()}\n`;
}
