const MAX_DEPTH = 32;
/** The parser recovers from a slip, but after this many it is reading noise. */
const MAX_XML_ERRORS = 100;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
const ROBOTS_LINE = /^(user-agent|allow|disallow|crawl-delay|host)\s*:/i;

export interface SitemapEntry {
  kind: 'page' | 'sitemap';
  url: string;
  /** What a relative `url` is resolved against, if not the sitemap's own URL. */
  base?: string;
}

/** Takes a sitemap's text piece by piece. Either method throws when there is no use in going on. */
export interface SitemapFormat {
  write(text: string): void;
  /** Gives what was wrong with the text, if anything. `isCutOff` says that its end is known to be missing. */
  end(isCutOff: boolean): string | undefined;
}

const SITEMAP_PLACES = { 'url loc': 'page', 'sitemap loc': 'sitemap' } as const;
/** Where each kind of document keeps its URLs, by its root: an element and its parent. */
const PLACES: Record<string, Record<string, SitemapEntry['kind']>> = {
  urlset: SITEMAP_PLACES,
  sitemapindex: SITEMAP_PLACES,
  rss: { 'item link': 'page' },
  RDF: { 'item link': 'page' },
  feed: { 'entry link': 'page' },
};

/** A `<urlset>`, a `<sitemapindex>`, or an RSS or Atom feed. */
export async function xmlFormat(found: (entry: SitemapEntry) => void, url: string): Promise<SitemapFormat> {
  const { SaxesParser } = await import('saxes');
  const parser = new SaxesParser();
  /** The open elements. Their names are less the root's prefix, so that an extension's <image:loc> is no page. */
  const path: { name: string; base: string; attributes: Record<string, string> }[] = [];
  let places: Record<string, SitemapEntry['kind']> = {};
  let prefix = '';
  let content = '';
  let itemHasLink = false;
  let permalink: string | undefined;
  let problem: string | undefined;
  let errors = 0;

  parser.on('opentag', ({ name, attributes }) => {
    if (path.length === 0) {
      const [, own = '', root = ''] = /^(.+:)?(.*)$/.exec(name) ?? [];
      if (!Object.hasOwn(PLACES, root)) {
        throw new Error(`it starts with <${name.slice(0, 40)}>, not <urlset>, <sitemapindex>, <rss> or <feed>`);
      }
      places = PLACES[root] ?? {};
      prefix = root === 'RDF' ? '' : own;
    }
    const outer = path.at(-1)?.base ?? url;
    const base = attributes['xml:base'] ? (URL.parse(attributes['xml:base'], outer)?.href ?? outer) : outer;
    const depth = path.push({ name: name.startsWith(prefix) ? name.slice(prefix.length) : '', base, attributes });
    if (depth > MAX_DEPTH) throw new Error(`it is nested more than ${MAX_DEPTH} deep`);
    content = '';
  });
  parser.on('text', (text) => {
    content += decodeEntities(text);
  });
  parser.on('cdata', (text) => {
    content += text.replaceAll('&amp;', '&');
  });
  parser.on('closetag', () => {
    const { name, base, attributes } = path.pop() as (typeof path)[number];
    const { href, rel = 'alternate', isPermaLink } = attributes;
    const place = `${path.at(-1)?.name} ${name}`;
    const kind = places[place];
    const written = (href === undefined ? content : decodeEntities(href)).trim();
    if (kind && rel === 'alternate') {
      found({ kind, url: written, base });
      itemHasLink = written !== '';
    }
    // An RSS item may give its URL as its id alone.
    if (place === 'item guid' && isPermaLink !== 'false' && URL.canParse(written)) permalink = written;
    if (name !== 'item') return;
    if (permalink && !itemHasLink) found({ kind: 'page', url: permalink });
    [permalink, itemHasLink] = [undefined, false];
  });
  parser.on('error', ({ message }) => {
    problem ??= `its XML is malformed or cut off (${message.slice(0, 120)})`;
    if (++errors > MAX_XML_ERRORS) throw new Error(problem);
  });
  return {
    // Many sitemaps leave & bare in a query, where the parser would swallow all up to the next semicolon.
    write: (text) => parser.write(text.replaceAll('&', '&amp;')),
    end(): string | undefined {
      parser.close();
      return problem;
    },
  };
}

function decodeEntities(text: string): string {
  return text.replace(/&(amp|lt|gt|quot|apos|#\d{1,6}|#x[\da-fA-F]{1,5});/g, (_entity, name: string) => {
    return ENTITIES[name] ?? String.fromCodePoint(Number(name.replace('#', '0')));
  });
}

/** One URL a line, or a robots.txt with its `Sitemap:` lines. */
export function textFormat(found: (entry: SitemapEntry) => void, isRobotsUrl: boolean): SitemapFormat {
  let isRobots = isRobotsUrl;
  let unfinished = '';
  let entries = 0;
  const read = (line: string): void => {
    const sitemap = /^sitemap\s*:\s*([^\s#]+)/i.exec(line)?.[1];
    isRobots ||= ROBOTS_LINE.test(line);
    if (!sitemap && (isRobots || !/^https?:\/\//i.test(line))) return;
    entries++;
    found(sitemap ? { kind: 'sitemap', url: sitemap } : { kind: 'page', url: line });
  };
  return {
    write(text: string): void {
      const lines = text.split(/[\r\n]/);
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() as string;
      for (const line of lines) read(line.trim());
    },
    end(isCutOff: boolean): string | undefined {
      if (!isCutOff) read(unfinished.trim());
      if (entries > 0) return undefined;
      return isRobots ? 'it is a robots.txt with no "Sitemap:" line' : 'it is neither XML nor a list of URLs';
    },
  };
}
