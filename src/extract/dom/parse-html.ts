import type { html, Parser, ParserOptions, Token, TreeAdapter, TreeAdapterTypeMap } from 'parse5';
import { parse5 } from './parse5.js';
import { attachShadowRoot } from './shadow-roots.js';
import { createTokenizer, tokenize } from './tokenizer.js';
import { type Attribute, COMMENT, checkDepth, DOCUMENT, TreeNode } from './tree.js';

type N = TreeNode;
type Nodes = TreeAdapterTypeMap<N, N, N, N, N, N, N, N, N, N>;

/** Lets parse5 build our tree. The rest of an adapter serves only its serialiser and source positions. */
class TreeBuilder implements Partial<TreeAdapter<Nodes>> {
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

  // No query can reach a doctype or a source position, so the tree keeps neither.
  setDocumentType(): void {}
  getNodeSourceCodeLocation(): undefined {}
}

function withPrefix({ prefix, name, value }: Token.Attribute): Attribute {
  return { name: prefix ? `${prefix}:${name}` : name, value };
}

function run(text: string, url: string, create: (options: ParserOptions<Nodes>) => Parser<Nodes>): Parser<Nodes> {
  const builder = new TreeBuilder(url);
  const parser = create({ treeAdapter: builder as Partial<TreeAdapter<Nodes>> as TreeAdapter<Nodes> });
  parser.tokenizer = createTokenizer(parser);
  tokenize(parser.tokenizer, text);
  for (const template of builder.shadowTemplates) attachShadowRoot(template);
  return parser;
}

/** Parses a page by the HTML standard's rules. */
export function parseHtml(text: string, url: string): TreeNode {
  return run(text, url, (options) => new (parse5().Parser)(options)).document;
}

/** Parses markup as a template's content, where rows, cells and options need no parent. */
export function parseHtmlFragment(text: string, url: string): TreeNode {
  return run(text, url, (options) => parse5().Parser.getFragmentParser(null, options)).getFragment();
}
