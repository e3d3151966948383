/** A document whose elements nest deeper than this is refused. Browsers stop nesting at about half of it. */
export const MAX_NESTING_DEPTH = 1024;

// The DOM's node types.
export const ELEMENT = 1;
export const ATTRIBUTE = 2;
export const TEXT = 3;
export const COMMENT = 8;
export const DOCUMENT = 9;

export const HTML_NAMESPACE = 'http://www.w3.org/1999/xhtml';

export interface Attribute {
  name: string;
  value: string;
}

const NO_ATTRIBUTES: Attribute[] = [];

/**
 * A node of any type: one shape keeps walks fast. Members carry the DOM's names, so the XPath library's
 * functions read this tree as it is.
 */
export class TreeNode {
  readonly nodeType: number;
  readonly nodeName: string;
  nodeValue: string;
  attrs: Attribute[] = NO_ATTRIBUTES;
  /** The namespace that the HTML parser gave an element. It is empty in XML, whose names are matched as written. */
  namespace = '';
  parentNode: TreeNode | null = null;
  firstChild: TreeNode | null = null;
  lastChild: TreeNode | null = null;
  previousSibling: TreeNode | null = null;
  nextSibling: TreeNode | null = null;
  /** What a `<template>` holds, which is no part of the document. */
  content: TreeNode | null = null;
  /** The place in document order. The descendants are the nodes after it, up to and including `end`. */
  order = 0;
  end = 0;
  tree!: Tree;

  constructor(nodeType: number, nodeName: string, nodeValue = '') {
    this.nodeType = nodeType;
    this.nodeName = nodeName;
    this.nodeValue = nodeValue;
  }

  static element(name: string, attrs: Attribute[], namespace: string): TreeNode {
    const element = new TreeNode(ELEMENT, name);
    element.attrs = attrs;
    element.namespace = namespace;
    return element;
  }

  /** Whether this is SVG or MathML within HTML, where names keep their capitals but match in any case. */
  get isForeign(): boolean {
    return this.namespace !== HTML_NAMESPACE && this.namespace !== '';
  }

  /** The name that queries match: lower case in HTML, as written in XML. */
  get queryName(): string {
    return this.isForeign ? this.nodeName.toLowerCase() : this.nodeName;
  }

  get localName(): string {
    return this.nodeName.slice(this.nodeName.indexOf(':') + 1);
  }

