import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import { locate } from '../../fixtures/servers/programs.js';
import { foldedText } from '../../src/extract/dom/text.js';
import type { TreeNode } from '../../src/extract/dom/tree.js';
import { spread } from '../../src/extract/learn/kinds.js';
import { selectCss } from '../../src/extract/query/css.js';
import { HttpClient, HttpResponse } from '../../src/index.js';
import { devPage } from '../content/wcxb.js';
import { requireDebianPackage } from '../harness/debian.js';
import { RealSite } from '../sites/index.js';

export type Row = Record<string, string | string[] | undefined>;

/** A page, with what is right on it. */
export interface Page {
  response: HttpResponse;
  rows: Row[];
  /** For each row, the elements that hold its values. */
  elements: Map<string, TreeNode | undefined>[];
  /** Where people labelled the page: all the values that they allow for each field. */
  labels?: Record<string, string[]>;
}

/** The pages that are scored, and a way to the site's others. */
export interface Site extends Pick<Layout, 'items' | 'next'> {
  fields: string[];
  pages: Page[];
  loadPages(urls: string[]): Promise<HttpResponse[]>;
  close?(): Promise<void>;
}

interface Source {
  pages: HttpResponse[];
  load(url: string): Promise<HttpResponse | undefined>;
  close?(): Promise<void>;
}

/** Gives up to `size` pages, or nothing if they are WCXB's and `data` has no copy of it. */
export type Opener = (size: number, data: string | undefined) => Promise<Source | undefined>;

/** Pages of one kind, with queries that say what is right. A pattern takes its first group from the element's text. */
export interface Layout {
  open: Opener;
  items?: string;
  fields: Record<string, string | [query: string, pattern: RegExp]>;
  /** Matches the URL of a list's next page. */
  next?: RegExp;
}

/** Larger pages cost time and add no layout. */
const LARGEST_PAGE = { ofManual: 200_000, ofSite: 600_000 };

export const pageOf = (url: string, body: string | Buffer): HttpResponse =>
  new HttpResponse({ url, status: 200, headers: { 'content-type': 'text/html' }, body });

export async function openLayout(layout: Layout, size: number, data: string | undefined): Promise<Site | undefined> {
  const source = await layout.open(size, data);
  if (!source) return undefined;
  const pages = source.pages.map((response) => withRows(layout, response));
  return {
    ...source,
    ...layout,
    fields: Object.keys(layout.fields),
    pages: pages.filter(({ rows }) => rows.some((row) => Object.values(row).some(Boolean))),
    loadPages: async (urls) => (await Promise.all(urls.map(source.load))).filter((page) => page !== undefined),
  };
}

function withRows({ items, fields }: Layout, response: HttpResponse): Page {
  const { root } = response.content.tree;
  const elements = (items ? selectCss(items, root).map(({ node }) => node) : [root]).map((record) => {
    return new Map(
      Object.entries(fields).map(([name, query]) => [name, selectCss([query].flat()[0] as string, record)[0]?.node]),
    );
  });
  const rows = elements.map((row) => {
    const entries = [...row].map(([name, element]) => {
      const [definition, text] = [fields[name], element && foldedText(element)];
      return [name, (typeof definition === 'string' ? text : definition[1].exec(text ?? '')?.[1]) || undefined];
    });
    return Object.fromEntries(entries);
  });
  return { response, rows, elements };
}

/** Some of the HTML files in a folder, as if it were served at `base`. */
function folder(root: string, files: RegExp, size: number, base: string, largest: number): Source {
  const paths = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((path) => files.test(path));
  const read = (url: string): HttpResponse | undefined => {
    const path = join(root, unescapeUrl(new URL(url).pathname.slice(new URL(base).pathname.length)));
    const isPage = (one: string): boolean => /\.html?$/.test(one) && existsSync(one) && statSync(one).isFile();
    const file = [path, join(path, 'index.html'), `${path}.html`].find(isPage);
    return file && url.startsWith(base) ? pageOf(url, readFileSync(file)) : undefined;
  };
  const pages = spread(paths.sort(), size).flatMap((path) => read(base + path) ?? []);
  return { pages: pages.filter(({ text }) => text.length <= largest), load: async (url) => read(url) };
}

export function manual(name: Parameters<typeof requireDebianPackage>[0] | 'postgresql-doc-15', files: RegExp): Opener {
  return async (size) => {
    const root = name === 'postgresql-doc-15' ? locate(name) : dirname(requireDebianPackage(name));
    return folder(root, files, size, 'http://manual.example/', LARGEST_PAGE.ofManual);
  };
}

/**
 * A site whose built pages are in a repository on GitHub. `source` is `owner/name`, and then any folder that is the
 * site's root. `base` is the URL of that root, if the site's links need it.
 */
export function published(source: string, files: RegExp, base = 'http://site.example/'): Opener {
  return async (size, data) => {
    const root = data && join(data, 'sites', source);
    if (!root || !existsSync(root)) return undefined;
    return folder(root, files, size, base, LARGEST_PAGE.ofSite);
  };
}

/** One of the benchmark's real sites, served on loopback. */
export function served(name: string): Opener {
  return async (size) => {
    const site = await RealSite.start(name, size);
    const client = new HttpClient();
    const pages: HttpResponse[] = [];
    for (const { url } of spread(site.expectedItems(), size)) pages.push(await client.fetch(url));
    return { pages, load: (url) => client.fetch(url), close: () => client.close().then(() => site.close()) };
  };
}

/** Pages of a public site, as WCXB saved them. The site's other pages cannot be loaded. */
export function saved(...ids: string[]): Opener {
  return async (size, data) => {
    const wcxb = data && join(data, 'web-content-extraction-benchmark');
    if (!wcxb || !existsSync(wcxb)) return undefined;
    const pages = ids.slice(0, size).map((id) => {
      const { url, html } = devPage(wcxb, id);
      return pageOf(url, html);
    });
    return { pages, load: async (url) => pages.find((page) => page.url === url) };
  };
}
