const MAX_DEPTH = 32;
/** The parser recovers from a slip, but after this many it is reading noise. */
const MAX_XML_ERRORS = 100;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
const ROBOTS_LINE = /^(user-agent|allow|disallow|crawl-delay|host)\s*:/i;

export interface SitemapEntry {
  kind: 'page' | 'sitemap';
  url: string;
}

/** Takes a sitemap's text piece by piece. Either method throws when there is no use in going on. */
export interface SitemapFormat {
  write(text: string): void;
  /** Gives what was wrong with the text, if anything. `isCutOff` says that its end is known to be missing. */
  end(isCutOff: boolean): string | undefined;
}

/** A `<urlset>` or a `<sitemapindex>`. */
export async function xmlFormat(found: (entry: SitemapEntry) => void): Promise<SitemapFormat> {
  const { SaxesParser } = await import('saxes');
  const parser = new SaxesParser();
  const path: string[] = [];
  let prefix = '';
  let location = '';
  let problem: string | undefined;
  let errors = 0;
  // By prefix and parent, since an extension's <image:loc> is no page.
  const kindHere = (): SitemapEntry['kind'] | undefined => {
    if (path.at(-1) !== `${prefix}loc`) return undefined;
    const parent = path.at(-2);
    return parent === `${prefix}url` ? 'page' : parent === `${prefix}sitemap` ? 'sitemap' : undefined;
  };

  parser.on('opentag', ({ name }) => {
    if (path.length === 0) {
      const root = /^(.+:)?(?:urlset|sitemapindex)$/.exec(name);
      if (!root) throw new Error(`it starts with <${name.slice(0, 40)}>, not <urlset> or <sitemapindex>`);
      prefix = root[1] ?? '';
    }
    if (path.push(name) > MAX_DEPTH) throw new Error(`it is nested more than ${MAX_DEPTH} deep`);
    location = '';
  });
  parser.on('text', (text) => {
    if (kindHere()) location += decodeEntities(text);
  });
  parser.on('cdata', (text) => {
    if (kindHere()) location += text.replaceAll('&amp;', '&');
  });
  parser.on('closetag', () => {
    const kind = kindHere();
    if (kind) found({ kind, url: location.trim() });
    path.pop();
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
