import { typedQuery } from '../../src/cli/query/queries.js';
import { collapseSpace } from '../../src/extract/dom/text.js';
import { spread } from '../../src/extract/learn/kinds.js';
import { mend, type Proposal } from '../../src/extract/learn/mend.js';
import { learnQueries, model, parsePrice } from '../../src/index.js';
import { MOST_ITEMS_OF_A_PAGE } from '../../src/items/item-sample.js';
import { DETAIL_SITES } from './detail-sites.js';
import { HELD_OUT_SHOPS } from './held-out-shops.js';
import { HELD_OUT_SITES } from './held-out-sites.js';
import { INSTALLED_SITES } from './installed-sites.js';
import { labelledSites } from './labelled-sites.js';
import { MANUALS_AND_RECIPES } from './manuals-and-recipes.js';
import { PUBLIC_SITES } from './public-sites.js';
import { PUBLISHED_SHOPS } from './published-shops.js';
import { PUBLISHED_SITES } from './published-sites.js';
import { redesign } from './redesign.js';
import { type Layout, openLayout, type Page, type Row, type Site } from './sources.js';

type Counts = Record<(typeof COLUMNS)[number], number>;
/** Reports a miss. */
type Tell = (...words: unknown[]) => void;

export interface Entry {
  name: string;
  set: string;
  /** Only the totals of such sites are looked at. One whose misses are studied moves to the other layouts. */
  isHeldOut: boolean;
  open(): Site | Promise<Site | undefined>;
}

const COLUMNS = [
  'sites',
  'learnt',
  'right',
  'pagers',
  'followed',
  'broken',
  'mended',
  'removed',
  'wrong',
  'wrongIfWithheld',
] as const;

/** What is amiss, unless a query gives all of a page's values and no others, in any order. With `asStored`, a price is its amount. */
function faultsOn(page: Page, field: string, query: string, items?: string, asStored = false): string[] {
  const { response, rows, labels } = page;
  const multiple = field.endsWith('[]');
  const row = model({ value: { query: typedQuery(field, query), multiple } });
  const given = (items ? response.extractAll(row, items) : [response.extract(row)]).map(({ value }) => value);
  const listed = (values: unknown[]): string[] =>
    values
      .flat()
      .map((value) => collapseSpace(String(value ?? '')))
      .filter(Boolean)
      .map((value) => String(((asStored || labels) && field === 'price' && parsePrice(value)?.amount) || value))
      .map((value) => (labels ? value.toLowerCase() : value))
      .sort();
  const allowed = [rows.map((other) => other[field]), ...(multiple ? [] : (labels?.[field] ?? []).map((one) => [one]))];
  if (allowed.some((values) => listed(given).join('\n') === listed(values).join('\n'))) return [];
  const surplus = (some: unknown[], others: unknown[]): string => {
    const left = listed(others);
    const texts = listed(some).filter((text) => !left.includes(text) || !left.splice(left.indexOf(text), 1));
    return `${texts.length} ${JSON.stringify(texts.slice(0, 2).map((text) => text.slice(0, 60)))}`;
  };
  return [`${response.url} has stray ${surplus(given, allowed[0])}, missing ${surplus(allowed[0], given)}`];
}

function failures(faults: readonly string[], pages: readonly Page[]): string {
  return `is WRONG on ${faults.length} of ${pages.length}: ${faults[0]}`;
}

/** Each trial takes its examples from another page. In a list, or for a field with many values, every second trial has two. */
async function scoreLearning(site: Site, runs: number, counts: Counts, tell: Tell): Promise<void> {
  const { items, fields, next, pages, loadPages } = site;
  const whole = ({ rows }: Page): Row[] => rows.filter((row) => Object.values(row).every(Boolean));
  const usable = pages.filter((page) => whole(page).length >= (items ? 3 : 1));
  const trials = pages[0]?.labels ? Math.min(runs, usable.length) : runs;
  for (let trial = 0; trial < trials; trial++) {
    const page = usable[Math.floor(((trial + 0.5) * usable.length) / trials)];
    const choose = <T>(all: T[]): T[] => [
      ...new Set([trial, ...(trial % 2 ? [trial + 1] : [])].map((at) => all[at % all.length])),
    ];
    const examples = fields.map((field) => [field, choose(whole(page)).flatMap((row) => choose([row[field]].flat()))]);
    const learned = await learnQueries(page.response, Object.fromEntries(examples), { loadPages }).catch(
      ({ message }) => tell(message),
    );
    if (next) {
      const links = learned?.follow ? page.response.content.links(typedQuery('follow', learned.follow)) : [];
      counts.pagers++;
      if (links.length > 0 && links.every((link) => next.test(link))) counts.followed++;
      else tell('learn follows', learned?.follow, 'to', links);
    }
    for (const field of fields) {
      const query = learned?.fields[field];
      const faults = pages.flatMap((other) =>
        query ? faultsOn(other, field, query, learned?.items) : other.response.url,
      );
      counts.learnt++;
      if (faults.length === 0) counts.right++;
      else tell('learn', trial, field, learned?.items ?? '', '|', query, failures(faults, pages));
    }
  }
}

/** A page's items as a spider stored them. If they have changed since, so has one price in six, and a list has gained and lost one. */
function storedItems(rows: readonly Row[], page: number, hasChanged: boolean): Record<string, unknown>[] {
  const items = rows.map((row, index) => {
    const amount = row.price && parsePrice(String(row.price))?.amount;
    return amount ? { ...row, price: hasChanged && (page + index) % 6 === 5 ? amount + 1.07 : amount } : row;
  });
  if (!hasChanged || items.length < 6) return items;
  const lost = Object.keys(rows[0]).map((field) => [field, field === 'price' ? 7.13 : `Former ${field} ${page}`]);
  return items.with(page % items.length, Object.fromEntries(lost));
}

