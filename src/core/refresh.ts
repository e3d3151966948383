import { DocumentLimitError } from '../extract/dom/tree.js';
import { type HttpResponse, isHtml } from './response.js';
import { withoutFragment } from './url.js';

/** A refresh this soon is a redirect, whatever the page holds: nobody has time to read it. */
const IMMEDIATE_SECONDS = 1;
/** A later one is a redirect on a page with little else. After this long it is a session's time-out. */
const LONGEST_NOTICE_SECONDS = 15;
const LONGEST_NOTICE_TEXT = 500;
/** The tag belongs in the head. No more is searched, so that other pages cost nothing. */
const SEARCHED_LENGTH = 32 * 1024;

const REFRESH = /^\s*([\d.]+)(?=[\s;,])\s*[;,]?\s*(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.*))/is;
const META_REFRESH = /http-equiv\s*=\s*["']?refresh/i;
const META_CONTENT = `//meta[translate(@http-equiv, 'REFSH', 'refsh') = 'refresh'][not(ancestor::noscript)]/@content`;
const SHOWN_TEXT = '//body//text()[not(ancestor::script or ancestor::style or ancestor::noscript)]';

export interface Refresh {
  url: string;
  /** A browser follows it without a wait worth sparing. */
  isImmediate: boolean;
}

/** Where a page's `Refresh` header or `<meta>` refresh sends its visitor, if the page is only there to do that. */
export function refreshOf(response: HttpResponse): Refresh | undefined {
  const { headers, url } = response;
  const type = headers['content-type'];
  if (!response.isSuccess || (type && !isHtml(type))) return undefined;
  const { body = '' } = response.toInit();
  const hasMeta = META_REFRESH.test(startOf(body));
  if (!hasMeta && !headers.refresh) return undefined;
  try {
    const metas = hasMeta ? response.xpath(META_CONTENT).getAll() : [];
    const targets = [
      ...(headers.refresh ? [redirectOf(headers.refresh, url, response)] : []),
      ...metas.map((content) => redirectOf(content, response.content.baseUrl, response)),
    ];
    return targets.find((target) => target && withoutFragment(target.url) !== withoutFragment(url));
  } catch (error) {
    // A document past the parser's limits is for its callback to deal with.
    if (error instanceof DocumentLimitError) return undefined;
    throw error;
  }
}

function redirectOf(content: string, base: string, response: HttpResponse): Refresh | undefined {
  const [, delay = '', ...spellings] = REFRESH.exec(content) ?? [];
  const href = spellings.find(Boolean)?.trim();
  const target = href && URL.parse(href, base);
  const seconds = Number.parseInt(`0${delay}`, 10);
  if (!target || !/^https?:$/.test(target.protocol) || seconds > LONGEST_NOTICE_SECONDS) return undefined;
  const textLength = (): number => response.xpath(SHOWN_TEXT).getAll().join('').replace(/\s+/g, ' ').length;
  const isImmediate = seconds <= IMMEDIATE_SECONDS;
  return isImmediate || textLength() <= LONGEST_NOTICE_TEXT ? { url: target.href, isImmediate } : undefined;
}

function startOf(body: string | Uint8Array): string {
  if (typeof body === 'string') return body.slice(0, SEARCHED_LENGTH);
  return Buffer.from(body.buffer, body.byteOffset, Math.min(body.length, SEARCHED_LENGTH)).toString('latin1');
}
