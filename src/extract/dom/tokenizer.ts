import type { Token, TokenHandler, Tokenizer, TokenizerOptions } from 'parse5';
import { lazy } from '../../util/lazy.js';
import { parse5 } from './parse5.js';
import { FEW_ATTRIBUTES, isLiteral, isSpace, PlainTagReader } from './plain-tag.js';

const RAW_TEXT = /[^<\0]+/y;
const QUOTED_VALUE = /[^"&\0]+/y;
const COMMENT_TEXT = /[^<\-\0]+/y;
const LESS_THAN = 0x3c;

/**
 * parse5's tokenizer takes one character a step. This one takes ordinary tags and runs of text whole and leaves
 * all else to it. It builds on protected members, which is why parse5's version is pinned.
 */
const runTokenizer = lazy((): (new (options: TokenizerOptions, handler: TokenHandler) => Tokenizer) => {
  const { TokenizerMode } = parse5();
  const { TokenType } = parse5().Token;

  return class extends parse5().Tokenizer {
    readonly #attributeNames = new WeakMap<Token.TagToken, Set<string>>();
    readonly #tags = new PlainTagReader();
    #hasTemplate = false;
    /** A frameset, and a template of columns, drop words but keep the white space between them. */
    #splitsWords = false;

    /** Stays in this state for as long as it meets only plain tags and text. */
    protected override _stateData(code: number): void {
      const { html, pos } = this.preprocessor;
      // After a surrogate pair, the position is already on its second half.
      const start = code > 0xffff ? pos - 1 : pos;
      let at = start;
      while (at < html.length && this.state === TokenizerMode.DATA && !this.paused) {
        const end = html.charCodeAt(at) === LESS_THAN ? this.#takeTag(html, at) : this.#takeText(html, at);
        if (end === at) break;
        at = end;
      }
      if (at === start) super._stateData(code);
      else this.preprocessor.pos = at - 1;
    }

    protected override _stateRawtext(code: number): void {
      if (!this.#takeRawText(code)) super._stateRawtext(code);
    }

    protected override _stateScriptData(code: number): void {
      if (!this.#takeRawText(code)) super._stateScriptData(code);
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

    protected override prepareToken(token: Token.Token): void {
      if (token.type === TokenType.START_TAG) this.#noteStartTag(token.tagName);
      super.prepareToken(token);
    }

    #noteStartTag(name: string): void {
      this.#hasTemplate ||= name === 'template';
      this.#splitsWords ||= name === 'frameset' || (name === 'col' && this.#hasTemplate);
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

    #takeRawText(code: number): boolean {
      const run = isSpace(code) ? '' : this.#take(code, RAW_TEXT);
      if (run) this._emitChars(run);
      return run !== '';
    }

    /** Leading white space is a token of its own, since it opens no element where other text would. */
    #takeText(html: string, start: number): number {
      let at = start;
      while (isSpace(html.charCodeAt(at))) at++;
      const type = at > start ? TokenType.WHITESPACE_CHARACTER : TokenType.CHARACTER;
      if (at === start && !this.#splitsWords) while (isPlainText(html.charCodeAt(at))) at++;
      if (at > start) this._appendCharToCurrentCharacterToken(type, html.slice(start, at));
      return at;
    }

    #takeTag(html: string, start: number): number {
      const token = this.#tags.read(html, start);
      if (!token) return start;
      this._emitCurrentCharacterToken(null);
      if (token.type === TokenType.END_TAG) this.handler.onEndTag(token);
      else {
        this.lastStartTagName = token.tagName;
        this.#noteStartTag(token.tagName);
        this.handler.onStartTag(token);
      }
      return this.#tags.end;
    }
  };
});

function isPlainText(code: number): boolean {
  return isLiteral(code) && code !== LESS_THAN;
}

export function createTokenizer(handler: TokenHandler): Tokenizer {
  return new (runTokenizer())({}, handler);
}

/** Feeds a whole text. Line ends are normalised first, since runs bypass parse5's own handling of them. */
export function tokenize(tokenizer: Tokenizer, text: string): void {
  // parse5 would drop the text that it has read, which frees nothing here and moves every position.
  tokenizer.preprocessor.bufferWaterline = Number.POSITIVE_INFINITY;
  tokenizer.write(withLineFeeds(text), true);
}

export function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}