  get namespaceURI(): string {
    const colon = this.nodeName.indexOf(':');
    if (this.nodeType !== ELEMENT && colon < 0) return '';
    const declaration = colon < 0 ? 'xmlns' : `xmlns:${this.nodeName.slice(0, colon)}`;
    return (this.nodeType === ELEMENT && this.namespace) || (this.#inherited(declaration) ?? '');
  }

  get ownerDocument(): TreeNode {
    return this.tree.root;
  }

  get ownerElement(): TreeNode | null {
    return this.parentNode;
  }

  attribute(name: string): string | undefined {
    const anyCase = this.isForeign;
    for (const attribute of this.attrs) {
      if (attribute.name === name || (anyCase && attribute.name.toLowerCase() === name)) return attribute.value;
    }
    return undefined;
  }

  /** For XPath's `id()`. */
  getElementById(id: string): TreeNode | undefined {
    return this.tree.elementById(id);
  }

  /** For XPath's `lang()`. */
  getAttributeNodeNS(_namespace: string, name: string): Attribute | null {
    return this.attrs.find((attribute) => attribute.name === `xml:${name}` || attribute.name === name) ?? null;
  }

  /** Adds a child that has no parent, at the end unless `before` is given. */
  insert(child: TreeNode, before: TreeNode | null = null): void {
    const after = before ? before.previousSibling : this.lastChild;
    child.parentNode = this;
    child.previousSibling = after;
    child.nextSibling = before;
    if (after) after.nextSibling = child;
    else this.firstChild = child;
    if (before) before.previousSibling = child;
    else this.lastChild = child;
  }

  insertText(text: string, before: TreeNode | null = null): void {
    const after = before ? before.previousSibling : this.lastChild;
    if (after?.nodeType === TEXT) after.nodeValue += text;
    else this.insert(new TreeNode(TEXT, '', text), before);
  }

  remove(): void {
    const { parentNode, previousSibling, nextSibling } = this;
    if (!parentNode) return;
    if (previousSibling) previousSibling.nextSibling = nextSibling;
    else parentNode.firstChild = nextSibling;
    if (nextSibling) nextSibling.previousSibling = previousSibling;
    else parentNode.lastChild = previousSibling;
    this.parentNode = this.previousSibling = this.nextSibling = null;
  }

  children(): TreeNode[] {
    const children: TreeNode[] = [];
    for (let child = this.firstChild; child; child = child.nextSibling) children.push(child);
    return children;
  }

  /** Whether `other` is this node or lies within it. */
  contains(other: TreeNode): boolean {
    return this.order <= other.order && other.order <= this.end;
  }

  /** The first node at or within this one that passes the test. */
  find(test: (node: TreeNode) => boolean): TreeNode | undefined {
    for (let order = this.order; order <= this.end; order++) {
      const node = this.tree.nodes[order] as TreeNode;
      if (test(node)) return node;
    }
    return undefined;
  }

  /** The nearest node at or around this one that passes the test. */
  closest(test: (node: TreeNode) => boolean): TreeNode | undefined {
    return test(this) ? this : this.parentNode?.closest(test);
  }

  findNamed(name: string | RegExp): TreeNode | undefined {
    return this.find(hasName(name));
  }

  closestNamed(name: string | RegExp): TreeNode | undefined {
    return this.closest(hasName(name));
  }

  #inherited(name: string): string | undefined {
    return this.attribute(name) ?? (this.parentNode ? this.parentNode.#inherited(name) : undefined);
  }
}

function hasName(name: string | RegExp): (node: TreeNode) => boolean {
  return typeof name === 'string' ? ({ nodeName }) => nodeName === name : ({ nodeName }) => name.test(nodeName);
}

/** A parsed document, which no longer changes. */
export class Tree {
  readonly root: TreeNode;
  readonly isXml: boolean;
  /** Every node but the attributes, indexed by its `order`. */
  readonly nodes: TreeNode[] = [];
  /** Each node's `queryName`. Searching these is much quicker than visiting nodes, which lie all over the heap. */
  readonly #names: string[] = [];
  /** What relative links resolve against. */
  baseUrl: string;
  /** What the queries of links are encoded in, if not UTF-8. */
  encoding: string | undefined;
  /** The outermost elements that the browser did not display, if the document was rendered. */
  undisplayed: ReadonlySet<TreeNode> | undefined;
  /** The document before scripts changed it, if it was rendered and that was kept. */
  served: (() => Tree) | undefined;
  #byId: Map<string, TreeNode> | undefined;

  constructor(root: TreeNode, url: string, isXml: boolean) {
    this.root = root;
    this.baseUrl = url;
    this.isXml = isXml;
    this.#number(root, 0);
  }

  /** The elements with this `queryName`, from the place `first` up to and including `last`. */
  named(name: string, first = 0, last = this.root.end): TreeNode[] {
    const names = this.#names;
    const found: TreeNode[] = [];
    for (let order = first; order <= last; order++)
      if (names[order] === name) found.push(this.nodes[order] as TreeNode);
    return found;
  }

  /** The first that has this id. */
  elementById(id: string): TreeNode | undefined {
    if (!this.#byId) {
      this.#byId = new Map();
      for (const node of this.nodes) {
        const own = node.attribute('id');
        if (own && !this.#byId.has(own)) this.#byId.set(own, node);
      }
    }
    return this.#byId.get(id);
  }

  #number(node: TreeNode, depth: number): void {
    if (node.nodeType === ELEMENT) checkDepth(depth, this.baseUrl);
    node.tree = this;
    node.order = this.nodes.push(node) - 1;
    this.#names.push(node.queryName);
    for (let child = node.firstChild; child; child = child.nextSibling) this.#number(child, depth + 1);
    node.end = this.nodes.length - 1;
  }
}

/** A document is nested too deep, or would take too much memory. */
export class DocumentLimitError extends RangeError {}

export function checkDepth(depth: number, url: string): void {
  if (depth <= MAX_NESTING_DEPTH) return;
  throw new DocumentLimitError(
    `${url}: elements nest more than ${MAX_NESTING_DEPTH} deep, so the document cannot be queried. Read its text instead.`,
  );
}

/** Sorts nodes of one tree, in place unless some are repeated. */
export function inDocumentOrder(nodes: TreeNode[]): TreeNode[] {
  if (nodes.every((node, index) => index === 0 || (nodes[index - 1] as TreeNode).order < node.order)) return nodes;
  return [...new Set(nodes)].sort((first, second) => first.order - second.order);
}
