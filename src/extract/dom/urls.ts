import { lazyPackage } from '../../util/lazy.js';

const iconv = lazyPackage<typeof import('iconv-lite')>('iconv-lite');

const QUERY = /^([^?#]*\?)([^#]*)/;
const BEYOND_ASCII = /[^\0-\x7f]/gu;
const PAGE_NUMBER =
  /((?<=[?&])(?![\w-]*(?:per[_-]?page|size))(?:p|pg|[\w-]*page\w*|seite|pagina|(?:limit)?start|offset|skip)=|(?<!\/)\/(?:page|seite|pagina)[/-]?)(\d+)/i;

export function resolveUrl(written: string | undefined, baseUrl: string, encoding?: string): string | undefined {
  if (written === undefined) return undefined;
  return (URL.parse(withEncodedQuery(written, encoding), baseUrl) ?? URL.parse(written))?.href;
}

/** A link whose query is escaped in its page's encoding, as the URL standard says. Its path and fragment stay UTF-8. */
function withEncodedQuery(written: string, encoding: string | undefined): string {
  if (!encoding || /^utf-/i.test(encoding) || /^\s*(?!https?:)[a-z][a-z\d+.-]*:/i.test(written)) return written;
  return written.replace(QUERY, (_, start: string, query: string) => {
    return start + query.replace(BEYOND_ASCII, (character) => escaped(character, encoding));
  });
}

function escaped(character: string, encoding: string): string {
  if (!iconv().encodingExists(encoding)) return character;
  const bytes = iconv().encode(character, encoding);
  // Browsers read EUC-JP's three-byte codes and Big5's Hong Kong ones, but write neither.
  const isOnlyRead = bytes.length === 3 || (/^big5/i.test(encoding) && bytes.readUInt8() < 0xa1);
  // What the encoding lacks is sent as a character reference.
  if (isOnlyRead || bytes.includes('?')) return `%26%23${character.codePointAt(0)}%3B`;
  return bytes
    .toString('latin1')
    .replace(/[^!$-~]/g, (byte) => `%${Buffer.from(byte, 'latin1').toString('hex').toUpperCase()}`);
}

/** Without its fragment too. */
export function withoutQuery(url: string): string {
  return url.replace(/[?#].*/, '');
}

/** The page number or offset in a URL, and what the URLs of all that list's pages share. A first page may have no number. */
export function pageOfList(url: string): { page: number | undefined; list: string } {
  const page = PAGE_NUMBER.exec(url)?.[2];
  const list = url
    .replace(PAGE_NUMBER, '')
    .replace(/#.*|(?:index)?\.html?\b/g, '')
    .replace(/\/+(?=\?|$)|(?<=[?&])&|[?&]$/g, '');
  return { page: page === undefined ? undefined : Number(page), list };
}

export function withPageNumber(url: string, page: number): string {
  return url.replace(PAGE_NUMBER, (_, name: string) => name + page);
}
