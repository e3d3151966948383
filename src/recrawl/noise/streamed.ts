import { ELEMENT, markup, readableText, TEXT, type TreeNode } from '../../extract/index.js';
import { shortDigest, split } from './values.js';

/** A script that only hands one string to a function. */
const ONE_STRING = /^([^"]*)"([^"\\]*(?:\\.[^"\\]*)*)"([^"]*)$/s;

/** Elements that mean the same wherever they stand. */
export const METADATA = /^(title|meta|link)$/;

/** What a server streamed after the page itself: hidden parts, and the scripts that put them in place. */
export interface StreamedTail {
  nodes: ReadonlySet<TreeNode>;
  /** Those that are no scripts. */
  elements: TreeNode[];
  /** The scripts' tags, and the texts that they hand over, however those were cut into chunks. */
  lines: string[];
  /** The rest of their code. */
  statements: string[];
  /** All of that, the same in whatever order the parts were ready. */
  sorted: string[];
  /** Differs when that order does. */
  order: string;
}

export function streamedTailOf(body: TreeNode | undefined): StreamedTail | undefined {
  const nodes: TreeNode[] = [];
  for (let node = body?.lastChild; node && isStreamed(node); node = node.previousSibling) nodes.push(node);
  nodes.reverse();
  const elements = nodes.filter((node) => node.nodeType === ELEMENT && node.nodeName !== 'script');
  const statements: string[] = [];
  const scriptTags = new Set<string>();
  const streams = new Map<string, string[]>();
  for (const script of nodes.filter(({ nodeName }) => nodeName === 'script')) {
    scriptTags.add(`<script ${script.attrs.map(({ name, value }) => `${name}="${value}"`).join(' ')}>`);
    const code = readableText(script);
    const [, before, chunk, after] = ONE_STRING.exec(code) ?? [];
    const call = `${before}"${after}`;
    if (chunk === undefined) for (const statement of code.split(';')) statements.push(statement);
    else if (!streams.get(call)?.push(chunk)) streams.set(call, [chunk]);
  }
  const hasParts = elements.some((element) => element.attribute('hidden') !== undefined);
  if (!hasParts && ![...streams.values()].some(isText)) return undefined;

  const lines = [
    ...scriptTags,
    ...[...streams].flatMap(([call, chunks]) => linesOf(chunks).map((line) => `${call} ${line}`)),
  ];
  const pieces = keyed([...elements.map(markup), ...statements, ...lines]);
  const order = shortDigest([...nodes.map(({ nodeName }) => nodeName), ...pieces.map(([key]) => key)].join('\n'));
  return { nodes: new Set(nodes), elements, lines, statements, sorted: sortedByKey(pieces), order };
}

/** In an order that tokens have no say in. */
export function sortedBySkeleton(pieces: string[]): string[] {
  return sortedByKey(keyed(pieces));
}

function keyed(pieces: string[]): [key: string, piece: string][] {
  return pieces.map((piece) => [split(piece).skeleton, piece]);
}

function sortedByKey(pieces: [key: string, piece: string][]): string[] {
  return pieces.toSorted(([a], [b]) => (a < b ? -1 : Number(a > b))).map(([, piece]) => piece);
}

/** Strings with line ends in them are the chunks of one text, which may be cut anywhere. */
function isText(chunks: string[]): boolean {
  return chunks.some((chunk) => chunk.includes('\\n'));
}

function linesOf(chunks: string[]): string[] {
  return isText(chunks) ? chunks.join('').split('\\n') : chunks;
}

function isStreamed(node: TreeNode): boolean {
  if (node.nodeType === TEXT) return node.nodeValue.trim() === '';
  if (node.nodeName === 'script' || METADATA.test(node.nodeName)) return true;
  return node.nodeType === ELEMENT && node.attribute('hidden') !== undefined;
}
