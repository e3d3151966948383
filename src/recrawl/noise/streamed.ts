import { ELEMENT, markup, readableText, TEXT, type TreeNode } from '../../extract/index.js';
import { shortDigest, split } from './values.js';

/** A script that only hands one string to a function. */
const ONE_STRING = /^([^"]*)"([^"\\]*(?:\\.[^"\\]*)*)"([^"]*)$/s;

/** What a server streamed after the page itself: hidden parts, and the scripts that put them in place. */
export interface StreamedTail {
  nodes: ReadonlySet<TreeNode>;
  /** The same in whatever order the parts were ready, and however they were cut into chunks. */
  sorted: string[];
  /** Differs when that order does. */
  order: string;
}

export function streamedTailOf(body: TreeNode | undefined): StreamedTail | undefined {
  const nodes: TreeNode[] = [];
  for (let node = body?.lastChild; node && isStreamed(node); node = node.previousSibling) nodes.push(node);
  nodes.reverse();
  const elements = nodes.filter((node) => node.nodeType === ELEMENT);
  const pieces: string[] = [];
  const scriptTags = new Set<string>();
  const streams = new Map<string, string[]>();
  for (const element of elements) {
    if (element.nodeName !== 'script') {
      pieces.push(markup(element));
      continue;
    }
    scriptTags.add(`<script ${element.attrs.map(({ name, value }) => `${name}="${value}"`).join(' ')}>`);
    const code = readableText(element);
    const [, before, chunk, after] = ONE_STRING.exec(code) ?? [];
    const call = `${before}"${after}`;
    if (chunk === undefined) for (const statement of code.split(';')) pieces.push(statement);
    else if (!streams.get(call)?.push(chunk)) streams.set(call, [chunk]);
  }
  const hasParts = elements.some((element) => element.attribute('hidden') !== undefined);
  if (!hasParts && ![...streams.values()].some(isText)) return undefined;

  const lines = [...streams].flatMap(([call, chunks]) => linesOf(chunks).map((line) => `${call} ${line}`));
  const keyed = [...scriptTags, ...pieces, ...lines].map((piece) => ({ piece, key: split(piece).skeleton }));
  const sorted = keyed.toSorted((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)));
  return {
    nodes: new Set(nodes),
    sorted: sorted.map(({ piece }) => piece),
    order: shortDigest([...elements.map(({ nodeName }) => nodeName), ...keyed.map(({ key }) => key)].join('\n')),
  };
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
  return (
    /^(script|title|meta|link)$/.test(node.nodeName) ||
    (node.nodeType === ELEMENT && node.attribute('hidden') !== undefined)
  );
}
