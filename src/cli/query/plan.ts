import { usageError } from '../../core/errors.js';
import type { HttpResponse } from '../../core/response.js';
import type { Query } from '../../extract/index.js';
import { isFolder } from '../output/formats.js';
import { type ActionFlags, gathers } from './action-flags.js';
import { type Fields, fieldsOf, typedQuery } from './queries.js';
import type { UrlListFlags } from './url-list-flags.js';

/** The flags of `crawl` and `fetch` that say what a page gives. */
export interface ItemFlags {
  items?: string;
  field?: string[];
  product?: boolean;
  variants?: boolean;
  mainContent?: boolean;
  remove?: string[];
  chunks?: boolean;
}

export interface PlanFlags extends ActionFlags, UrlListFlags {
  follow?: string[];
  depth?: string;
  documents?: boolean;
}

/** What a page gives: products, fields, or else Markdown. */
export interface ItemPlan {
  items?: Query;
  fields?: Fields;
  product?: boolean;
  variants?: boolean;
  mainContent?: boolean;
  remove?: readonly Query[];
  chunks?: boolean;
  actions?: ActionFlags;
}

/** What the flags of `reprise crawl` ask for. */
export interface Plan extends ItemPlan {
  follow: readonly Query[] | 'every link';
  documents?: boolean;
}

export function itemPlanOf({ items, field, product, variants, mainContent, remove }: ItemFlags): ItemPlan {
  if (variants && !product) throw usageError('--variants needs --product.');
  if (mainContent && (product ?? field ?? items))
    throw usageError('--main-content finds the content itself. Leave out --items, --field and --product.');
  if (product && items !== undefined) throw usageError('--product finds the product itself. Leave out --items.');
  if (remove && (product ?? field))
    throw usageError('--remove shapes Markdown, which --product and --field do not give.');
  return {
    items: items === undefined ? undefined : typedQuery('--items', items),
    fields: field && fieldsOf(field),
    product,
    variants,
    mainContent: mainContent || undefined,
    remove: remove?.map((query) => typedQuery('--remove', query)),
  };
}

/** URLs alone ask for a whole site. A list or a query asks for certain pages, so only --follow or --depth leads further. */
export function planOf(flags: PlanFlags): Plan {
  const { follow, items, field, urls, product, documents, chunks, depth, click, wait, scroll, paginate } = flags;
  const hasFolder = [flags.output].flat().some(isFolder);
  if (hasFolder && (product ?? field))
    throw usageError('-o DIR/ holds Markdown, which --product and --field do not give. Name a .jsonl or .csv file.');
  if (hasFolder && chunks) throw usageError('-o DIR/ holds whole pages, not --chunks. Name a .jsonl or .csv file.');
  if ((documents ?? chunks) && (product ?? field))
    throw usageError(`${chunks ? '--chunks' : '--documents'} gives Markdown, which --product and --field do not.`);
  const plan = itemPlanOf(flags);
  const twice = flags.keep?.find((column) => plan.fields?.names.includes(column));
  if (twice) throw usageError(`"${twice}" is both a --keep and a --field. Give the field another name.`);
  const namesPages = [items, product ? undefined : field, urls].some((flag) => flag !== undefined);
  const isWholeSite = !follow && (depth !== undefined || !namesPages);
  return {
    ...plan,
    follow: isWholeSite ? 'every link' : (follow ?? []).map((query) => typedQuery('--follow', query)),
    ...((click || gathers(flags)) && { actions: { click, wait, scroll, paginate } }),
    mainContent: (flags.mainContent ?? ((hasFolder || chunks) && !items)) || undefined,
    documents,
    chunks,
  };
}

export function followsLinks({ follow }: Plan): boolean {
  return follow.length > 0;
}

const SITEMAP_NAME =
  /sitemap[^/]*\.(?:xml|txt)(?:\.gz)?$|\/sitemaps?\/[^/]*\.xml(?:\.gz)?$|\.xml\.gz$|^\/robots\.txt$/i;
const SITEMAP_ELEMENT = /(?<![\w.#=-])(?:loc|lastmod|url|urlset|sitemap)(?![\w=-])/;
const SITEMAP_ROOT = /^\s*(?:<[?!][^>]*>\s*)*<(?:\w+:)?(?:urlset|sitemapindex)[\s>]/;
const FEED_ROOT = /^\s*(?:<[?!][^>]*>\s*)*<(?:rss|feed|rdf:RDF)[\s>]/;

function queriesOf({ follow, items, fields }: Plan): string[] {
  const ofFields = Object.values(fields?.model.fields ?? {}).map(({ query }) => query);
  return [...(follow === 'every link' ? [] : follow), ...(items ? [items] : []), ...ofFields].map(
    ({ source }) => source,
  );
}

/** A sitemap leads to the pages that it lists, unless the queries are meant for its own elements. */
function wantsListedPages(plan: Plan): boolean {
  return !queriesOf(plan).some((query) => SITEMAP_ELEMENT.test(query));
}

export function isSitemapUrl(url: string, plan: Plan): boolean {
  return SITEMAP_NAME.test(new URL(url).pathname) && wantsListedPages(plan);
}

/** For a sitemap or a feed whose URL does not say that it is one. */
export function isSitemapResponse(response: HttpResponse, plan: Plan): boolean {
  const start = response.text.slice(0, 2048);
  return SITEMAP_ROOT.test(start) ? wantsListedPages(plan) : FEED_ROOT.test(start) && queriesOf(plan).length === 0;
}
