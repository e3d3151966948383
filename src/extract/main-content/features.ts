import { groupBy } from '../../util/maps.js';
import { isHeading, isMain, kindOf } from '../dom/search.js';
import { NAME_HINT_LIST, type NameHint, PHRASE_PATTERNS } from './hints.js';
import { Block, Box, type Outline } from './outline.js';
import { longWords, PageProfile, ratio } from './page-profile.js';

// Each block is described by a row of numbers, which the model refers to by position. After a change to them, to the
// hints or to the outline, train it again with bench/content/train.ts.

const TAG_GROUPS = [
  'p',
  'li',
  'td th',
  'pre dd dt',
  'blockquote',
  'figure',
  'form',
  'header',
  'footer aside',
  'article',
  'section',
];
const GROUP_BY_TAG = new Map(TAG_GROUPS.flatMap((tags, group) => tags.split(' ').map((tag) => [tag, group])));
const ENDINGS = [/[.。]["”)]?$/, /[?!]$/, /:$/, /(?:\.\.\.|…)\]?$/];
/** How many boxes around a block are described, not counting mere wrappers. */
const LEVELS = 3;
/** A text's kind shows in this many of its characters. */
const SAMPLE_LENGTH = 200;

/** What a box passes down to the blocks within it. */
interface Surroundings {
  /** For each name hint and tag group, how small the nearest such box is: 0 for none, near 1 for a small one. */
  marks: readonly number[];
  /** The nearest boxes that hold more than the one within them. */
  levels: readonly Box[];
  /** The most siblings of one kind among the boxes around, and the size of one of them. */
  repeats: number;
  repeatedWords: number;
  /** The share of the page's prose in the smallest box that holds both this one and the core, or the title. */
  withCore: number;
  withTitle: number;
  /** How many boxes down it is from the one that it shares with the core. */
  belowCore: number;
  isInMain: boolean;
}

const OUTERMOST: Surroundings = {
  marks: [...NAME_HINT_LIST, ...TAG_GROUPS].map(() => 0),
  levels: [],
  repeats: 0,
  repeatedWords: 0,
  withCore: 1,
  withTitle: -1,
  belowCore: 0,
  isInMain: false,
};

function marked(marks: readonly number[], hints: readonly NameHint[], value: number, tag = ''): readonly number[] {
  const group = GROUP_BY_TAG.get(tag);
  if (hints.length === 0 && group === undefined) return marks;
  const copy = [...marks];
  for (const hint of hints) copy[NAME_HINT_LIST.indexOf(hint)] = value;
  if (group !== undefined) copy[NAME_HINT_LIST.length + group] = value;
  return copy;
}

function headingLevel({ node }: Box): number {
  return isHeading(node) ? Number(node.nodeName[1]) : 0;
}

function textFeatures({ text, words, lengthIn, images, controls, box }: Block, sample: string): number[] {
  const count = (pattern: RegExp): number => sample.length - sample.replace(pattern, '').length;
  return [
    words,
    text.length / words,
    ...Object.values(lengthIn).map((length) => length / text.length),
    images,
    controls,
    headingLevel(box),
    count(/[,.;，。、]/g),
    count(/\d/g) / sample.length,
    count(/[A-Z]/g) / sample.length,
    Number(/[$£€¥₹]/.test(sample)),
    ENDINGS.findLastIndex((ending) => ending.test(text.slice(-4))),
  ];
}

function boxFeatures({ words, linkWords, proseWords, blocks, images, controls, headings }: Box, root: Box): number[] {
  const perBlock = [words, images, controls, headings].map((amount) => ratio(amount, blocks));
  return [words, ratio(words, root.words), ratio(linkWords, words), ratio(proseWords, words), ...perBlock];
}

/** Walks an outline in reading order. */
class Describer {
  readonly rows: number[][] = [];
  readonly #outline: Outline;
  readonly #page: PageProfile;
  readonly #seenTexts = new Set<string>();
  readonly #passed = { words: 0, proseWords: 0, wordsAfterCore: 0 };
  /** What the latest heading began. */
  #section: { phrase: number; level: number; words: number; box?: Box } = { phrase: -1, level: 0, words: 0 };

  constructor(outline: Outline, declaredKind: string) {
    this.#outline = outline;
    this.#page = new PageProfile(outline, declaredKind);
  }

  descend(box: Box, outer: Surroundings, siblings: number): void {
    const around = this.#surroundings(box, outer, siblings);
    const kinds = box.children.map((child) => (child instanceof Box && child.blocks > 1 ? kindOf(child.node) : ''));
    const alike = groupBy(kinds, (kind) => kind);
    for (const [index, child] of box.children.entries()) {
      if (child.words === 0) continue;
      if (child instanceof Block) this.#describe(child, around);
      else this.descend(child, around, alike.get(kinds[index] as string)?.length ?? 1);
    }
  }

  #surroundings(box: Box, outer: Surroundings, siblings: number): Surroundings {
    const { root, heading } = this.#outline;
    const { node, blocks, words } = box;
    const share = ratio(box.proseWords, root.proseWords);
    const holdsCore = node.contains(this.#page.core.node);
    const isLevel = blocks > 1 && blocks !== outer.levels[0]?.blocks;
    const isRepeated = blocks > 1 && siblings > outer.repeats;
    return {
      marks: marked(outer.marks, node.nodeName === 'body' ? [] : box.hints, 1.01 - words / root.words, node.nodeName),
      levels: isLevel ? [box, ...outer.levels.slice(0, LEVELS - 1)] : outer.levels,
      repeats: isRepeated ? siblings : outer.repeats,
      repeatedWords: isRepeated ? words : outer.repeatedWords,
      withCore: holdsCore ? share : outer.withCore,
      withTitle: heading && node.contains(heading) ? share : outer.withTitle,
      belowCore: holdsCore ? 0 : outer.belowCore + 1,
      isInMain: outer.isInMain || isMain(node),
    };
  }

  #describe(block: Block, around: Surroundings): void {
    const { root, blocks } = this.#outline;
    const { core, titleWords, wordsBeforeTitle, copies, features } = this.#page;
    const { text, box, words, proseWords } = block;
    const passed = this.#passed;
    const sample = text.slice(0, SAMPLE_LENGTH);
    const phrase = PHRASE_PATTERNS.findIndex((pattern) => pattern.test(sample));
    const level = headingLevel(box);
    if (level > 0) this.#section = { phrase, level, words: 0, box: around.levels[0] };
    const section = this.#section;
    const sectionPhrase = section.box?.node.contains(box.node) ? section.phrase : -1;
    const side = block.start < core.node.order ? -1 : Number(block.start > core.node.end);

    const row = textFeatures(block, sample);
    // A short text is often named on an inline element.
    row.push(...features, ...marked(around.marks, proseWords ? [] : block.hints, 1));
    row.push(around.repeats, around.repeatedWords, around.withCore, around.withTitle, around.belowCore);
    row.push(Number(around.isInMain), side, passed.words - wordsBeforeTitle, passed.wordsAfterCore);
    row.push(ratio(passed.proseWords, root.proseWords), root.proseWords - passed.proseWords - proseWords);
    row.push(copies.get(text) ?? 1, Number(this.#seenTexts.has(text)), section.level, section.words);
    row.push(longWords(sample).filter((word) => titleWords.has(word)).length);
    for (const index of PHRASE_PATTERNS.keys()) row.push(Number(phrase === index), Number(sectionPhrase === index));
    for (const offset of [-2, -1, 1, 2]) {
      const neighbour = blocks[this.rows.length + offset];
      row.push(neighbour?.words ?? 0, neighbour ? neighbour.linkWords / neighbour.words : 0);
    }
    for (let index = 0; index < LEVELS; index++) row.push(...boxFeatures(around.levels[index] ?? root, root));
    this.rows.push(row);

    this.#seenTexts.add(text);
    section.words += words;
    passed.words += words;
    passed.proseWords += proseWords;
    if (side > 0) passed.wordsAfterCore += words;
  }
}

/** The features of each of an outline's blocks, in order. `declaredKind` is what the page calls itself. */
export function blockFeatures(outline: Outline, declaredKind: string): number[][] {
  const describer = new Describer(outline, declaredKind);
  describer.descend(outline.root, OUTERMOST, 1);
  return describer.rows;
}
