import { decodeEntities } from '../dom/parse.js';
import { detached, readableText } from '../dom/text.js';
import type { Tree, TreeNode } from '../dom/tree.js';
import { readLiteral } from './loose-json.js';
import { readMicrodata } from './microdata.js';
import { isObject, listOf, type SchemaObject } from './schema.js';

/** What a page says about itself for machines. */
export interface StructuredData {
  /** The objects of every JSON-LD block, with arrays and `@graph` unwrapped. */
  jsonLd: Record<string, unknown>[];
  /** The outermost microdata items, shaped like JSON-LD. */
  microdata: Record<string, unknown>[];
  /** By property as written, such as `og:title`. Of a repeated one, the first. */
  openGraph: Record<string, string>;
  /** The state that frameworks leave in the page, by the id of its script or the name of its global. */
  embedded: Record<string, unknown>;
}

const OPEN_GRAPH = /^(?:og|article|product|book|profile|music|video):/;
const STATE_ASSIGNMENT =
  /(?:\b(?:window|self|globalThis)(?:\.([\w$]+)|\[["']([\w$]+)["']\])|(?<![\w$.])(__[\w$]+))\s*=\s*(?:(JSON\.parse\(\s*)(?=["'])|(?=[{[]))/g;

function scripts(tree: Tree, type: RegExp): TreeNode[] {
  return tree.named('script').filter((node) => type.test(node.attribute('type') ?? ''));
}

/** The objects and arrays in a script, whatever comment or CDATA markers surround them. */
function literalsIn(script: TreeNode): unknown[] {
  const written = readableText(script);
  const text = /^[\s[{]*&(?:quot|#34);/.test(written) ? decodeEntities(written) : written;
  const values: unknown[] = [];
  const opening = /<!\[CDATA\[|[{[]/g;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    if (found[0].length > 1) continue;
    const { value, end } = readLiteral(text, found.index);
    // What follows a fault may be the inside of the broken object, and must not pass for an outer one.
    if (value === undefined) break;
    values.push(value);
    opening.lastIndex = end;
  }
  return values;
}

function unwrapped(value: unknown): SchemaObject[] {
  return listOf(value)
    .filter(isObject)
    .flatMap(({ '@graph': graph, ...own }) => [...(graph && !own['@type'] ? [] : [own]), ...unwrapped(graph)]);
}

export function readJsonLd(tree: Tree): SchemaObject[] {
  return unwrapped(scripts(tree, /^\s*application\/ld\+json/i).map(literalsIn));
}

/** Every value of each `<meta>`, by its lower-case property or name. */
export function readMetaTags(tree: Tree): Map<string, string[]> {
  const tags = new Map<string, string[]>();
  for (const node of tree.named('meta')) {
    const name = (node.attribute('property') ?? node.attribute('name'))?.trim().toLowerCase();
    const content = detached(node.attribute('content')?.trim() ?? '');
    if (name && content && !tags.get(name)?.push(content)) tags.set(name, [content]);
  }
  return tags;
}

function* assignedState(text: string): Iterable<[string, unknown]> {
  const assignment = new RegExp(STATE_ASSIGNMENT);
  for (let found = assignment.exec(text); found; found = assignment.exec(text)) {
    const [, property, quoted, global, isParsed] = found;
    const { value, end } = readLiteral(text, assignment.lastIndex);
    assignment.lastIndex = end;
    const state = isParsed && typeof value === 'string' ? readLiteral(value, 0).value : value;
    if (typeof state === 'object' && Object.keys(state ?? {}).length > 0) {
      yield [(property ?? quoted ?? global) as string, state];
    }
  }
}

export function readEmbedded(tree: Tree): Record<string, unknown> {
  const assigned = scripts(tree, /^$|script|module/i).flatMap((script) => [...assignedState(readableText(script))]);
  const declared = scripts(tree, /^\s*(?:application|text)\/json/i).flatMap((script) => {
    const name = script.attribute('id');
    const [value] = name ? literalsIn(script) : [];
    return value === undefined ? [] : [[name, value]];
  });
  return Object.fromEntries([...assigned, ...declared]);
}

export function readStructuredData(tree: Tree): StructuredData {
  const openGraph = [...readMetaTags(tree)].filter(([name]) => OPEN_GRAPH.test(name));
  return {
    jsonLd: readJsonLd(tree),
    microdata: readMicrodata(tree),
    openGraph: Object.fromEntries(openGraph.map(([name, [first = '']]) => [name, first])),
    embedded: readEmbedded(tree),
  };
}
