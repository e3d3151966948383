import type { Options } from 'css-select';
import type { Selector } from 'css-what';
import { lazyPackage, remembering } from '../../util/lazy.js';
import { readableText } from '../dom/text.js';
import { ELEMENT, TEXT, type TreeNode } from '../dom/tree.js';

const cssSelect = lazyPackage<typeof import('css-select')>('css-select');
const nthCheck = lazyPackage<{ default: (formula: string) => (index: number) => boolean }>('nth-check');

export type ElementTest = (element: TreeNode) => boolean;
type TreeOptions = Options<TreeNode, TreeNode>;

const childLists = new WeakMap<TreeNode, TreeNode[]>();

function childrenOf(node: TreeNode): TreeNode[] {
  let children = childLists.get(node);
  if (!children) {
    children = node.children();
    childLists.set(node, children);
  }
  return children;
}

function findAll(test: ElementTest, nodes: TreeNode[]): TreeNode[] {
  return nodes
    .flatMap((node) => node.tree.nodes.slice(node.order, node.end + 1))
    .filter((node) => node.nodeType === ELEMENT && test(node));
}

function existsOne(test: ElementTest, nodes: TreeNode[]): boolean {
  return nodes.some((node) => node.nodeType === ELEMENT && (test(node) || existsOne(test, node.children())));
}

const adapter: TreeOptions['adapter'] = {
  isTag: (node): node is TreeNode => node.nodeType === ELEMENT,
  getName: (element) => element.queryName,
  getAttributeValue: (element, name) => element.attribute(name),
  hasAttrib: (element, name) => element.attribute(name) !== undefined,
  getParent: (node) => node.parentNode,
  getChildren: childrenOf,
  getSiblings: (node) => (node.parentNode ? childrenOf(node.parentNode) : [node]),
  getText: (node) => (node.nodeType === ELEMENT || node.nodeType === TEXT ? readableText(node) : ''),
  prevElementSibling: (node) => {
    let sibling = node.previousSibling;
    while (sibling && sibling.nodeType !== ELEMENT) sibling = sibling.previousSibling;
    return sibling;
  },
  existsOne,
  findAll,
  findOne: (test, nodes) => findAll(test, nodes)[0] ?? null,
  removeSubsets: (nodes) =>
    nodes.filter((node) => !nodes.some((other) => other.order < node.order && node.order <= other.end)),
};

interface Place {
  index: number;
  among: TreeNode[];
}

/** Finds an element's place among its siblings of the same group, counting each parent's children once. */
function placeFinder(groupOf: (element: TreeNode) => string): (element: TreeNode) => Place {
  const places = new WeakMap<TreeNode, Place>();
  return (element) => {
    if (!places.has(element)) {
      const groups = new Map<string, TreeNode[]>();
      for (const sibling of element.parentNode?.children() ?? [element]) {
        if (sibling.nodeType !== ELEMENT) continue;
        const among = groups.get(groupOf(sibling)) ?? [];
        groups.set(groupOf(sibling), among);
        places.set(sibling, { index: among.push(sibling) - 1, among });
      }
    }
    return places.get(element) as Place;
  };
}

const amongAll = placeFinder(() => '');
const amongType = placeFinder((element) => element.nodeName);
const formula = remembering((source) => nthCheck().default(source));

function nth(
  find: (element: TreeNode) => Place,
  fromEnd: boolean,
): (element: TreeNode, rule?: string | null) => boolean {
  return (element, rule) => {
    const { index, among } = find(element);
    return formula(rule ?? '')(fromEnd ? among.length - 1 - index : index);
  };
}

// The library counts siblings afresh for every element, which is quadratic in a long table.
const pseudos: TreeOptions['pseudos'] = {
  'nth-child': nth(amongAll, false),
  'nth-last-child': nth(amongAll, true),
  'nth-of-type': nth(amongType, false),
  'nth-last-of-type': nth(amongType, true),
};

/** Compiles a selector that has no combinators, such as `a.next[href]`. */
export function compileCompound(tokens: Selector[], xmlMode: boolean): ElementTest {
  for (const token of tokens) {
    // A bad formula must be refused even where no element gets as far as being tested against it.
    if (token.type === 'pseudo' && Object.hasOwn(pseudos ?? {}, token.name) && typeof token.data === 'string') {
      formula(token.data);
    }
  }
  return cssSelect().compile<TreeNode, TreeNode>([tokens], { adapter, pseudos, xmlMode, cacheResults: false });
}
