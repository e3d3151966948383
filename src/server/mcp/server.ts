import { type CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { css, type HttpResponse, learnQueries, Spider, type SpiderResponse, xpath } from '../../index.js';
import { CallError, messageOf } from '../operations/call-error.js';
import { documentOf, isPage } from '../operations/document.js';
import { mapRequest, pageUrl, parseRequest, type ScrapeOptions, scrapeOptions } from '../operations/requests.js';
import { Service, type ServiceOptions, withDeadline } from '../operations/service.js';
import { crawlReport } from './crawl-report.js';

/** Clients give up after 60 s. This leaves time to stop a crawl, and still answer within 50. */
const DEADLINE_MS = 44_000;
const PART_LENGTH = 20_000;
const KEPT_TEXTS = { maxSize: 20_000_000, sizeCalculation: (text: string) => text.length + 1, ttl: 10 * 60_000 };

const url = z.string().describe('An http:// or https:// URL');
const oneOrMore = z.union([z.string().min(1).max(1000), z.array(z.string().min(1).max(1000)).max(50)]).optional();
const example = z.union([z.string(), z.number()]);

const scrapeArguments = z.strictObject({
  url,
  format: z.enum(['markdown', 'html', 'links', 'product', 'screenshot']).default('markdown'),
  query: z
    .string()
    .min(1)
    .max(1000)
    .optional()
    .describe('A CSS selector or XPath, to get its matches in place of the main content'),
  click: oneOrMore.describe('The selector of an element to click first, or several'),
  offset: z.int().min(0).default(0).describe('To go on with a long text, the number that its last part ended with'),
});
type ScrapeArguments = z.output<typeof scrapeArguments>;

/** Serves MCP on standard input and output. */
export function startMcpServer(options: ServiceOptions, version: string): { close(): Promise<void> } {
  const service = new Service(options);
  const connection = serveStdio(() => mcpServer(service, version), {
    onerror: (error) => service.logger.warn(error.message),
  });
  return {
    async close() {
      await connection.close();
      await service.close();
    },
  };
}

function mcpServer(service: Service, version: string): McpServer {
  const server = new McpServer({ name: 'reprise', version });
  /** The parts of a text must fit together, though the page may change between the calls. */
  const texts = new LRUCache<string, string>(KEPT_TEXTS);

  function tool<Schema extends z.ZodObject>(
    name: string,
    description: string,
    inputSchema: Schema,
    run: (given: z.output<Schema>, signal: AbortSignal, hungUp: AbortSignal) => Promise<string | CallToolResult>,
  ): void {
    server.registerTool(name, { description, inputSchema: inputSchema as z.ZodObject }, async (given, { mcpReq }) => {
      try {
        const result = await withDeadline(DEADLINE_MS, mcpReq.signal, (signal) =>
          run(given as z.output<Schema>, signal, mcpReq.signal),
        );
        return typeof result === 'string' ? { content: [{ type: 'text', text: result }] } : result;
      } catch (error) {
        return { isError: true, content: [{ type: 'text', text: messageOf(error) }] };
      }
    });
  }

  tool(
    'scrape',
    'Read a web page in a real browser, or a PDF or Office file. Gives its main content as Markdown by default. A long text comes in parts, each but the last ending with the offset to ask for next.',
    scrapeArguments,
    async ({ offset, ...wish }, signal) => {
      const key = JSON.stringify(wish);
      const kept = offset > 0 ? texts.get(key) : undefined;
      const text = kept ?? (await scrape(service, wish, signal));
      if (wish.format === 'screenshot')
        return { content: [{ type: 'image', mimeType: 'image/png', data: text.replace(/^.*?,/, '') }] };
      if (text.length > PART_LENGTH) texts.set(key, text);
      return partOf(text, offset);
    },
  );

  tool(
    'map',
    "List a site's URLs, one a line, from its sitemaps and links.",
    z.strictObject({
      url,
      search: z.string().optional().describe("Words that a page's URL or title must hold"),
      limit: z.int().min(1).max(5000).default(200),
    }),
    async (given, _signal, hungUp) => {
      const request = parseRequest(mapRequest, { ...given, timeout: DEADLINE_MS });
      const { links, isFinished } = await service.map(request, hungUp);
      const lines = links.map((link) => link.url);
      return (
        [...lines, ...(isFinished ? [] : ['The time was up, and the site may have more pages.'])].join('\n') ||
        'No URL matches.'
      );
    },
  );

  tool(
    'crawl',
    'Follow the links below a URL, and tell which pages are new, changed, unchanged or gone since the same crawl was last made, with a short diff. Repeating a crawl is cheap. Use scrape to read a page.',
    z.strictObject({
      url,
      include: oneOrMore.describe('Globs such as "/docs/*": follow only such links, anywhere on the site'),
      exclude: oneOrMore.describe('Globs of links not to follow'),
      limit: z.int().min(1).max(1000).default(50).describe('The most pages'),
    }),
    ({ url, include = [], exclude = [], limit }, signal, hungUp) => {
      const wish = { url: checkedUrl(url), include: [include].flat(), exclude: [exclude].flat(), limit };
      return service.browser.inTurn(signal, () => crawlReport(service, wish, signal, hungUp));
    },
  );

  tool(
    'find_selectors',
    'Find the CSS queries that give example values on a page, for a scraper. Gives JSON: { items?, follow?, fields }.',
    z.strictObject({
      url,
      examples: z
        .record(z.string(), z.union([example, z.array(example)]))
        .describe('Field names, each with a value as the page shows it'),
    }),
    ({ url, examples }, signal) =>
      service.browser.inTurn(signal, async () => {
        const options = scrapeOptions.parse({});
        const page = await load(service, url, options, signal);
        const loadPages = (startUrls: string[]): Promise<HttpResponse[]> =>
          new ResponseSpider({ ...service.browser.spiderOptions(options), startUrls }).read(signal);
        return JSON.stringify(await learnQueries(page, examples, { loadPages }));
      }),
  );

  return server;
}

/** Loads pages that the caller did not name, so robots.txt has its say. */
class ResponseSpider extends Spider {
  readonly #responses = new Map<string, HttpResponse>();

  override parse(response: SpiderResponse): void {
    this.#responses.set(response.request.url, response);
  }

  async read(signal: AbortSignal): Promise<HttpResponse[]> {
    await this.crawl({ signal });
    return this.startUrls.flatMap((url) => this.#responses.get(url) ?? []);
  }
}

function checkedUrl(url: string): string {
  return parseRequest(z.object({ url: pageUrl }), { url }).url;
}

async function load(service: Service, url: string, options: ScrapeOptions, signal: AbortSignal): Promise<HttpResponse> {
  const page = await service.browser.load(checkedUrl(url), options, signal);
  if (page.isSuccess) return page;
  throw new CallError('SCRAPE_FAILED', `The site answered ${`${page.status} ${page.statusText}`.trim()}.`);
}

function scrape(service: Service, wish: Omit<ScrapeArguments, 'offset'>, signal: AbortSignal): Promise<string> {
  const { url, format, query, click = [] } = wish;
  const actions = [click].flat().map((selector) => ({ type: 'click', selector }));
  const options = parseRequest(scrapeOptions, { formats: [format], actions });
  return service.browser.inTurn(signal, async () => {
    const page = await load(service, url, options, signal);
    if (query !== undefined && format !== 'product' && format !== 'screenshot') return matchesOf(page, query, format);
    const { warning, ...document } = await documentOf(page, page.url, options);
    const value = document[format];
    if (value === undefined) throw new CallError('SCRAPE_FAILED', warning ?? `The page has no ${format}.`);
    if (format === 'screenshot') return String(value);
    const text = typeof value === 'string' ? value : Array.isArray(value) ? value.join('\n') : JSON.stringify(value);
    return warning ? `Warning: ${warning}\n\n${text}` : text;
  });
}

function matchesOf(page: HttpResponse, source: string, format: 'markdown' | 'html' | 'links'): string {
  if (!isPage(page)) throw new CallError('BAD_REQUEST', '"query" needs a web page, and this is a file.');
  const isXpath = /^(\(|\.{0,2}\/|[a-z-]+\()/.test(source);
  const matches = isXpath ? page.xpath(source) : page.css(source);
  if (matches.length === 0) throw new CallError('SCRAPE_FAILED', `Nothing on the page matches "${source}".`);
  if (format === 'links') return [...new Set([...matches.links(), ...matches.css('a[href]').links()])].join('\n');
  const query = isXpath ? xpath(source) : css(source);
  return format === 'html' ? page.cleanHtml(query) : page.markdown(query);
}

/** A part ends with a line where it can, and never in the middle of a character. */
function partOf(text: string, offset: number): string {
  if (offset > 0 && offset >= text.length)
    throw new CallError('BAD_REQUEST', `"offset" is past the end of the text, which has ${text.length} characters.`);
  if (text.length - offset <= PART_LENGTH) return text.slice(offset);
  const most = text.slice(offset, offset + PART_LENGTH).replace(/[\ud800-\udbff]$/, '');
  const lineEnd = most.lastIndexOf('\n') + 1;
  const part = lineEnd > PART_LENGTH * 0.8 ? most.slice(0, lineEnd) : most;
  return `${part}\n\noffset: ${offset + part.length}`;
}
