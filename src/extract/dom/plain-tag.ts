import type { html, Token } from 'parse5';
import { parse5 } from './parse5.js';

const TAB = 0x09;
const LINE_FEED = 0x0a;
const FORM_FEED = 0x0c;
const SPACE = 0x20;
const DOUBLE_QUOTE = 0x22;
const AMPERSAND = 0x26;
const SINGLE_QUOTE = 0x27;
const HYPHEN = 0x2d;
const SLASH = 0x2f;
const COLON = 0x3a;
const EQUALS = 0x3d;
const GREATER_THAN = 0x3e;
const UNDERSCORE = 0x5f;

/** Up to this many attributes, comparing them pairwise is the quickest way to find a repeated one. */
export const FEW_ATTRIBUTES = 32;
const LONGEST_NAME = 40;
/** Pages make up names of their own, so the trie starts afresh at this size. */
const MOST_NAMES = 4000;
const NO_ATTRIBUTES: Token.Attribute[] = [];

/** A node of the trie of names. Following it finds a name's one string and its ID with no copying or hashing. */
interface Name {
  text: string;
  id: html.TAG_ID;
  /** By the next character's distance from the hyphen, which is the lowest. */
  longer: (Name | undefined)[];
}

let trie: Name | undefined;
let namesInTrie = 0;

function createName(text: string): Name {
  namesInTrie++;
  // As a property key it is interned, and V8 compares interned strings by their addresses.
  const [interned = text] = Object.keys({ [text]: true });
  return { text: interned, id: parse5().html.getTagID(text), longer: [] };
}

/** The longest run of the characters that names usually have. It may be empty. */
function readName(text: string, start: number): Name {
  if (!trie || namesInTrie > MOST_NAMES) {
    namesInTrie = 0;
    trie = createName('');
  }
  let name = trie;
  for (let at = start; at < start + LONGEST_NAME; at++) {
    const code = text.charCodeAt(at);
    if (!isNameCharacter(code)) break;
    name = name.longer[code - HYPHEN] ??= createName(text.slice(start, at + 1));
  }
  return name;
}

function isLowerCase(code: number): boolean {
  return code >= 0x61 && code <= 0x7a;
}

/** Those from the hyphen to the colon are the full stop, the slash and the digits. */
function isNameCharacter(code: number): boolean {
  return isLowerCase(code) || (code >= HYPHEN && code <= COLON && code !== SLASH) || code === UNDERSCORE;
}

export function isSpace(code: number): boolean {
  return code === SPACE || code === LINE_FEED || code === TAB || code === FORM_FEED;
}

/** False for what has to be decoded or replaced, and past the end of the text. */
export function isLiteral(code: number): boolean {
  return code > 0 && code !== AMPERSAND;
}

/** Reads a tag in one pass, if it has nothing to decode, fold or repair in it. Nearly all tags are such. */
export class PlainTagReader {
  /** The position after the tag that was last read. */
  end = 0;
  readonly #tokenTypes = parse5().Token.TokenType;
  /** Copied from at the right size, as an array that is pushed to reserves room for many more. */
  readonly #attributes: Token.Attribute[] = [];

  /** The tag whose `<` is at `start`, or nothing if it is no plain one. */
  read(text: string, start: number): Token.TagToken | undefined {
    const isEndTag = text.charCodeAt(start + 1) === SLASH;
    const nameStart = start + (isEndTag ? 2 : 1);
    if (!isLowerCase(text.charCodeAt(nameStart))) return undefined;
    const name = readName(text, nameStart);
    this.end = nameStart + name.text.length;
    const attrs = isSpace(text.charCodeAt(this.end)) ? this.#readAttributes(text) : NO_ATTRIBUTES;
    const selfClosing = text.charCodeAt(this.end) === SLASH;
    if (selfClosing) this.end++;
    if (!attrs || text.charCodeAt(this.end++) !== GREATER_THAN) return undefined;
    const type = isEndTag ? this.#tokenTypes.END_TAG : this.#tokenTypes.START_TAG;
    return { type, tagName: name.text, tagID: name.id, selfClosing, ackSelfClosing: false, attrs, location: null };
  }

  #readAttributes(text: string): Token.Attribute[] | undefined {
    const attributes = this.#attributes;
    let count = 0;
    while (isSpace(text.charCodeAt(this.end))) {
      const name = readName(text, ++this.end).text;
      if (name === '') continue;
      this.end += name.length;
      const value = text.charCodeAt(this.end) === EQUALS ? this.#readValue(text) : '';
      if (value === undefined || count === FEW_ATTRIBUTES) return undefined;
      for (let index = 0; index < count; index++) if (attributes[index]?.name === name) return undefined;
      attributes[count++] = { name, value };
    }
    return attributes.slice(0, count);
  }

  #readValue(text: string): string | undefined {
    const quote = text.charCodeAt(this.end + 1);
    const isQuoted = quote === DOUBLE_QUOTE || quote === SINGLE_QUOTE;
    const start = this.end + (isQuoted ? 2 : 1);
    for (let at = start; ; at++) {
      const code = text.charCodeAt(at);
      if (!isLiteral(code)) return undefined;
      if (isQuoted ? code === quote : code === GREATER_THAN || isSpace(code)) {
        this.end = isQuoted ? at + 1 : at;
        // A value may still follow, after the space.
        return isQuoted || at > start ? text.slice(start, at) : undefined;
      }
    }
  }
}
