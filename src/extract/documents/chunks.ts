import { hash } from 'node:crypto';
import { detached } from '../dom/text.js';
import { blockTokens, plainWords } from './markdown-reader.js';

/** A section of a Markdown text, or a part of a long one. */
export interface Chunk {
  /** Unique in its text, and the same after edits to other sections. */
  id: string;
  /** The headings that lead to it, outermost first. Empty for what precedes the first heading. */
  headings: string[];
  /** Markdown. A section's first chunk starts with its heading. */
  text: string;
}

/** How `chunks()` splits. */
export interface ChunkOptions {
  /** In characters. Only a code block or a table's row may be longer. @default 2000 */
  maxLength?: number;
}

/** A stretch of the text, by offsets. */
interface Span {
  start: number;
  end: number;
  /** For a row, the header of its table. */
  header?: string;
}

interface Block extends Span {
  tag: string;
  children: Block[];
  /** A heading's Markdown. */
  content: string;
}

interface Section {
  path: { level: number; words: string }[];
  blocks: Block[];
}

const DEFAULT_MAX_LENGTH = 2000;
/** Where prose may be cut, best first: after a line, a sentence, a word, or any whole character. */
const CUTS = [/[^\n]*\n|.+/gs, /.*?(?:[.!?]\s+|[。！？]|$)/gs, /\S*\s*/g, /./gsu];

function blocksOf(text: string): Block[] {
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const open = [{ children: [] as Block[], content: '' }];
  for (const { nesting, map, tag, type, content } of blockTokens(text)) {
    const parent = open.at(-1) as Block;
    const [start = 0, end = 0] = (map ?? []).map((line) => lineStarts[line] ?? text.length);
    const block = { start, end, tag, children: [], content: '' };
    if (type === 'inline') parent.content = content;
    else if (nesting < 0) open.pop();
    else if (map) parent.children.push(block);
    if (nesting > 0) open.push(block);
  }
  return open[0]?.children ?? [];
}

function sectionsOf(blocks: Block[]): Section[] {
  const sections: Section[] = [{ path: [], blocks: [] }];
  for (const block of blocks) {
    const current = sections.at(-1) as Section;
    const level = Number(/^h(\d)$/.exec(block.tag)?.[1]);
    if (!level) current.blocks.push(block);
    else {
      const outer = current.path.filter((heading) => heading.level < level);
      sections.push({ path: [...outer, { level, words: detached(plainWords(block.content)) }], blocks: [block] });
    }
  }
  return sections;
}

class Splitter {
  readonly #text: string;
  readonly #maxLength: number;

  constructor(text: string, maxLength: number) {
    this.#text = text;
    this.#maxLength = maxLength;
  }

  /** The blocks' text, in parts that each hold as much as fits. */
  split(blocks: Block[]): string[] {
    const parts: Span[] = [];
    for (const span of blocks.flatMap((block) => this.#spansOf(block))) {
      const last = parts.at(-1);
      if (last && this.#fits({ ...last, end: span.end })) last.end = span.end;
      else parts.push({ ...span, header: this.#fits(span) ? span.header : undefined });
    }
    return parts.map((part) => this.textOf(part)).filter(Boolean);
  }

  textOf({ start, end, header = '' }: Span): string {
    return header + this.#text.slice(start, end).trimEnd();
  }

  #fits(span: Span): boolean {
    return (span.header?.length ?? 0) + this.#text.slice(span.start, span.end).trimEnd().length <= this.#maxLength;
  }

  /** The block itself if it fits, or else the largest pieces of it that do. */
  #spansOf(block: Block): Span[] {
    const { start, end, tag, children } = block;
    if (this.#fits(block) || tag === 'code') return [{ start, end }];
    if (tag === 'table') return this.#rowsOf(block);
    if (children.length === 0) return this.#cut({ start, end }, 0);
    // A list's marker may stand on a line before its item's first block.
    return children.flatMap((child, index) => this.#spansOf(index === 0 ? { ...child, start } : child));
  }

  #rowsOf(table: Block): Span[] {
    const [first, ...rest] = table.children[1]?.children ?? [];
    if (!first) return [table];
    const header = this.#text.slice(table.start, first.start);
    const opening = { start: table.start, end: first.end };
    const openings = this.#fits(opening) ? [opening] : [{ start: table.start, end: first.start }, first];
    return [...openings, ...rest.map(({ start, end }) => ({ start, end, header }))];
  }

  #cut(span: Span, coarseness: number): Span[] {
    const piece = CUTS[coarseness];
    if (!piece || this.#fits(span)) return [span];
    return [...this.#text.slice(span.start, span.end).matchAll(piece)].flatMap(({ 0: { length }, index }) =>
      length ? this.#cut({ start: span.start + index, end: span.start + index + length }, coarseness + 1) : [],
    );
  }
}

/** A chunk is known by its headings. Where several share them, the later ones are known by their text as well. */
function withIds(parts: Omit<Chunk, 'id'>[]): Chunk[] {
  const counts = new Map<string, number>();
  const countOf = (name: string): number => counts.set(name, (counts.get(name) ?? 0) + 1).get(name) as number;
  return parts.map((part) => {
    const path = JSON.stringify(part.headings);
    const name = countOf(path) === 1 ? path : `${path}${part.text}\n${countOf(path + part.text)}`;
    return { id: hash('sha256', name).slice(0, 16), ...part };
  });
}

/** Splits Markdown into its sections, for a retrieval index. A long section is split between its blocks. */
export function chunks(markdown: string, { maxLength = DEFAULT_MAX_LENGTH }: ChunkOptions = {}): Chunk[] {
  if (typeof markdown !== 'string')
    throw new TypeError(`chunks() needs Markdown as a string, such as mainContent().markdown, not ${typeof markdown}.`);
  if (typeof maxLength !== 'number' || !(maxLength >= 1))
    throw new TypeError(`Invalid option "maxLength": expected a number, 1 or more, but got ${String(maxLength)}.`);
  const text = markdown.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const splitter = new Splitter(text, maxLength);
  const sections = sectionsOf(blocksOf(text));
  const parts = sections.flatMap(({ path, blocks }, index) => {
    const texts = splitter.split(blocks);
    // A heading alone is not worth embedding, where other chunks have it among their headings.
    const isNamedLater = texts.length > 1 || (sections[index + 1]?.path.length ?? 0) > path.length;
    if (path.length > 0 && isNamedLater && texts[0] === splitter.textOf(blocks[0] as Block)) texts.shift();
    return texts.map((part) => ({ headings: path.map(({ words }) => words), text: detached(part) }));
  });
  return withIds(parts);
}
