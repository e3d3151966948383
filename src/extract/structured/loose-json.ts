import { parseExactJson } from '../../util/json.js';

/** Deeper data is taken for broken, since walking or exporting it would overflow the stack. */
export const MAX_DATA_DEPTH = 200;

const SKIPPED = /\s+|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|<!--|-->|<!\[CDATA\[|\]\]>|\p{Cc}/uy;
const WORD = /[\w$@.+-]+|![01]/y;
const JS_VALUES: Record<string, string> = { undefined: 'null', NaN: 'null', '!0': 'true', '!1': 'false' };

export interface Literal {
  /** `undefined` when the text holds anything but data. */
  value: unknown;
  /** Where reading stopped. */
  end: number;
}

/**
 * Reads the object, array or string at `start` as templates and bundlers write them: with comments, trailing commas,
 * single quotes, bare keys and raw control characters. It is rewritten as JSON, and never evaluated.
 */
export function readLiteral(text: string, start: number): Literal {
  const tokens: string[] = [];
  let at = start;
  let depth = 0;
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const token = pattern.exec(text)?.[0];
    at += token?.length ?? 0;
    return token;
  };

  do {
    while (take(SKIPPED));
    const character = text[at] ?? '';
    const last = tokens.at(-1) ?? '';
    // Templates forget a comma, leave a value empty and stop before the last brace.
    if (character === '"' && /[^{[:,]$/.test(last)) tokens.push(',');
    if (last === ':' && /[,}]/.test(character)) tokens.push('null');
    if (character === '' && depth === 1 && /^[}\]]$/.test(last)) {
      tokens.push(tokens[0] === '{' ? '}' : ']');
      break;
    }
    if (character === '"' || character === "'") {
      const end = endOfString(text, at);
      tokens.push(jsonString(text.slice(at + 1, end)));
      at = end + 1;
    } else if (/[{}[\]:,]/.test(character)) {
      if (character === ':' && !last.startsWith('"')) tokens[tokens.length - 1] = `"${last}"`;
      if (last === ',' && /[}\],]/.test(character)) tokens.pop();
      depth += Number(/[{[]/.test(character)) - Number(/[}\]]/.test(character));
      tokens.push(character);
      at++;
    } else {
      const word = take(WORD);
      if (!word) return { value: undefined, end: at + 1 };
      // A barcode may start with a zero, which a number may not.
      tokens.push(Object.hasOwn(JS_VALUES, word) ? (JS_VALUES[word] as string) : word.replace(/^0\d+$/, '"$&"'));
    }
  } while (depth > 0 && depth <= MAX_DATA_DEPTH);

  try {
    return { value: parseExactJson(tokens.join(' ')), end: at };
  } catch {
    return { value: undefined, end: at };
  }
}

/** A quote that no punctuation follows was left unescaped, as in `"A 27" screen"`. */
function endOfString(text: string, start: number): number {
  const isClosing =
    /\s+"[\w@]+"\s*:|\s*(?:[:}\]);]|,\s*(?:["'{}[\],/\d!-]|(?:true|false|null|undefined)\b|[\w$]+\s*:)|\/[/*]|$)/y;
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === text[start]) {
      isClosing.lastIndex = at + 1;
      if (isClosing.test(text)) return at;
    }
  }
  return text.length;
}

function jsonString(written: string): string {
  const escaped = written.replace(/\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|[\s\S])|["\p{Cc}]/gu, (piece) => {
    if (/^\\(?:["\\/bfnrt]|u....)$/.test(piece)) return piece;
    if (/^\\x..$/.test(piece)) return `\\u00${piece.slice(2)}`;
    return JSON.stringify(piece.replace(/^\\/, '')).slice(1, -1);
  });
  return `"${escaped}"`;
}
