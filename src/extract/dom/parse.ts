import { checkRoomForTree } from './memory-limit.js';
import { parseHtml, parseHtmlFragment } from './parse-html.js';
import { parseRendered } from './parse-rendered.js';
import { parseXml } from './parse-xml.js';
import { elementsIn } from './search.js';
import { readableText } from './text.js';
import { HTML_NAMESPACE, Tree, type TreeNode } from './tree.js';
import { resolveUrl } from './urls.js';
import { elementsAt, type HiddenElements } from './visibility.js';

export interface Source {
  text: string;
  url: string;
  contentType?: string | undefined;
  /** What an HTML page was served in, which the queries of its links keep to. */
  encoding?: string | undefined;
  /** Whether the text is a browser's DOM, serialised. */
  rendered?: boolean | undefined;
  hiddenElements?: HiddenElements | undefined;
  /** A rendered page's HTML before its scripts ran. */
  servedHtml?: string | undefined;
}

const XML_PROLOG = /^\s*<\?xml\s/;
const FIRST_TAG = /<([a-z_][^\s/>]*)/i;
const FEED_ROOTS = new Set(['rss', 'feed', 'rdf:RDF', 'urlset', 'sitemapindex']);

export function isXml({ text, contentType = '', rendered }: Source): boolean {
  const type = contentType.split(';', 1)[0]?.trim().toLowerCase() ?? '';
  if (rendered || type === 'application/xhtml+xml') return false;
  if (/[/+]xml$/.test(type)) return true;
  if (!XML_PROLOG.test(text)) return false;
  const root = FIRST_TAG.exec(text)?.[1] ?? '';
  // Servers call whatever a script prints text/html, feeds included.
  return type === 'text/html' ? FEED_ROOTS.has(root) : root.toLowerCase() !== 'html';
}

export function mayHaveBase(text: string): boolean {
  return /<base[\s/]/i.test(text);
}

export function parseDocument(source: Source): Tree {
  const { url } = source;
  const text = source.text.replace(/^\uFEFF/, '');
  checkRoomForTree(text, url);
  if (isXml(source)) return new Tree(parseXml(text, url), url, true);

  const literal = source.rendered ? parseRendered(text, url) : undefined;
  const isWholePage = literal?.children().some((child) => child.nodeName === 'html');
  const tree = new Tree(literal && isWholePage ? literal : parseHtml(text, url), url, false);
  tree.encoding = source.encoding;
  tree.baseUrl = declaredBase(tree) ?? url;
  tree.undisplayed = source.hiddenElements && elementsAt(source.hiddenElements, tree);
  const { servedHtml } = source;
  if (servedHtml) tree.served = () => parseDocument({ text: servedHtml, url });
  return tree;
}

/** The element that an outer-HTML string stands for, in a document of its own. */
export function parseElement(html: string, baseUrl: string, encoding?: string): TreeNode {
  const { root } = new Tree(parseRendered(html, baseUrl) ?? parseHtmlFragment(html, baseUrl), baseUrl, false);
  root.tree.encoding = encoding;
  return elementsIn(root)[0] ?? root;
}

/** Templates escape text for HTML even where it goes into JSON. */
export function decodeEntities(text: string): string {
  return text.includes('&') ? readableText(parseHtmlFragment(text.replaceAll('<', '&lt;'), '')) : text;
}

function declaredBase(tree: Tree): string | undefined {
  const base = tree
    .named('base')
    .find((node) => node.namespace === HTML_NAMESPACE && node.attribute('href') !== undefined);
  const href = resolveUrl(base?.attribute('href'), tree.baseUrl);
  return href && !/^(?:data|javascript):/.test(href) ? href : undefined;
}
