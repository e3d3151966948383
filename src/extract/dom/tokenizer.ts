import type { Token, TokenHandler, Tokenizer, TokenizerOptions } from 'parse5';
import { lazy, lazyPackage } from '../../util/lazy.js';

export const parse5 = lazyPackage<typeof import('parse5')>('parse5');

const SPACES = /[ \n\t\f]+/y;
const PLAIN_TEXT = /[^<&\0]+/y;
const RAW_TEXT = /[^<\0]+/y;
const QUOTED_VALUE = /[^"&\0]+/y;
const COMMENT_TEXT = /[^<\-\0]+/y;
/** A tag with nothing to decode, fold or repair in it, and few enough attributes to compare pairwise. */
const PLAIN_TAG = /<(?:\/[a-z][a-z\d-]*|[a-z][a-z\d-]*(?:[ \n\t]+[a-z][a-z\d:_-]*="[^"&\0]*"){0,32} ?\/?)>/y;

const SPACE = 0x20;
const SLASH = 0x2f;
const LESS_THAN = 0x3c;
const GREATER_THAN = 0x3e;
const FEW_ATTRIBUTES = 32;

/**
 * parse5's tokenizer takes one character a step. This one takes ordinary tags and runs of text whole and leaves
 * all else to it. It builds on protected members, which is why parse5's version is pinned.
 */
const runTokenizer = lazy((): (new (options: TokenizerOptions, handler: TokenHandler) => Tokenizer) => {
  const { TokenType } = parse5().Token;

  return class extends parse5().Tokenizer {
    readonly #attributeNames = new WeakMap<Token.TagToken, Set<string>>();

    protected override _stateData(code: number): void {
      if (!(code === LESS_THAN ? this.#takeTag() : this.#takeText(code, PLAIN_TEXT))) super._stateData(code);
    }

    protected override _stateRawtext(code: number): void {
      if (!this.#takeText(code, RAW_TEXT)) super._stateRawtext(code);
    }

    protected override _stateScriptData(code: number): void {
      if (!this.#takeText(code, RAW_TEXT)) super._stateScriptData(code);
    }

    protected override _stateAttributeValueDoubleQuoted(code: number): void {
      const run = this.#take(code, QUOTED_VALUE);
      if (run) this.currentAttr.value += run;
      else super._stateAttributeValueDoubleQuoted(code);
    }

    protected override _stateComment(code: number): void {
      const run = this.#take(code, COMMENT_TEXT);
      if (run) (this.currentToken as Token.CommentToken).data += run;
      else super._stateComment(code);
    }

    /** parse5 looks for a repeated name by comparing with every earlier one, which is quadratic. */
    protected override _leaveAttrName(): void {
      const token = this.currentToken as Token.TagToken;
      if (token.attrs.length < FEW_ATTRIBUTES) {
        super._leaveAttrName();
        return;
      }
      const names = this.#attributeNames.get(token) ?? new Set(token.attrs.map(({ name }) => name));
      if (!names.has(this.currentAttr.name)) token.attrs.push(this.currentAttr);
      this.#attributeNames.set(token, names.add(this.currentAttr.name));
    }

    /** Consumes the run that starts with the character just read, if there is one. */
    #take(code: number, pattern: RegExp): string {
      const { html, pos } = this.preprocessor;
      pattern.lastIndex = pos;
      // After a surrogate pair, the position is already on its second half.
      if (code > 0xffff || !pattern.test(html)) return '';
      this.preprocessor.pos = pattern.lastIndex - 1;
      return html.slice(pos, pattern.lastIndex);
    }

    /** Leading white space is a token of its own, since it opens no element where other text would. */
    #takeText(code: number, pattern: RegExp): boolean {
      const isSpace = code <= SPACE;
      const run = this.#take(code, isSpace ? SPACES : pattern);
      if (!run) return false;
      this._appendCharToCurrentCharacterToken(isSpace ? TokenType.WHITESPACE_CHARACTER : TokenType.CHARACTER, run);
      return true;
    }

    #takeTag(): boolean {
      const { html, pos } = this.preprocessor;
      PLAIN_TAG.lastIndex = pos;
      if (!PLAIN_TAG.test(html)) return false;
      const last = PLAIN_TAG.lastIndex - 1;
      const isEnd = html.charCodeAt(pos + 1) === SLASH;
      if (isEnd) this._createEndTagToken();
      else this._createStartTagToken();
      const token = this.currentToken as Token.TagToken;

      const nameStart = pos + (isEnd ? 2 : 1);
      let at = nameStart;
      while (!endsName(html.charCodeAt(at))) at++;
      token.tagName = html.slice(nameStart, at);
      while (at < last - 2) {
        while (html.charCodeAt(at) <= SPACE) at++;
        const equals = html.indexOf('=', at);
        const quote = html.indexOf('"', equals + 2);
        const name = html.slice(at, equals);
        if (!token.attrs.some((other) => other.name === name)) {
          token.attrs.push({ name, value: html.slice(equals + 2, quote) });
        }
        at = quote + 1;
      }
      token.selfClosing = html.charCodeAt(last - 1) === SLASH;
      this.preprocessor.pos = last;
      (this as unknown as { emitCurrentTagToken(): void }).emitCurrentTagToken();
      return true;
    }
  };
});

function endsName(code: number): boolean {
  return code <= SPACE || code === SLASH || code === GREATER_THAN;
}

export function createTokenizer(handler: TokenHandler): Tokenizer {
  return new (runTokenizer())({}, handler);
}

/** Feeds a whole text. Line ends are normalised first, since runs bypass parse5's own handling of them. */
export function tokenize(tokenizer: Tokenizer, text: string): void {
  tokenizer.write(withLineFeeds(text), true);
}

export function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}
