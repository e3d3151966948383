import type { Options } from 'css-select';
import type { Selector } from 'css-what';
import { lazyPackage, oncePer, remembering } from '../../util/lazy.js';
import { groupBy } from '../../util/maps.js';
import { elementsIn, nextElement } from '../dom/search.js';
import { readableText } from '../dom/text.js';
import { ELEMENT, TEXT, type TreeNode } from '../dom/tree.js';

const cssSelect = lazyPackage<typeof import('css-select')>('css-select');
const nthCheck = lazyPackage<{ default: (formula: string) => (index: number) => boolean }>('nth-check');

export type ElementTest = (element: TreeNode) => boolean;
type TreeOptions = Options<TreeNode, TreeNode>;
type Adapter = NonNullable<TreeOptions['adapter']>;

const childrenOf = oncePer((node: TreeNode) => node.children());

function existsOne(test: ElementTest, nodes: TreeNode[]): boolean {
  return nodes.some((node) => node.nodeType === ELEMENT && (test(node) || existsOne(test, node.children())));
}

/** The library only tests single elements for us, so it never calls the methods that search a tree. */
const adapter: Omit<Adapter, 'findAll' | 'findOne' | 'removeSubsets'> = {
  isTag: (node): node is TreeNode => node.nodeType === ELEMENT,
  getName: (element) => element.queryName,
  getAttributeValue: (element, name) => element.attribute(name),
  hasAttrib: (element, name) => element.attribute(name) !== undefined,
  getParent: (node) => node.parentNode,
  getChildren: childrenOf,
  getSiblings: (node) => (node.parentNode ? childrenOf(node.parentNode) : [node]),
  getText: (node) => (node.nodeType === ELEMENT || node.nodeType === TEXT ? readableText(node) : ''),
  prevElementSibling: (node) => nextElement(node, 'previousSibling'),
  existsOne,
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
      const siblings = element.parentNode ? elementsIn(element.parentNode) : [element];
      for (const among of groupBy(siblings, groupOf).values())
        for (const [index, sibling] of among.entries()) places.set(sibling, { index, among });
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
  return cssSelect().compile([tokens], { adapter: adapter as Adapter, pseudos, xmlMode, cacheResults: false });
}
