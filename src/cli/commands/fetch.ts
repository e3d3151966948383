import { BrowserClient } from '../../browser/browser-client.js';
import { screenshot } from '../../core/actions.js';
import { messageOf, usageError } from '../../core/errors.js';
import { failureOf, type HttpResponse } from '../../core/response.js';
import { withoutControls } from '../../core/wording.js';
import type { Query } from '../../extract/index.js';
import { toJson } from '../../items/values.js';
import { createLogger } from '../../spider/runtime/logging.js';
import { INTERRUPTED_STATUS } from '../../terminal/stop-signals.js';
import { browserOptionsOf, clientOf, clientOptionsOf, type PageFlags } from '../flags/page-flags.js';
import { typedUrl } from '../flags/values.js';
import { explainEmptyFields } from '../inspect/empty-fields.js';
import { requestReport, type Trial, tryRecrawl } from '../inspect/request-report.js';
import { complain, DONE, FAILED } from '../output/exit-status.js';
import { itemWriter } from '../output/formats.js';
import { isFile, jsonLine, print, printTo, textLines } from '../output/standard-output.js';
import { type ActionFlags, actionsOf, clicksOn } from '../query/action-flags.js';
import { pageItems } from '../query/page-items.js';
import { type ItemFlags, itemPlanOf } from '../query/plan.js';
import { matchesOf } from '../query/queries.js';

export interface FetchFlags extends PageFlags, ActionFlags, ItemFlags {
  output?: string;
  screenshot?: string;
  requests?: boolean;
  markdown?: boolean;
}

export async function fetchPage(href: string, flags: FetchFlags): Promise<number> {
  const url = typedUrl(href);
  const options = clientOptionsOf(flags);
  const actions = actionsOf(flags, { follow: [] });
  const newClient = (): BrowserClient => new BrowserClient({ ...options, ...browserOptionsOf(flags) });
  const give = resultOf(flags, () => tryRecrawl(url, actionsOf(flags, { follow: [] }), newClient));
  const picture = flags.screenshot;
  if (picture !== undefined) {
    if (!/\.(png|jpe?g)$/i.test(picture)) throw usageError('--screenshot needs a name that ends in .png or .jpg.');
    actions.push(screenshot({ path: picture, fullPage: true, type: /png$/i.test(picture) ? 'png' : 'jpeg' }));
    // A picture should show the images and fonts.
    if (flags.browser !== false) options.block ??= [];
  }

  const client = clientOf(options, options.actions ?? [], flags);
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(INTERRUPTED_STATUS));
  const context = { record: flags.requests, logger: createLogger('fetch', 'info') };
  const response = await client.fetch(url, { actions, context }).finally(() => client.close());

  // An error page is worth seeing, but must not replace a good file.
  const isShown = response.isSuccess || (response.status > 0 && !isFile(flags.output));
  const problem = isShown ? await give(response) : undefined;
  if (problem && response.isSuccess) {
    complain(problem);
    return FAILED;
  }
  for (const [flag, hasClicked] of response.isSuccess ? clicksOn(response, flags) : [])
    if (!hasClicked) complain(`${flag} matched nothing that is shown.`);
  const lacksPicture = picture !== undefined && !response.rendered;
  if (response.isSuccess && !lacksPicture) return DONE;
  complain(`${url}: ${response.isSuccess ? 'It is not a page, so no picture was taken.' : failureOf(response)}`);
  return FAILED;
}

/** Checks what the flags ask for, and gives the call that writes it, or else says why there is nothing to write. */
function resultOf(
  flags: FetchFlags,
  recrawl: () => Promise<Trial>,
): (response: HttpResponse) => Promise<string | undefined> {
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
    given({ '--requests': requests, [markdownFlag ?? '']: markdownFlag, '--product': flags.product }),
    given({ '--requests': requests, '--main-content': mainContent, '--items': flags.items }),
  ])
    if (second) throw usageError(`Choose one of ${first} and ${second}.`);
  const plan = itemPlanOf(flags);
  const { items, fields, remove } = plan;
  const explain = (response: HttpResponse, records: Record<string, unknown>[]): void =>
    void process.stderr.write(textLines(explainEmptyFields(response, { items, fields }, records)));
  if (fields || plan.product) {
    const write = isFile(output)
      ? itemWriter(output, { append: false })
      : (records: unknown[]) => print(records.map((record) => jsonLine(toJson(record))).join(''));
    return async (response) => {
      const records = pageItems(response, plan);
      if (plan.product && records.length === 0) return `${response.url} is not the page of one product.`;
      await write(records);
      explain(response, records);
      return undefined;
    };
  }
  const write = (content: string | Uint8Array): Promise<void> => printTo(output, content);
  const isMarkdown = markdownFlag !== undefined || /\.md$/i.test(output ?? '');
  return async (response) => {
    if (requests) return void (await write(textLines(await requestReport(response, recrawl))));
    if (isMarkdown && response.isDocument)
      return response.readDocument().then(async ({ markdown }) => void (await write(asText(markdown))), messageOf);
    if (mainContent) await write(asText(response.mainContent({ remove }).markdown));
    else if (isMarkdown) await write(asText(response.markdown(items, { remove })));
    else await write(htmlOf(response, items, !isFile(output) && process.stdout.isTTY));
    explain(response, []);
    return undefined;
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