/**
 * Every second redesign also takes one field off the pages, and in half of the trials the items have changed too. `mend`
 * sees all pages, as the command does. For `wrongIfWithheld` it sees two in three, and is still judged on all.
 */
function scoreMending({ items, fields, pages }: Site, trials: number, counts: Counts, tell: Tell): void {
  const all = pages.flatMap(({ rows }) => rows);
  for (let seed = 0; seed < trials; seed++) {
    const removed = seed % 2 ? fields.findLast((field) => !field.endsWith('[]')) : undefined;
    const today = pages.map((page) => {
      const { response, rows, elements } = page;
      const { root, nodes } = response.with({ body: response.text }).content.tree;
      const shown = elements.flatMap((row, index) => {
        const other = all[(all.indexOf(rows[index]) + 7) % all.length];
        return [...row].flatMap(([field, element]) => {
          if (!element) return [];
          return {
            field,
            element: nodes[element.order],
            otherValue: String(other[field] ?? ''),
            isInRecord: Boolean(items),
          };
        });
      });
      return { ...page, response: response.with({ body: redesign(root, shown, seed, removed) }) };
    });
    const mendOn = (seen: readonly Page[]) => {
      const known = seen.map(({ response, rows }, page) => ({
        tree: response.content.tree,
        items: storedItems(rows, page, seed % 4 >= 2).slice(0, MOST_ITEMS_OF_A_PAGE),
        isPartial: rows.length >= MOST_ITEMS_OF_A_PAGE,
      }));
      return mend(known, fields);
    };
    const faultsOf = ({ field, query, items }: Proposal): string[] =>
      today.flatMap((page) => faultsOn(page, field, query, items, true));
    for (const result of mendOn(today)) {
      const { field } = result;
      counts[field === removed ? 'removed' : 'broken']++;
      if (!('query' in result)) {
        if (field !== removed) tell('mend', seed, field, 'gets no proposal:', result.reason);
        continue;
      }
      const faults = faultsOf(result);
      if (faults.length > 0) {
        counts.wrong++;
        tell('mend', seed, JSON.stringify(result), failures(faults, today));
      } else if (field !== removed) counts.mended++;
    }
    for (const result of mendOn(spread(today, Math.ceil((2 * today.length) / 3))))
      if ('query' in result && faultsOf(result).length > 0) counts.wrongIfWithheld++;
  }
}

export function entriesOf(data: string | undefined, size: number): Entry[] {
  const ofLayouts = (layouts: Record<string, Layout>, set: string, isHeldOut: boolean): Entry[] =>
    Object.entries(layouts).map(([name, layout]) => {
      return { name, set, isHeldOut, open: () => openLayout(layout, size, data) };
    });
  return [
    ...ofLayouts({ ...INSTALLED_SITES, ...PUBLIC_SITES, ...DETAIL_SITES, ...MANUALS_AND_RECIPES }, 'layouts', false),
    ...ofLayouts({ ...PUBLISHED_SHOPS, ...PUBLISHED_SITES }, 'whole-sites', false),
    ...ofLayouts({ ...HELD_OUT_SHOPS, ...HELD_OUT_SITES }, 'whole-sites', true),
    ...(data ? labelledSites(data) : []).flatMap(([set, sites]) =>
      sites.map(([name, open]) => ({ name, set, isHeldOut: false, open })),
    ),
  ];
}

const noCounts = (): Counts => Object.fromEntries(COLUMNS.map((column) => [column, 0])) as Counts;

export async function scoreEntry({ name, isHeldOut, open }: Entry, runs: number): Promise<Counts> {
  const [site, counts] = [await open(), noCounts()];
  if (!site?.fields.length) return counts;
  const tell: Tell = (...words) => {
    if (!isHeldOut) console.error(name, ...words);
  };
  await scoreLearning(site, runs, counts, tell);
  await site.close?.();
  scoreMending(site, runs, counts, tell);
  return { ...counts, sites: 1 };
}

/**
 * Prints how many fields `learn` and `mend` get right on every page, by data set, with each miss on the sites that were
 * developed on. `only` names data sets, such sites, "developed-on" or "held-out".
 */
export async function scoreLearner(
  data: string | undefined,
  { only, size = 60, runs = 4 }: { only?: string[]; size?: number; runs?: number },
): Promise<void> {
  const entries = entriesOf(data, size);
  const namesOf = ({ name, set, isHeldOut }: Entry): string[] =>
    isHeldOut ? ['held-out', set] : ['developed-on', set, name];
  const known = new Set(entries.flatMap(namesOf));
  const unknown = only?.find((name) => !known.has(name));
  if (unknown !== undefined) throw new Error(`Unknown site "${unknown}". There are: ${[...known].join(', ')}.`);
  if (data === undefined) console.error('The public sites are left out. For them, give the folder of the data sets.');
  const table: Record<string, Counts> = {};
  for (const entry of entries.filter((one) => !only || namesOf(one).some((name) => only.includes(name)))) {
    const [counts, [part]] = [await scoreEntry(entry, runs), namesOf(entry)];
    for (const row of [`${entry.set}, ${part}`, `all, ${part}`]) {
      table[row] ??= noCounts();
      for (const column of COLUMNS) table[row][column] += counts[column];
    }
  }
  console.table(Object.fromEntries(Object.entries(table).sort()));
}
