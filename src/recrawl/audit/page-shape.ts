import { inspect } from 'node:util';
import { addShapeOf, pageIdOf } from '../../browser/adaptive/data-shape.js';
import { outlineOf } from '../../browser/adaptive/page-traits.js';

const WORD = /\p{L}+|\d+(?:[.,]\d+)*/gu;
const LINE_MARK = /^[^\p{L}\p{N}\s]{1,3}/gmu;
const IN_FULL = { depth: null, maxArrayLength: null, maxStringLength: null, breakLength: Infinity };

/** The document of a page, or one of its data responses. */
export interface Source {
  /** What kind of request it answers. */
  name: string;
  text: string;
  /** Other pages have the very same. */
  isShared: boolean;
}

/**
 * All that new code could tell a page apart by, short of its very values: the markup and the shape of the data that it
 * is made from. Each word of its outputs that is in none of its own sources counts too, since that word may be written
 * in the code itself.
 */
export function shapeOf(url: string, sources: readonly Source[], outputs: unknown): Set<string> {
  const traits = new Set<string>();
  const pageId = pageIdOf(url);
  for (const { name, text, isShared } of sources) {
    traits.add(name);
    if (/^\s*[[{]/.test(text)) addShapeOf(text, name, traits, isShared ? pageId : undefined);
    else {
      const outline = outlineOf(text);
      // The marks that begin lines are the markup of Markdown.
      for (const trait of [...outline.traits, ...outline.data, ...(text.match(LINE_MARK) ?? [])]) traits.add(trait);
    }
  }
  const own = sources.filter(({ isShared }) => !isShared).map(({ text }) => unescaped(text));
  const known = new Set([url, ...own].flatMap((text) => wordsOf(text).flatMap(spellingsOf)));
  for (const word of wordsOf(unescaped(inspect(outputs, IN_FULL)))) {
    if (!known.has(plainSpelling(word))) traits.add(`shows ${word}`);
  }
  return traits;
}

function unescaped(text: string): string {
  return text
    .replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\\[nrt]/g, ' ');
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}

/** The same for 1299.5 and 1,299.50, and for 129950 cents. */
function plainSpelling(word: string): string {
  return word.replace(/[.,]/g, '').replace(/^0+|(?<!0)0+$/g, '');
}

function spellingsOf(word: string): string[] {
  if (!/[.,]/.test(word)) return [plainSpelling(word)];
  return [word, ...word.split(/[.,]/), Number(word).toFixed(2)].map(plainSpelling);
}
