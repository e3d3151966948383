import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { FetchError } from '../../core/errors.js';
import { decodeText } from '../../extract/index.js';

/** RFC 9309's least. Lines past it are not read. */
export const MAX_ROBOTS_PARSED = 500 * 1024;
/** Matching can cost a step for each character of the wildcard rules times each of the URL. */
const MAX_MATCHING_STEPS = 2e8;
/** The parser is shown one made-up origin and one agent, so that it need compare neither. */
const ORIGIN = 'http://host';
/** Put before each rule and path. Inside a query the parser leaves a path as it is, a closing "?" included. */
const VERBATIM = '/?';

interface Parser {
  isAllowed(url: string): boolean | undefined;
  getCrawlDelay(): number | undefined;
}

/** What one robots.txt says to one crawler. */
export class RobotsFile {
  readonly sitemaps: string[] = [];
  /** In milliseconds; 0 when there is none. */
  readonly crawlDelay: number = 0;
  /** The bytes of text that it keeps in memory. */
  readonly size: number;
  readonly #parser: Parser | undefined;
  readonly #wildcardSize: number = 0;

  constructor(body: Uint8Array, agent: string) {
    const lines = linesOf(body);
    this.size = Math.min(body.length, MAX_ROBOTS_PARSED);
    for (const [field, value] of lines) if (field === 'sitemap' && value) this.sitemaps.push(value);
    const rules = groupOf(lines, productToken(agent)) ?? groupOf(lines, '*') ?? [];
    if (rules.length === 0) return;
    for (const rule of rules) if (rule.includes('*')) this.#wildcardSize += rule.length;
    const parse: (url: string, text: string) => Parser = createRequire(import.meta.url)('robots-parser');
    this.#parser = parse(`${ORIGIN}/robots.txt`, `user-agent:*\n${rules.join('\n')}`);
    this.crawlDelay = Math.max(0, Math.ceil((this.#parser.getCrawlDelay() ?? 0) * 1000));
  }

  /** Throws a FetchError when finding out would stall the crawl. */
  allows(url: string): boolean {
    if (!this.#parser) return true;
    const { pathname, search, href } = new URL(url);
    if (pathname === '/robots.txt') return true;
    const query = search || (/^[^#]*\?/.test(href) ? '?' : '');
    const path = oneSpelling(pathname + query).replace(/[*$]/g, percentEncode);
    if (this.#wildcardSize * path.length > MAX_MATCHING_STEPS) {
      throw new FetchError('too-large', "The host's robots.txt has too many wildcard rules for so long a URL.");
    }
    return this.#parser.isAllowed(ORIGIN + VERBATIM + path) !== false;
  }
}

type Line = [field: string, value: string];

/** RFC 9309 compares bytes, so those that are not UTF-8 are escaped rather than replaced. */
function textOf(bytes: Buffer): string {
  const raw = bytes.toString('latin1');
  if (/^(\xff\xfe|\xfe\xff)/.test(raw)) return decodeText(bytes);
  if (isUtf8(bytes)) return bytes.toString();
  // What comes before the first field is a byte order mark, or a part of one.
  const escaped = (byte: string): string => `%${byte.charCodeAt(0).toString(16)}`;
  return raw.replace(/^[\x80-\xff]+/, '').replace(/[\x80-\xff]/g, escaped);
}

function linesOf(body: Uint8Array): Line[] {
  if (body.length === 0) return [];
  const lines = textOf(Buffer.from(body.subarray(0, MAX_ROBOTS_PARSED))).split(/[\r\n]/);
  // Half a rule would say something else than the whole.
  if (body.length > MAX_ROBOTS_PARSED) lines.pop();
  return lines.flatMap((line): Line[] => {
    const [, field, value = ''] = /^([\w-]+)\s*:([^#]*)/.exec(line.trim()) ?? [];
    return field ? [[field.toLowerCase(), value.trim()]] : [];
  });
}

/**
 * The rules of every group that names the agent; undefined when none does. robots-parser would keep a copy of each
 * rule for each agent, let a Sitemap line split a group, and overlook a group that has no rules.
 */
function groupOf(lines: Line[], agent: string): string[] | undefined {
  let rules: string[] | undefined;
  let isOurs = false;
  let isListingAgents = false;
  for (const [field, value] of lines) {
    if (field === 'user-agent') {
      isOurs = (isListingAgents && isOurs) || productToken(value) === agent;
      isListingAgents = true;
      if (isOurs) rules ??= [];
    } else if (field === 'allow' || field === 'disallow' || field === 'crawl-delay') {
      isListingAgents = false;
      if (isOurs && value) rules?.push(`${field}:${field === 'crawl-delay' ? value : VERBATIM + patternOf(value)}`);
    }
  }
  return rules;
}

/** "Reprise/1.0" and "reprise 1.0" both name "reprise". */
function productToken(agent: string): string {
  return (agent.trim().split(/[\s/(;]/, 1)[0] ?? '').toLowerCase();
}

function patternOf(rule: string): string {
  return oneSpelling(rule)
    .replace(/\*+/g, '*')
    .replace(/\$(?!$)/g, percentEncode);
}

/** RFC 9309 compares bytes, so `/%7Eé` is `/~%C3%A9`. Rules and URLs both pass through here. */
function oneSpelling(path: string): string {
  return path.replace(/%([0-9a-f]{2})|[^\w.~!$&()*+,;=:@/?-]/giu, (text, hex: string | undefined) => {
    if (hex === undefined) return percentEncode(text);
    const character = String.fromCharCode(Number.parseInt(hex, 16));
    return /[\w.~-]/.test(character) ? character : text.toUpperCase();
  });
}

function percentEncode(text: string): string {
  return Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&');
}
