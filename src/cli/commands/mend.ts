import { SetupError } from '../../core/errors.js';
import { nextLinkAmong } from '../../extract/learn/links.js';
import { mend, NOT_FOUND, type Proposal } from '../../extract/learn/mend.js';
import {
  emptiedFields,
  hasLostMostItems,
  type ItemSample,
  MOST_ITEMS_OF_A_PAGE,
  sampledNames,
} from '../../items/item-sample.js';
import { type SpiderOptions, settingShape } from '../../spider/settings.js';
import { ITEM_SAMPLE, LAST_FINDINGS } from '../../storage/spaces.js';
import { counted } from '../../util/text.js';
import { timeOf } from '../../watch/describe.js';
import { clientOf, fitClient, type PageFlags, withHeaders } from '../flags/page-flags.js';
import { parseCrawlSettings } from '../flags/setting-flags.js';
import { loadPages } from '../inspect/load-pages.js';
import { complain, DONE } from '../output/exit-status.js';
import { jsonLine, print, textLines } from '../output/standard-output.js';
import { type ActionFlags, actionsOf } from '../query/action-flags.js';
import { type SavedState, withSavedState } from '../state/saved-state.js';

interface MendFlags extends PageFlags, Pick<ActionFlags, 'click' | 'wait'> {
  json?: boolean;
  set?: string[];
}

/** As a share of a field's known values. */
const LEAST_GAIN = 0.1;

/** The settings that say how pages are asked for. None of them stores anything. */
const FETCH_SETTINGS = [
  'client',
  'middlewares',
  'headers',
  'headerOrigins',
  'concurrency',
  'concurrencyPerHost',
  'requestDelay',
  'maxRetries',
  'retryDelay',
  'obeyRobots',
  'robotsAgent',
  'autoThrottle',
  'allowedDomains',
  'allowPrivateNetwork',
] as const;

export async function mendQueries(subjects: [string, ...string[]], flags: MendFlags): Promise<number> {
  const read = async (state: SavedState) => ({
    sample: await state.store.get(ITEM_SAMPLE, 'accepted'),
    last: await state.store.get(LAST_FINDINGS, 'last'),
    state,
  });
  const { sample, last, state } = await withSavedState(subjects, flags.set, read, { readsExports: true });
  if (!sample || !last)
    throw new SetupError(`No accepted run has left items in ${state.place}, so there is nothing to look for.`);
  const fields = sampledNames(emptiedFields(sample, last), sample).filter((field) => !isPageUrl(field, sample));
  const { lostQueries = [] } = last;
  for (const query of lostQueries)
    complain(`${query} used to match, and matched nowhere in the run of ${timeOf(last.at)}.`);
  if (fields.length + lostQueries.length === 0) {
    complain(`No field had gone empty in the run of ${timeOf(last.at)}. If the site has changed since, run it first.`);
    return DONE;
  }

  const loaded = await loadPages(
    sample.pages.map(({ url }) => url),
    sample.origins,
    fetchSettings(state, { ...flags, ...(sample.isPlainHttp && { browser: false }) }),
  );
  const pages = sample.pages.flatMap(({ url, items }) => {
    const response = loaded.get(url);
    return response ? [{ tree: response.content.tree, items, isPartial: items.length >= MOST_ITEMS_OF_A_PAGE }] : [];
  });
  if (pages.length === 0)
    throw new SetupError(`None of ${counted(sample.pages.length, 'known page')} could be loaded.`);
  const areItemsLost = hasLostMostItems(sample, last);
  const next = (lostQueries.length > 0 || areItemsLost) && nextLinkAmong(pages.map(({ tree }) => tree));
  if (next) complain(`Check your query for the link to a list's next page too. This one matches it: ${next}`);
  // A query that still matches may now read another place, which shows if a new one gives more of the known values.
  const doubtful = new Map(
    Object.entries(last.unchanged ?? {}).filter(([field, share]) => !fields.includes(field) && share < 1 - LEAST_GAIN),
  );
  const results = mend(pages, [...fields, ...doubtful.keys()]).filter((result) => {
    const share = doubtful.get(result.field);
    return share === undefined || ('query' in result && agreementOf(result) > share + LEAST_GAIN);
  });
  for (const { field } of results)
    if (doubtful.has(field))
      complain(`"${field}" has not gone empty, but its query misses values that the pages still show.`);
  for (const result of results) {
    if ('query' in result) await print(flags.json ? jsonOf(result) : textLines(linesOf(result)));
    else complain(`No query is proposed for "${result.field}": ${result.reason}.`);
  }
  if (!next && lostQueries.length === 0 && last.items > 0 && areItemsLost)
    complain(
      'The run lost most of its items. If your own queries still work on these pages, check those of its links.',
    );
  if (results.every((result) => 'query' in result)) return DONE;
  if (pages.length < sample.pages.length)
    complain(`Only ${pages.length} of ${counted(sample.pages.length, 'known page')} could be loaded.`);
  else if (sample.isPlainHttp && results.some((result) => 'reason' in result && result.reason === NOT_FOUND))
    complain('The crawl has no browser, so what scripts write was not looked at.');
  return DONE;
}

function agreementOf(proposal: Proposal): number {
  const { agrees, of } = proposal.records ?? proposal;
  return agrees / of;
}

function isPageUrl(field: string, { pages }: ItemSample): boolean {
  return pages.filter(({ url, items }) => items.every((item) => item[field] === url)).length * 2 > pages.length;
}

function fetchSettings({ settings: own }: SavedState, flags: MendFlags): SpiderOptions {
  const { settings, options } = parseCrawlSettings(own ? [] : flags.set, settingShape);
  const actions = [...actionsOf(flags, { follow: [] }), ...(options.actions ?? [])];
  const all = own
    ? { ...own, client: fitClient(own.client, flags) }
    : { ...settings, client: clientOf(options, actions, flags) };
  const given = { ...all, ...withHeaders(all.headers, flags) };
  return Object.fromEntries(FETCH_SETTINGS.map((name) => [name, given[name]]));
}

function jsonOf({ records: _, ...proposal }: Proposal): string {
  return jsonLine(JSON.stringify(proposal));
}

function linesOf({ field, query, agrees, of, items, records }: Proposal): string[] {
  const share = records ? `, for ${records.agrees} of ${counted(records.of, 'item')} tried` : '';
  const scope = items ? `In each match of ${items}, it` : 'It';
  return [`${field}=${query}`, `  ${scope} gives the known value on ${agrees} of ${counted(of, 'page')}${share}.`];
}
