import { nameOfFile } from '../../util/file-name.js';
import { lazy } from '../../util/lazy.js';
import { parseDocument } from '../dom/parse.js';
import { cleanHtmlOf } from '../formats/clean-html.js';
import { plainTextOf } from '../formats/plain-text.js';
import { readableCopy } from '../formats/readable-copy.js';
import type { MainContent } from '../main-content/main-content.js';
import { convert } from './conversion.js';
import { blockTokens, markdownReader, plainWords } from './markdown-reader.js';
import { joinPages } from './pdf-pages.js';

export const DOCUMENT_ENDING = /\.(?:pdf|docx?|pptx?|xlsx?|od[tsp]|rtf|epub)$/i;
const DOCUMENT_TYPE = /^application\/(?:(?:x-)?pdf|msword|rtf|epub|vnd\.(?:openxml|oasis\.opendoc|ms-power))/i;
const ZIP = 'PK\x03\x04';
/** The container of older Office files, and of newer ones that have a password. */
const COMPOUND_FILE = '\xD0\xCF\x11\xE0';

/** A response's body, with what it was served as. */
export interface ServedFile {
  url: string;
  body: Buffer;
  headers: Readonly<Record<string, string | undefined>>;
}

function isPdf(body: Buffer): boolean {
  // Readers forgive stray output before the header, but a page that mentions it is no PDF.
  const at = body.toString('latin1', 0, 1024).search(/%PDF-\d/);
  return at === 0 || (at > 0 && body.subarray(-1024).includes('%%EOF'));
}

/** Servers often give a document a wrong type or none, so its bytes have the first word. */
export function isDocument({ url, body, headers }: ServedFile): boolean {
  const start = body.toString('latin1', 0, 64);
  const isPackage =
    start.startsWith(ZIP) && (start.includes('mimetypeapplication/') || body.includes('[Content_Types].xml'));
  if (isPackage || isPdf(body) || start.startsWith(COMPOUND_FILE) || start.startsWith('{\\rtf')) return true;
  const type = headers['content-type'] ?? '';
  const isText = /^text\/|html|xml$|json/i.test(type.replace(/;.*/, ''));
  return DOCUMENT_TYPE.test(type) || (!isText && DOCUMENT_ENDING.test(nameOfFile(url, headers['content-disposition'])));
}

/** Gives Markdown the other forms that a page's main content has. A long text's are slow to make, and seldom read. */
export function contentOfMarkdown(markdown: string, { url, headers }: Omit<ServedFile, 'body'>): MainContent {
  const tokens = blockTokens(markdown);
  const heading = tokens.find((_, index) => tokens[index - 1]?.type === 'heading_open');
  const copy = lazy(() => {
    const tree = parseDocument({ text: markdownReader().render(markdown), url, contentType: 'text/html' });
    return readableCopy([{ node: tree.root }]);
  });
  const text = lazy(() => plainTextOf(copy()));
  const html = lazy(() => cleanHtmlOf(copy()));
  return {
    title: plainWords(heading?.content ?? '') || nameOfFile(url, headers['content-disposition']),
    markdown,
    get text(): string {
      return text();
    },
    get html(): string {
      return html();
    },
  };
}

export async function readDocument(file: ServedFile): Promise<MainContent> {
  const hasPages = isPdf(file.body);
  const pages = await convert(file.url, file.body, hasPages);
  return contentOfMarkdown((hasPages ? joinPages(pages) : pages.join('')).trim(), file);
}
