// Markdown has no end tags: whether `*` emphasises depends on the characters beside it. So a paragraph is gathered as
// a flat list of spans, and its delimiters and escapes are chosen only when all its neighbours are known.

/** The bits of a span's `marks`. */
export const MARK = { struck: 1, strong: 2, emphasis: 4 };
const MARKS = Object.values(MARK);
const DELIMITERS = { [MARK.struck]: '~~', [MARK.strong]: '**', [MARK.emphasis]: '*' };

/** What holds the spans. Only a paragraph may have several lines, and `|` ends a cell. */
export type Container = 'paragraph' | 'heading' | 'cell';

export interface Span {
  kind: 'text' | 'code' | 'break' | 'link' | 'image' | 'formula' | 'footnote';
  /** The text, URL, TeX or label. */
  value: string;
  marks: number;
  /** A link's content, or an image's description. */
  children?: Span[];
}

/** A span with no white space at its ends. */
interface Word extends Span {
  gapBefore: '' | ' ' | '\n';
  /** The marks that go on across the gap. */
  gapMarks: number;
}

interface Piece {
  kind: 'text' | 'syntax' | 'opener' | 'closer';
  value: string;
  /** Whether a text's first or last character must be a character reference, for a delimiter beside it to count. */
  encodesFirst?: boolean;
  encodesLast?: boolean;
}

const ALL_MARKS = 7;
/** Readers disagree on whether symbols are punctuation, so each test takes the careful side. */
const MAY_BE_PUNCTUATION = /[\p{P}\p{S}\p{Cs}]/u;
const SURELY_PARTS_WORDS = /[ \n\p{P}$+<=>^`|~]/u;
const SYNTAX = /[*`[\]~$|]|\\(?![\p{L}\d])|<(?! )|&(?=#?\w+;)|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu;
const BLOCK_SYNTAX = /^(?:\d{1,9}(?=[.)](?: |$))|(?=>|(?:[-+]|#{1,6})(?: |$)|[-=:| ]+$))/gm;

export function fenceFor(code: string, shortest: number): string {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), shortest));
}

