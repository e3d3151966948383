import type { html, Parser, Token, TreeAdapter, TreeAdapterTypeMap } from 'parse5';
import { parse5 } from './parse5.js';
import { attachShadowRoot } from './shadow-roots.js';
import { createTokenizer, tokenize } from './tokenizer.js';
import { type Attribute, COMMENT, checkDepth, DOCUMENT, ELEMENT, TEXT, TreeNode } from './tree.js';

type N = TreeNode;
type Nodes = TreeAdapterTypeMap<N, N, N, N, N, N, N, N, N, N>;

/** Lets parse5 build our tree. */
class TreeBuilder implements TreeAdapter<Nodes> {
  readonly shadowTemplates: TreeNode[] = [];
  readonly #url: string;
  #mode = 'no-quirks' as html.DOCUMENT_MODE;
  #depth = 0;

  constructor(url: string) {
    this.#url = url;
  }

  // Checked while parsing, since the standard's algorithm searches the open elements at most tags.
  onItemPush(): void {
    checkDepth(++this.#depth, this.#url);
  }
  onItemPop(): void {
    this.#depth--;
  }
  createDocument(): N {
    return new TreeNode(DOCUMENT, '');
  }
  createDocumentFragment(): N {
    return new TreeNode(DOCUMENT, '');
  }
  createElement(name: string, namespace: html.NS, attrs: Token.Attribute[]): N {
    const element = TreeNode.element(name, attrs, namespace);
    if (element.isForeign) element.attrs = attrs.map(withPrefix);
    return element;
  }
  createCommentNode(data: string): N {
    return new TreeNode(COMMENT, '', data);
  }
  createTextNode(value: string): N {
    return new TreeNode(TEXT, '', value);
  }
  appendChild(parent: N, child: N): void {
    parent.insert(child);
  }
  insertBefore(parent: N, child: N, before: N): void {
    parent.insert(child, before);
  }
  insertText(parent: N, text: string): void {
    parent.insertText(text);
  }
  insertTextBefore(parent: N, text: string, before: N): void {
    parent.insertText(text, before);
  }
  detachNode(node: N): void {
    node.remove();
  }
  adoptAttributes(element: N, attrs: Token.Attribute[]): void {
    const names = new Set(element.attrs.map(({ name }) => name));
    element.attrs = [...element.attrs, ...attrs.filter(({ name }) => !names.has(name))];
  }
  setTemplateContent(template: N, content: N): void {
    template.content = content;
    if (template.attribute('shadowrootmode') === 'open') this.shadowTemplates.push(template);
  }
  getTemplateContent(template: N): N {
    return template.content as N;
  }
  setDocumentMode(_document: N, mode: html.DOCUMENT_MODE): void {
    this.#mode = mode;
  }
  getDocumentMode(): html.DOCUMENT_MODE {
    return this.#mode;
  }
  getFirstChild(node: N): N | null {
    return node.firstChild;
  }
  getChildNodes(node: N): N[] {
    return node.children();
  }
  getParentNode(node: N): N | null {
    return node.parentNode;
  }
  getAttrList(element: N): Token.Attribute[] {
    return element.attrs;
  }
  getTagName(element: N): string {
    return element.nodeName;
  }
  getNamespaceURI(element: N): html.NS {
    return element.namespace as html.NS;
  }
  getTextNodeContent(node: N): string {
    return node.nodeValue;
  }
  getCommentNodeContent(node: N): string {
    return node.nodeValue;
  }
  isElementNode(node: N): node is N {
    return node.nodeType === ELEMENT;
  }
  isTextNode(node: N): node is N {
    return node.nodeType === TEXT;
  }
  isCommentNode(node: N): node is N {
    return node.nodeType === COMMENT;
  }

  // No query can reach a doctype or a source position, so the tree keeps neither.
  isDocumentTypeNode(_node: N): _node is N {
    return false;
  }
  setDocumentType(): void {}
  getDocumentTypeNodeName(): string {
    return '';
  }
  getDocumentTypeNodePublicId(): string {
    return '';
  }
  getDocumentTypeNodeSystemId(): string {
    return '';
  }
  getNodeSourceCodeLocation(): undefined {}
  setNodeSourceCodeLocation(): void {}
  updateNodeSourceCodeLocation(): void {}
}

function withPrefix({ prefix, name, value }: Token.Attribute): Attribute {
  return { name: prefix ? `${prefix}:${name}` : name, value };
}

function run(parser: Parser<Nodes>, text: string, builder: TreeBuilder): void {
  parser.tokenizer = createTokenizer(parser);
  tokenize(parser.tokenizer, text);
  for (const template of builder.shadowTemplates) attachShadowRoot(template);
}

/** Parses a page by the HTML standard's rules. */
export function parseHtml(text: string, url: string): TreeNode {
  const treeAdapter = new TreeBuilder(url);
  const parser = new (parse5().Parser)<Nodes>({ treeAdapter });
  run(parser, text, treeAdapter);
  return parser.document;
}

/** Parses markup as a template's content, where rows, cells and options need no parent. */
export function parseHtmlFragment(text: string, url: string): TreeNode {
  const treeAdapter = new TreeBuilder(url);
  const parser = parse5().Parser.getFragmentParser<Nodes>(null, { treeAdapter });
  run(parser, text, treeAdapter);
  return parser.getFragment();
}
