import { screenshot } from '../../core/actions.js';
import { messageOf, SetupError, usageError } from '../../core/errors.js';
import { failureOf, type HttpResponse } from '../../core/response.js';
import { withoutControls } from '../../core/wording.js';
import type { Query } from '../../extract/index.js';
import { toJson } from '../../items/values.js';
import { createLogger } from '../../spider/runtime/logging.js';
import { INTERRUPTED_STATUS } from '../../terminal/stop-signals.js';
import { clientOf, clientOptionsOf, type PageFlags } from '../flags/page-flags.js';
import { typedUrl } from '../flags/values.js';
import { explainEmptyFields } from '../inspect/empty-fields.js';
import { requestReport } from '../inspect/request-report.js';
import { complain } from '../output/exit-status.js';
import { itemWriter } from '../output/formats.js';
import { isFile, jsonLine, print, printTo, textLines } from '../output/standard-output.js';
import { type ActionFlags, actionsOf, clicksOn } from '../query/action-flags.js';
import { pageItems } from '../query/page-items.js';
import { type ItemFlags, type ItemPlan, itemPlanOf } from '../query/plan.js';
import { matchesOf } from '../query/queries.js';

export interface FetchFlags extends PageFlags, ActionFlags, ItemFlags {
  output?: string;
  screenshot?: string;
  requests?: boolean;
  markdown?: boolean;
}

export async function fetchPage(href: string, flags: FetchFlags): Promise<void> {
  const url = typedUrl(href);
  const options = clientOptionsOf(flags);
  checkOneResult(flags);
  const plan = itemPlanOf(flags);
  const writeItems = plan.fields || plan.product ? writerOf(flags.output) : undefined;
  const actions = actionsOf(flags, { follow: [] });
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

  const { isSuccess } = response;
  // An error page is worth seeing, but must not replace a good file.
  if (isSuccess || (response.status > 0 && !isFile(flags.output))) {
    const records = writeItems ? pageItems(response, plan) : [];
    if (isSuccess && plan.product && records.length === 0)
      throw new SetupError(`${response.url} is not the page of one product.`);
    await (writeItems ? writeItems(records) : printTo(flags.output, await textOf(url, response, flags, plan)));
    process.stderr.write(textLines(explainEmptyFields(response, plan, records)));
  }
  if (!isSuccess) throw new SetupError(`${url}: ${failureOf(response)}`);
  for (const [flag, hasClicked] of clicksOn(response, flags))
    if (!hasClicked) complain(`${flag} matched nothing that is shown.`);
  if (picture !== undefined && !response.rendered)
    throw new SetupError(`${url}: It is not a page, so no picture was taken.`);
}

function checkOneResult({ requests, markdown, mainContent, remove, field, product, items }: FetchFlags): void {
  const markdownFlag = (markdown && '--markdown') || (mainContent && '--main-content') || (remove && '--remove');
  const results = [markdownFlag, (field && '--field') || (product && '--product')];
  const parts = [mainContent && '--main-content', items !== undefined && '--items'];
  for (const rivals of [results, parts]) {
    const [first, second] = [requests && '--requests', ...rivals].filter(Boolean);
    if (second) throw usageError(`Choose one of ${first} and ${second}.`);
  }
}

function writerOf(output: string | undefined): (items: unknown[]) => Promise<void> {
  if (isFile(output)) return itemWriter(output, { append: false });
  return (items) => print(items.map((item) => jsonLine(toJson(item))).join(''));
}

async function textOf(
  url: string,
  response: HttpResponse,
  flags: FetchFlags,
  { items, remove, mainContent }: ItemPlan,
): Promise<string | Uint8Array> {
  if (flags.requests) {
    const options = clientOptionsOf(flags);
    const actions = [...(options.actions ?? []), ...actionsOf(flags, { follow: [] })];
    return textLines(await requestReport(url, response, () => clientOf(options, actions, flags)));
  }
  if (!(flags.markdown || mainContent || remove || /\.md$/i.test(flags.output ?? '')))
    return htmlOf(response, items, !isFile(flags.output) && process.stdout.isTTY);
  if (!response.isDocument)
    return asText(mainContent ? response.mainContent({ remove }).markdown : response.markdown(items, { remove }));
  const { markdown } = await response.readDocument().catch((cause) => {
    throw new SetupError(messageOf(cause), { cause });
  });
  return asText(markdown);
}

/** A file or a pipe gets the very bytes, and a terminal no control codes. */
function htmlOf(response: HttpResponse, items: Query | undefined, isTerminal: boolean): string | Uint8Array {
  if (items) return asText(matchesOf(response, items).getAll().join('\n'));
  return isTerminal ? asText(response.text) : response.body;
}

function asText(text: string): string {
  return `${withoutControls(text).trimEnd()}\n`;
}
