import { typedQuery } from '../../src/cli/query/queries.js';
import { collapseSpace, foldedText } from '../../src/extract/dom/text.js';
import type { TreeNode } from '../../src/extract/dom/tree.js';
import { spread } from '../../src/extract/learn/kinds.js';
import { mend } from '../../src/extract/learn/mend.js';
import { selectCss } from '../../src/extract/query/css.js';
import { type HttpResponse, learnQueries, model, parsePrice } from '../../src/index.js';
import { MOST_ITEMS_OF_A_PAGE } from '../../src/items/item-sample.js';
import { HELD_OUT } from './held-out.js';
import { INSTALLED_SITES } from './installed-sites.js';
import { PUBLIC_SITES } from './public-sites.js';
import { redesign } from './redesign.js';
import type { Layout, Source } from './sources.js';

type Row = Record<string, string | undefined>;
type Page = { response: HttpResponse; rows: Row[] };
type Counts = Record<(typeof COLUMNS)[number], number>;

const COLUMNS = ['learnt', 'right', 'pagers', 'followed', 'broken', 'mended', 'removed', 'wrong'] as const;
const DEVELOPED_ON = { ...INSTALLED_SITES, ...PUBLIC_SITES };
const GROUPS = { 'developed-on': DEVELOPED_ON, 'held-out': HELD_OUT };
const LAYOUTS = { ...DEVELOPED_ON, ...HELD_OUT };

function elementsOf(
  { items, fields }: Layout,
  { content: { tree } }: HttpResponse,
): Map<string, TreeNode | undefined>[] {
  const records = items ? selectCss(items, tree.root).map(({ node }) => node) : [tree.root];
  return records.map((record) => {
    return new Map(
      Object.entries(fields).map(([name, query]) => [name, selectCss([query].flat()[0] as string, record)[0]?.node]),
    );
  });
}

function rightRows(layout: Layout, response: HttpResponse): Row[] {
  return elementsOf(layout, response).map((elements) => {
    const entries = [...elements].map(([name, element]) => {
      const [definition, text] = [layout.fields[name], element && foldedText(element)];
      return [name, (typeof definition === 'string' ? text : definition[1].exec(text ?? '')?.[1]) || undefined];
    });
    return Object.fromEntries(entries);
  });
}

/** Whether a query gives all of a page's values and no others, in any order. With `asStored`, a price is its amount. */
function isRightOn({ response, rows }: Page, field: string, query: string, items?: string, asStored = false): boolean {
  const row = model({ value: typedQuery(field, query) });
  const given = (items ? response.extractAll(row, items) : [response.extract(row)]).map(({ value }) => value);
  const listed = (values: (string | undefined)[]): string =>
    values
      .map((value) => collapseSpace(value ?? ''))
      .filter(Boolean)
      .map((value) => String((asStored && field === 'price' && parsePrice(value)?.amount) || value))
      .sort()
      .join('\n');
  return listed(given) === listed(rows.map((other) => other[field]));
}

function tell(name: string, ...words: unknown[]): void {
  if (name in DEVELOPED_ON) console.error(name, ...words);
}

/** Each trial takes its examples from another page. In a list, every second trial has two. */
async function scoreLearning(
  name: string,
  pages: Page[],
  source: Source,
  trials: number,
  counts: Counts,
): Promise<void> {
  const { items, fields, next } = LAYOUTS[name];
  const whole = ({ rows }: Page): Row[] => rows.filter((row) => Object.values(row).every(Boolean));
  const usable = pages.filter((page) => whole(page).length >= (items ? 3 : 1));
  for (let trial = 0; trial < trials; trial++) {
    const page = usable[Math.floor(((trial + 0.5) * usable.length) / trials)];
    const rows = whole(page);
    const chosen = [...new Set([trial, ...(trial % 2 ? [trial + 1] : [])].map((at) => rows[at % rows.length]))];
    const examples = Object.keys(fields).map((field) => [field, chosen.map((row) => row[field])]);
    const loadPages = async (urls: string[]) =>
      (await Promise.all(urls.map(source.load))).filter((other) => other !== undefined);
    const learned = await learnQueries(page.response, Object.fromEntries(examples), { loadPages }).catch(
      ({ message }) => tell(name, message),
    );
    if (next) {
      const links = learned?.follow ? page.response.content.links(typedQuery('follow', learned.follow)) : [];
      counts.pagers++;
      if (links.length > 0 && links.every((link) => next.test(link))) counts.followed++;
      else tell(name, 'learn follows', learned?.follow, 'to', links);
    }
    for (const field of Object.keys(fields)) {
      const query = learned?.fields[field];
      const right = query ? pages.filter((other) => isRightOn(other, field, query, learned?.items)).length : 0;
      counts.learnt++;
      if (right === pages.length) counts.right++;
      else
        tell(name, 'learn', trial, field, learned?.items ?? '', '|', query, `is right on ${right} of ${pages.length}`);
    }
  }
}

