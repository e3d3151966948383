// Public pages with values that other people recorded for them:
// - product-extraction-benchmark, by Zyte (MIT): https://github.com/scrapinghub/product-extraction-benchmark
// - SWDE, by Qiang Hao, Rui Cai, Yanwei Pang and Lei Zhang: "From One Tree to a Forest", SIGIR 2011
// - the tests of recipe-scrapers, by its contributors (MIT): https://github.com/hhursev/recipe-scrapers
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { TreeNode } from '../../src/extract/dom/tree.js';
import { elementsIn, textLength, textOf } from '../../src/extract/learn/places.js';
import { type HttpResponse, parsePrice } from '../../src/index.js';
import { groupBy } from '../../src/util/maps.js';
import { type Opener, type Page, pageOf, type Site } from './sources.js';

/** Any one of a field's labels is right. A field whose name ends in `[]` has them all. */
type Labelled = { response: HttpResponse; labels: Record<string, string[]> };
type Sites = [name: string, read: () => Labelled[]][];

const SWDE_PAGES = 10;
/** Many recipe sites run the same plug-in, so more of them would cost time and add few layouts. */
const ONE_RECIPE_SITE_IN = 3;
const MOST_STAND_INS = 5;
const LONGEST_LEAD = 30;

function shops(folder: string): Sites {
  type Truth = { url: string; brand?: string[]; sku?: string[]; price?: string[] };
  const truth: Record<string, Truth> = JSON.parse(readFileSync(join(folder, 'dataset/ground-truth.json'), 'utf8'));
  const read = ([id, { url, brand = [], sku = [], price = [] }]: [string, Truth]): Labelled => ({
    response: pageOf(url, gunzipSync(readFileSync(join(folder, `dataset/html/${id}.html.gz`))).toString()),
    labels: { price, brand, sku },
  });
  return [...groupBy(Object.entries(truth), ([, { url }]) => new URL(url).hostname)]
    .filter(([, pages]) => pages.length > 1)
    .map(([host, pages]) => [host, () => pages.map(read)]);
}

/** A folder of pages for each site, such as `book-amazon`, beside `groundtruth`. */
function swde(folder: string): Sites {
  const read = (site: string, page: number): Labelled => {
    const html = readFileSync(join(folder, site, `${String(page).padStart(4, '0')}.htm`), 'utf8');
    const labels = readdirSync(join(folder, 'groundtruth'))
      .filter((file) => file.startsWith(`${site}-`))
      .map((file) => {
        const line = readFileSync(join(folder, 'groundtruth', file), 'utf8').split('\r\n')[page + 2] ?? '';
        // A label is a text node as the HTML has it, with any colon that ends the caption before it.
        const texts = line.split('\t').slice(2);
        const values = texts.map((text) => textOf(pageOf('http://label.example/', text).content.tree.root));
        return [file.slice(site.length + 1, -'.txt'.length), values.flatMap((text) => text.replace(/^: /, '') || [])];
      });
    return { response: pageOf(/href="(.*?)"/.exec(html)?.[1] ?? '', html), labels: Object.fromEntries(labels) };
  };
  return readdirSync(folder)
    .filter((site) => site.includes('-'))
    .map((site) => [site, () => Array.from({ length: SWDE_PAGES }, (_, page) => read(site, page))]);
}

function recipes(folder: string): Sites {
  const root = join(folder, 'tests/test_data');
  const filesOf = (host: string): string[] => readdirSync(join(root, host)).filter((file) => /testhtml$/.test(file));
  const read = (host: string, file: string): Labelled => {
    const recipe = JSON.parse(readFileSync(join(root, host, file.replace(/testhtml$/, 'json')), 'utf8'));
    const url = URL.parse(recipe.canonical_url)?.href ?? `https://${host}/${file}`;
    return {
      response: pageOf(url, readFileSync(join(root, host, file), 'utf8')),
      labels: { 'ingredients[]': recipe.ingredients, title: [recipe.title], author: [recipe.author ?? []].flat() },
    };
  };
  return readdirSync(root, { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() && filesOf(entry.name).length > 1 ? entry.name : []))
    .map((host) => [host, () => filesOf(host).map((file) => read(host, file))]);
}

/** The first of the smallest elements that show a label: alone if one does, or else with a few words such as a caption. */
function elementShowing(field: string, label: string, { content: { tree } }: HttpResponse): TreeNode | undefined {
  const amount = field === 'price' ? parsePrice(label)?.amount : undefined;
  const short = elementsIn(tree.named('body')[0] as TreeNode).filter(
    (element) => textLength(element) > 0 && textLength(element) <= label.length + LONGEST_LEAD,
  );
  const alone = short.filter((element) =>
    amount ? parsePrice(textOf(element))?.amount === amount : textOf(element) === label,
  );
  const found = alone.length > 0 || field.endsWith('[]') ? alone : short.filter((one) => textOf(one).includes(label));
  return found.find((element, index) => !element.contains(found[index + 1] ?? tree.root));
}

/** A label may come from a script or a tidied text. A field is scored only if each page shows the label that it has. */
function siteOf(labelled: Labelled[]): Site {
  const shown = labelled.map(({ response, labels }) => {
    const entries = Object.entries(labels).map(([field, all]) => {
      return [field, all.filter((label) => elementShowing(field, label, response))] as const;
    });
    return Object.fromEntries(entries);
  });
  const fields = Object.keys(shown[0] ?? {}).filter((field) => {
    const isShown = ({ labels }: Labelled, page: number): boolean =>
      shown[page][field].length >= Math.min(labels[field].length, field.endsWith('[]') ? Infinity : 1);
    return labelled.every(isShown) && 2 * shown.filter((page) => page[field].length > 0).length > shown.length;
  });
  const pages = labelled.map(({ response, labels }, page): Page => {
    const row = fields.map((field) => [field, field.endsWith('[]') ? labels[field] : shown[page][field][0]] as const);
    const elements = row.map(
      ([field, label]) =>
        [field, typeof label === 'string' ? elementShowing(field, label, response) : undefined] as const,
    );
    return { response, rows: [Object.fromEntries(row)], elements: [new Map(elements)], labels };
  });
  // What a saved page links to was not saved, so the site's first pages stand in for it, without their labels.
  const standIns = pages.slice(0, MOST_STAND_INS).map(({ response }) => response);
  return { fields, pages, loadPages: async () => standIns };
}

const SETS = { 'product-extraction-benchmark': shops, swde, 'recipe-scrapers': recipes };

/** The pages of one of these sites, for a layout with queries of its own. The site's other pages cannot be loaded. */
export function pagesOf(set: keyof typeof SETS, site: string): Opener {
  return async (size, data) => {
    if (!data || !existsSync(join(data, set))) return undefined;
    const read = new Map(SETS[set](join(data, set))).get(site);
    if (!read) throw new Error(`The copy of ${set} has no site "${site}".`);
    const pages = read().map(({ response }) => response);
    return { pages: pages.slice(0, size), load: async (url) => pages.find((page) => page.url === url) };
  };
}

/** The sites of those data sets of which `folder` has a copy, by data set and name. */
export function labelledSites(folder: string): [set: string, sites: [name: string, open: () => Site][]][] {
  return Object.entries(SETS)
    .filter(([set]) => existsSync(join(folder, set)))
    .map(([set, sitesIn]) => [
      set,
      sitesIn(join(folder, set))
        .filter((_, index) => sitesIn !== recipes || index % ONE_RECIPE_SITE_IN === 0)
        .sort(([first], [second]) => first.localeCompare(second))
        .map(([name, read]) => [name, () => siteOf(read())]),
    ]);
}
