import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { locate } from '../../fixtures/servers/programs.js';
import { spread } from '../../src/extract/learn/kinds.js';
import { HttpClient, HttpResponse } from '../../src/index.js';
import { devPage } from '../content/wcxb.js';
import { requireDebianPackage } from '../harness/debian.js';
import { RealSite } from '../sites/index.js';

/** The pages that are scored, and a way to the site's others. */
export interface Source {
  pages: HttpResponse[];
  load(url: string): Promise<HttpResponse | undefined>;
  close?(): Promise<void>;
}

/** Gives up to `size` pages, or nothing if they are WCXB's and there is no copy of it. */
export type Opener = (size: number, wcxb: string | undefined) => Promise<Source | undefined>;

/** Pages of one kind, with queries that say what is right. A pattern takes its first group from the element's text. */
export interface Layout {
  open: Opener;
  items?: string;
  fields: Record<string, string | [query: string, pattern: RegExp]>;
  /** Matches the URL of a list's next page. */
  next?: RegExp;
}

/** In a manual, larger pages cost time and add no layout. */
const LARGEST_PAGE = 200_000;

const pageOf = (url: string, body: string | Buffer): HttpResponse =>
  new HttpResponse({ url, status: 200, headers: { 'content-type': 'text/html' }, body });

export function manual(name: Parameters<typeof requireDebianPackage>[0] | 'postgresql-doc-15', files: RegExp): Opener {
  return async (size) => {
    const root = name === 'postgresql-doc-15' ? locate(name) : dirname(requireDebianPackage(name));
    const paths = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((path) => files.test(path));
    const read = (url: string): HttpResponse | undefined => {
      const file = join(root, new URL(url).pathname);
      return file.endsWith('.html') && existsSync(file) ? pageOf(url, readFileSync(file)) : undefined;
    };
    const pages = spread(paths.sort(), size).flatMap((path) => read(`http://manual.example/${path}`) ?? []);
    return { pages: pages.filter(({ text }) => text.length <= LARGEST_PAGE), load: async (url) => read(url) };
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
  return async (size, wcxb) => {
    if (wcxb === undefined) return undefined;
    const pages = ids.slice(0, size).map((id) => {
      const { url, html } = devPage(wcxb, id);
      return pageOf(url, html);
    });
    return { pages, load: async (url) => pages.find((page) => page.url === url) };
  };
}