/** A page's items as a spider stored them. If they have changed since, so has one price in six, and a list has gained and lost one. */
function storedItems(rows: readonly Row[], page: number, hasChanged: boolean): Record<string, unknown>[] {
  const items = rows.map((row, index) => {
    const amount = row.price && parsePrice(row.price)?.amount;
    return amount ? { ...row, price: hasChanged && (page + index) % 6 === 5 ? amount + 1.07 : amount } : row;
  });
  if (!hasChanged || items.length < 6) return items;
  const lost = Object.keys(rows[0]).map((field) => [field, field === 'price' ? 7.13 : `Former ${field} ${page}`]);
  return items.with(page % items.length, Object.fromEntries(lost));
}

/**
 * `mend` sees two pages in three, and is judged on all. Every second redesign also takes one field off the pages, and in
 * half of the trials the items have changed too.
 */
function scoreMending(name: string, pages: Page[], trials: number, counts: Counts): void {
  const layout = LAYOUTS[name];
  const fields = Object.keys(layout.fields);
  const all = pages.flatMap(({ rows }) => rows);
  for (let seed = 0; seed < trials; seed++) {
    const removed = seed % 2 ? fields.at(-1) : undefined;
    const today = pages.map(({ response, rows }) => {
      const copy = response.with({ body: response.text });
      const shown = elementsOf(layout, copy).flatMap((elements, index) => {
        const other = all[(all.indexOf(rows[index]) + 7) % all.length];
        return [...elements].flatMap(([field, element]) => {
          const otherValue = other[field];
          return element && otherValue ? { field, element, otherValue, isInRecord: Boolean(layout.items) } : [];
        });
      });
      return { response: response.with({ body: redesign(copy.content.tree.root, shown, seed, removed) }), rows };
    });
    const known = spread(today, Math.ceil((2 * today.length) / 3)).map(({ response, rows }, page) => ({
      tree: response.content.tree,
      items: storedItems(rows, page, seed % 4 >= 2).slice(0, MOST_ITEMS_OF_A_PAGE),
      isPartial: rows.length >= MOST_ITEMS_OF_A_PAGE,
    }));
    for (const result of mend(known, fields)) {
      const { field } = result;
      counts[field === removed ? 'removed' : 'broken']++;
      if (!('query' in result)) {
        if (field !== removed) tell(name, 'mend', seed, field, 'gets no proposal:', result.reason);
        continue;
      }
      const right = today.filter((page) => isRightOn(page, field, result.query, result.items, true)).length;
      if (right < today.length) {
        counts.wrong++;
        tell(name, 'mend', seed, JSON.stringify(result), `is WRONG: right on ${right} of ${today.length}`);
      } else if (field !== removed) counts.mended++;
    }
  }
}

/**
 * Prints how many fields `learn` and `mend` get right on every page of each layout that was developed on, with each miss,
 * and the totals of those held out. `only` names layouts or groups.
 */
export async function scoreLearner(
  wcxb: string | undefined,
  { only = Object.keys(GROUPS), size = 60, runs = 4 },
): Promise<void> {
  const known = [...Object.keys(GROUPS), ...Object.keys(DEVELOPED_ON)];
  const unknown = only.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`Unknown layout "${unknown}". There are: ${known.join(', ')}.`);
  if (wcxb === undefined) console.error('The public sites are left out. For them, give the folder of a copy of WCXB.');
  const none = () => Object.fromEntries(COLUMNS.map((column) => [column, 0])) as Counts;
  const table: Record<string, Counts> = {};
  for (const [group, layouts] of Object.entries(GROUPS)) {
    const total = none();
    for (const [name, layout] of Object.entries(layouts)) {
      const source = (only.includes(group) || only.includes(name)) && (await layout.open(size, wcxb));
      if (!source) continue;
      const pages = source.pages
        .map((response) => ({ response, rows: rightRows(layout, response) }))
        .filter(({ rows }) => rows.some((row) => Object.values(row).some(Boolean)));
      const counts = none();
      await scoreLearning(name, pages, source, runs, counts);
      await source.close?.();
      scoreMending(name, pages, runs, counts);
      if (layouts === DEVELOPED_ON) table[`${name} (${pages.length})`] = counts;
      for (const column of COLUMNS) total[column] += counts[column];
    }
    if (total.learnt > 0) table[`All ${group}`] = total;
  }
  console.table(table);
}