/** TeX is not escaped, but a reader that knows no formulas must find no tag, link or code in it. */
export function inertTex(tex: string): string {
  return tex
    .replace(/<(?=[/!?]|[a-z][a-z\d-]*(?:[\s/>]|$)|[a-z][\w+.-]*:)/gi, '< ')
    .replace(/\](?=[(:[])/g, '] ')
    .replace(/\\?[$`]|\\\\/g, (sign) => (sign === '\\\\' ? sign : sign.endsWith('$') ? '\\$' : '\\lq '));
}

/** Moves white space out of marks and links, and joins neighbours of one kind. */
function wordsOf(spans: readonly Span[]): Word[] {
  const words: Word[] = [];
  let gap: Word['gapBefore'] = '';
  let gapMarks = ALL_MARKS;
  /** Code may have an element for each of its words, with the spaces between them. */
  let isInCode = false;
  const part = (marks: number, wanted: Word['gapBefore'] = ' '): void => {
    if (gap !== '\n') gap = wanted;
    gapMarks &= marks;
  };
  const add = ({ kind, marks, children }: Span, value: string): void => {
    const last = words.at(-1);
    const continues = last?.kind === kind && last.marks === marks && (gapMarks & marks) === marks && gap !== '\n';
    if (continues && (kind === 'text' || (kind === 'code' && (isInCode || !gap)))) last.value += gap + value;
    else {
      // The signs of two formulas that touch would read as `$$`.
      const gapBefore = last ? gap || (kind === 'formula' && last.kind === kind ? ' ' : '') : '';
      words.push({ kind, value, marks, children, gapBefore, gapMarks });
    }
    gap = '';
    gapMarks = ALL_MARKS;
    isInCode = kind === 'code';
  };
  const isBlank = (span?: Span, end = 0): boolean => span?.kind === 'break' || /\s/.test(span?.value.at(end) ?? '');

  for (const span of spans) {
    const { kind, value, marks, children } = span;
    isInCode &&= kind === 'code';
    if (kind === 'break') part(marks, '\n');
    else if (kind === 'text' || kind === 'code') {
      const trimmed = value.trim();
      if (isBlank(span)) part(marks);
      if (trimmed) add(span, trimmed.replace(/[\t\n\v\f\r \u2028\u2029]{2,}|[\t\n\v\f\r\u2028\u2029]/g, ' '));
      if (isBlank(span, -1)) part(marks);
    } else if (kind === 'link' && children) {
      if (isBlank(children[0])) part(marks);
      if (children.some((child) => child.value.trim())) add(span, value);
      if (isBlank(children.at(-1), -1)) part(marks);
    } else add(span, value);
  }
  return words;
}

/** Of marks that begin together, the one that lasts longest must be the outermost. */
function outermostFirst(marks: number, words: readonly Word[], start: number): number[] {
  const order: number[] = [];
  let open = marks;
  for (let index = start + 1; open & (open - 1); index++) {
    const word = words[index];
    const lasting = word ? open & word.marks & word.gapMarks : 0;
    if (lasting !== open) order.unshift(...MARKS.filter((mark) => mark & open & ~lasting));
    open = lasting;
  }
  return open ? [open, ...order] : order;
}

/** The first or last UTF-16 unit of a piece as it will be written. The end of a line counts as a space. */
function edgeOf(piece: Piece | undefined, end: 0 | -1): string {
  if (!piece) return ' ';
  const isEncoded = end === 0 ? piece.encodesFirst : piece.encodesLast;
  const isWhollyEncoded = (piece.encodesFirst || piece.encodesLast) && /^.$/su.test(piece.value);
  return isEncoded || isWhollyEncoded ? '&' : (piece.value.at(end) as string);
}

/** A delimiter with punctuation inside it counts only with punctuation or a space outside it, and `_` always needs that. */
function makeDelimitersCount(pieces: readonly Piece[]): void {
  const fails = (index: number, inwards: 1 | -1): boolean =>
    (pieces[index]?.value === '_' || MAY_BE_PUNCTUATION.test(edgeOf(pieces[index + inwards], inwards > 0 ? 0 : -1))) &&
    !SURELY_PARTS_WORDS.test(edgeOf(pieces[index - inwards], inwards > 0 ? -1 : 0));
  // A character reference is punctuation itself, so each may call for another further out.
  for (let index = 0; index < pieces.length; index++)
    if (pieces[index]?.kind === 'closer' && fails(index, -1)) (pieces[index + 1] as Piece).encodesFirst = true;
  for (let index = pieces.length - 1; index > 0; index--)
    if (pieces[index]?.kind === 'opener' && fails(index, 1)) (pieces[index - 1] as Piece).encodesLast = true;
}

function reference(character: string): string {
  return character && `&#${character.codePointAt(0)};`;
}

/** How often a sign may end up in the Markdown. */
function countOf(sign: '$' | '~', spans: readonly Span[]): number {
  let count = 0;
  for (const { kind, value, marks, children } of spans) {
    if (sign === '$' ? kind === 'formula' : marks & MARK.struck) return 2;
    if (value.includes(sign)) count += value.indexOf(sign) === value.lastIndexOf(sign) ? 1 : 2;
    if (children) count += countOf(sign, children);
  }
  return count;
}

class InlineWriter {
  readonly #container: Container;
  /** The signs that mean nothing here. A lone `$` or `~` has no partner, so a price stays as it is. */
  readonly #harmless: string;

  constructor(spans: readonly Span[], container: Container) {
    this.#container = container;
    const lone = (['$', '~'] as const).filter((sign) => countOf(sign, spans) < 2);
    this.#harmless = lone.join('') + (container === 'cell' ? '' : '|');
  }

  write(spans: readonly Span[], isInLink: boolean): string {
    const pieces = this.#piecesOf(wordsOf(spans), isInLink);
    makeDelimitersCount(pieces);
    let markdown = '';
    for (const [index, piece] of pieces.entries())
      markdown += piece.kind === 'text' ? this.#text(piece, pieces[index - 1], pieces[index + 1]) : piece.value;
    return markdown;
  }

  #piecesOf(words: readonly Word[], isInLink: boolean): Piece[] {
    const pieces: Piece[] = [];
    const open: number[] = [];
    const emphases: [opener: number, closer: number][] = [];
    let openMarks = 0;
    let emphasisStart = 0;
    const add = (kind: Piece['kind'], value: string): void => {
      const last = pieces.at(-1);
      if (kind === 'text' && last?.kind === kind) last.value += value;
      else pieces.push({ kind, value });
    };
    const closeAllBut = (lasting: number): void => {
      while (openMarks & ~lasting) {
        const mark = open.pop() as number;
        openMarks &= ~mark;
        if (mark === MARK.emphasis) emphases.push([emphasisStart, pieces.length]);
        add('closer', DELIMITERS[mark] as string);
      }
    };

    for (const [index, word] of words.entries()) {
      closeAllBut(word.marks & word.gapMarks);
      if (word.gapBefore === '\n' && this.#container === 'paragraph') add('syntax', '  \n');
      else if (word.gapBefore) add('text', ' ');
      for (const mark of outermostFirst(word.marks & ~openMarks, words, index)) {
        open.push(mark);
        openMarks |= mark;
        if (mark === MARK.emphasis) emphasisStart = pieces.length;
        add('opener', DELIMITERS[mark] as string);
      }
      const syntax = this.#syntaxOf(word, isInLink);
      add(syntax === undefined ? 'text' : 'syntax', syntax ?? word.value);
    }
    closeAllBut(0);

    // A `*` beside a `**` would join it in one run, which a reader may split otherwise.
    const touchesStrong = (index: number): boolean =>
      [pieces[index - 1], pieces[index + 1]].some((piece) => piece?.kind !== 'text' && piece?.value === '**');
    for (const ends of emphases)
      if (ends.some(touchesStrong)) for (const end of ends) (pieces[end] as Piece).value = '_';
    return pieces;
  }

  /** Nothing for what is written as text. */
  #syntaxOf({ kind, value, children = [] }: Word, isInLink: boolean): string | undefined {
    const isInCell = this.#container === 'cell';
    switch (kind) {
      case 'code': {
        // Nothing can be escaped in code, and these would end the cell, or turn the link into a definition.
        if ((isInCell && value.includes('\\|')) || (isInLink && value.includes(']:'))) return undefined;
        const fence = fenceFor(value, 1);
        const padding = value.startsWith('`') || value.endsWith('`') ? ' ' : '';
        return fence + padding + (isInCell ? value.replaceAll('|', '\\|') : value) + padding + fence;
      }
      case 'link':
      case 'image': {
        const text = this.write(children, true).replace(/^\^/, '\\^');
        const url = value.replace(/[\\()<>|]|&(?=#?\w+;)/g, '\\$&').replaceAll(' ', '%20');
        return `${kind === 'image' ? '!' : ''}[${text}](${url})`;
      }
      case 'formula': {
        const tex = inertTex(value.replace(/\s+/g, ' '));
        return `$${isInCell ? tex.replaceAll('\\|', '\\Vert ').replaceAll('|', '\\vert ').trimEnd() : tex}$`;
      }
      case 'footnote':
        return `[^${value}]`;
      default:
        return undefined;
    }
  }

  #text({ value, encodesFirst, encodesLast }: Piece, before?: Piece, after?: Piece): string {
    const first = encodesFirst ? String.fromCodePoint(value.codePointAt(0) as number) : '';
    const last = encodesLast && value !== first ? ([...value.slice(-2)].at(-1) as string) : '';
    let text = value
      .slice(first.length, value.length - last.length)
      .replace(SYNTAX, (sign) => (this.#harmless.includes(sign) ? sign : `\\${sign}`));
    if (/:\/\/|www\.|@/i.test(text)) text = withoutGreedyLinks(text, before !== undefined, after !== undefined);
    if (!last && after?.value.startsWith('[') && text.endsWith('!')) text = `${text.slice(0, -1)}\\!`;
    if (!first && before?.value.startsWith('[^') && /^[(:]/.test(text)) text = `\\${text}`;
    return reference(first) + text + reference(last);
  }
}

/** GitHub links a bare address up to the next space, and would take the escapes and delimiters there as part of it. */
function withoutGreedyLinks(text: string, hasSyntaxBefore: boolean, hasSyntaxAfter: boolean): string {
  const words = text.split(' ');
  const isAtRisk = (word: string, index: number): boolean =>
    word.includes('\\') ||
    (hasSyntaxAfter && index === words.length - 1) ||
    (hasSyntaxBefore && index === 0 && word.includes('@'));
  return words
    .map((word, index) => (isAtRisk(word, index) ? word.replace(/:(?=\/\/)|(?<=www)\.|(?<=.)@/gi, '\\$&') : word))
    .join(' ');
}

/** Markdown that a CommonMark or GFM reader turns back into these spans. */
export function writeInline(spans: readonly Span[], container: Container): string {
  const markdown = new InlineWriter(spans, container).write(spans, false);
  if (container === 'heading') return markdown.replace(/(?<=^| )#+$/, '\\$&');
  return container === 'paragraph' ? markdown.replace(BLOCK_SYNTAX, '$&\\') : markdown;
}
