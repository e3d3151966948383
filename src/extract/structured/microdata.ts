import { collapseSpace, detached, readableText } from '../dom/text.js';
import { ELEMENT, type Tree, type TreeNode } from '../dom/tree.js';
import { resolveUrl } from '../dom/urls.js';
import { imageSource } from '../formats/images.js';
import { type SchemaObject, termOf } from './schema.js';

/** `itemref` lets a small page describe an enormous tree, so a page gets this many visits for each of its nodes. */
const VISITS_PER_NODE = 8;
const MAX_ITEM_DEPTH = 32;

const NAME_PROPERTY = /^\s*(?:name|brand|manufacturer|sku|category)\s*$/;
const URL_ATTRIBUTES = new Map([
  ...['a', 'area', 'link'].map((name) => [name, 'href'] as const),
  ...['audio', 'video', 'source', 'track', 'embed', 'iframe'].map((name) => [name, 'src'] as const),
  ['object', 'data'],
]);

function words(element: TreeNode, attribute: string): string[] {
  return element.attribute(attribute)?.match(/\S+/g) ?? [];
}

function isItem(element: TreeNode): boolean {
  return element.attribute('itemscope') !== undefined;
}

/** Shops put a name on the link or the logo that holds it, and the address of a picture where a script will load it. */
function urlOf(element: TreeNode): string | undefined {
  const isName = NAME_PROPERTY.test(element.attribute('itemprop') ?? '');
  if (element.nodeName === 'img') return isName && element.attribute('alt') ? undefined : imageSource(element);
  const urlAttribute = URL_ATTRIBUTES.get(element.nodeName);
  return urlAttribute && !(isName && element.nodeName === 'a') ? element.attribute(urlAttribute) : undefined;
}

function plainValue(element: TreeNode): string {
  const stated =
    element.attribute('content') ??
    resolveUrl(urlOf(element), element.tree.baseUrl) ??
    element.attribute(element.nodeName === 'time' ? 'datetime' : 'value');
  const logo = (): string => element.findNamed('img')?.attribute('alt') ?? '';
  return detached(collapseSpace(stated ?? (readableText(element).trim() || logo())));
}

/** The page's outermost microdata items, in the shape that JSON-LD would give them. */
export function readMicrodata(tree: Tree): SchemaObject[] {
  let visitsLeft = tree.nodes.length * VISITS_PER_NODE;
  const nested = new Set<TreeNode>();

  function readItem(scope: TreeNode, outer: readonly TreeNode[]): SchemaObject {
    const path = [...outer, scope];
    const properties = new Map<string, unknown[]>([
      ['@type', words(scope, 'itemtype').map((type) => detached(/schema\.org/i.test(type) ? termOf(type) : type))],
      ['@id', words(scope, 'itemid').map(detached)],
    ]);
    const visit = (node: TreeNode): void => {
      if (node.nodeType !== ELEMENT || path.includes(node) || visitsLeft-- <= 0) return;
      const names = words(node, 'itemprop');
      if (names.length > 0 && path.length < MAX_ITEM_DEPTH) {
        nested.add(node);
        const value = isItem(node) ? readItem(node, path) : plainValue(node);
        for (const name of names) if (!properties.get(name)?.push(value)) properties.set(name, [value]);
      }
      if (!isItem(node)) node.children().forEach(visit);
    };
    scope.children().forEach(visit);
    for (const id of words(scope, 'itemref')) {
      const referred = tree.elementById(id);
      if (referred) visit(referred);
    }
    const filled = [...properties].filter(([, values]) => values.length > 0);
    return Object.fromEntries(filled.map(([name, values]) => [name, values.length === 1 ? values[0] : values]));
  }

  // An item with an `itemprop` that belongs to no other item is common, and is kept as an outermost one.
  return tree.nodes
    .filter(isItem)
    .flatMap((scope) => (nested.has(scope) ? [] : [{ scope, item: readItem(scope, []) }]))
    .filter(({ scope }) => !nested.has(scope))
    .map(({ item }) => item);
}
