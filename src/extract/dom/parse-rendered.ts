import type { Token, TokenHandler } from 'parse5';
import { RAW_TEXT_ELEMENTS, VOID_ELEMENTS } from './elements.js';
import { parse5 } from './parse5.js';
import { createTokenizer, tokenize } from './tokenizer.js';
import { COMMENT, checkDepth, DOCUMENT, HTML_NAMESPACE, TreeNode } from './tree.js';

const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';
const MATHML_NAMESPACE = 'http://www.w3.org/1998/Math/MathML';
const HOLDS_HTML = new Set(['foreignObject', 'desc', 'title', 'mi', 'mo', 'mn', 'ms', 'mtext']);

class LiteralParser implements TokenHandler {
  readonly #root = new TreeNode(DOCUMENT, '');
  readonly #open: TreeNode[] = [];
  readonly #tokenizer = createTokenizer(this);
  readonly #url: string;
  #parent = this.#root;
  #isBalanced = true;

  constructor(url: string) {
    this.#url = url;
  }

  parse(text: string): TreeNode | undefined {
    tokenize(this.#tokenizer, text);
    return this.#isBalanced && this.#open.length === 0 ? this.#root : undefined;
  }

  onStartTag(token: Token.TagToken): void {
    const { foreignContent, TokenizerMode } = parse5();
    const namespace = this.#namespaceFor(token.tagName);
    if (namespace === SVG_NAMESPACE) {
      foreignContent.adjustTokenSVGTagName(token);
      foreignContent.adjustTokenSVGAttrs(token);
    }
    const name = token.tagName;
    const element = TreeNode.element(name, token.attrs, namespace);
    this.#parent.insert(element);
    if (element.isForeign ? token.selfClosing : VOID_ELEMENTS.has(name)) return;

    checkDepth(this.#open.push(element), this.#url);
    if (!element.isForeign) {
      if (name === 'template') element.content = new TreeNode(DOCUMENT, '');
      else if (name === 'script') this.#tokenizer.state = TokenizerMode.SCRIPT_DATA;
      else if (name === 'title' || name === 'textarea') this.#tokenizer.state = TokenizerMode.RCDATA;
      else if (RAW_TEXT_ELEMENTS.has(name)) this.#tokenizer.state = TokenizerMode.RAWTEXT;
    }
    this.#parent = element.content ?? element;
  }

  onEndTag(token: Token.TagToken): void {
    if (this.#open.pop()?.queryName !== token.tagName) {
      this.#isBalanced = false;
      this.#tokenizer.pause();
    }
    const element = this.#open.at(-1) ?? this.#root;
    this.#parent = element.content ?? element;
  }

  onCharacter(token: Token.CharacterToken): void {
    this.#parent.insertText(token.chars);
  }

  onWhitespaceCharacter(token: Token.CharacterToken): void {
    if (this.#parent !== this.#root) this.#parent.insertText(token.chars);
  }

  onComment(token: Token.CommentToken): void {
    this.#parent.insert(new TreeNode(COMMENT, '', token.data));
  }

  onNullCharacter(): void {}
  onDoctype(): void {}
  onEof(): void {}
  readonly onParseError = null;

  #namespaceFor(name: string): string {
    if (name === 'svg') return SVG_NAMESPACE;
    if (name === 'math') return MATHML_NAMESPACE;
    return this.#parent.isForeign && !HOLDS_HTML.has(this.#parent.nodeName) ? this.#parent.namespace : HTML_NAMESPACE;
  }
}

/**
 * Reads a serialised DOM back tag for tag. Scripts build trees that the standard's parser would take apart, such as
 * a `<div>` in a `<p>` or in a `<table>`, and a selector that works in the browser must work here.
 * Gives nothing when the tags do not balance, as such a text is no serialisation.
 */
export function parseRendered(text: string, url: string): TreeNode | undefined {
  return new LiteralParser(url).parse(text);
}
