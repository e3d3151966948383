import { isMain } from '../dom/search.js';
import type { Amounts, Box, Outline } from './outline.js';

const PAGE_KINDS = [/Article|BlogPosting/, /\barticle\b/, /\bproduct/i, /Forum|QAPage/, /Collection|ItemList/];

export function ratio(part: number, whole: number): number {
  return whole > 0 ? part / whole : 0;
}

export function longWords(text: string): string[] {
  return text.toLowerCase().match(/\p{L}{4,}/gu) ?? [];
}

function isInPost(box: Box | undefined): boolean {
  return box !== undefined && (box.hints.includes('post') || isInPost(box.parent));
}

function coreOf({ blocks, root }: Outline): { core: Box; prose: number } {
  const scores = new Map<Box, number>();
  for (const block of blocks.filter(({ proseWords }) => proseWords > 0)) {
    let inner: Amounts = block;
    let share = 1;
    for (let box: Box | undefined = block.box; box && share > 0.2; box = box.parent) {
      if (box.blocks === inner.blocks) continue;
      scores.set(box, (scores.get(box) ?? 0) + block.proseWords * share);
      share /= 2;
      inner = box;
    }
  }
  let best = { core: root, prose: 0 };
  for (const [core, prose] of scores) if (prose > best.prose) best = { core, prose };
  return best;
}

/** What is true of a page as a whole, against which each of its blocks is judged. */
export class PageProfile {
  /** The box with the most prose directly within it, as the body of an article is. */
  readonly core: Box;
  readonly titleWords: ReadonlySet<string>;
  readonly wordsBeforeTitle: number = 0;
  /** How often each text occurs. */
  readonly copies = new Map<string, number>();
  readonly features: readonly number[];

  /** `declaredKind` is what the page calls itself. */
  constructor(outline: Outline, declaredKind: string) {
    const { root, blocks, heading } = outline;
    const { core, prose } = coreOf(outline);
    this.core = core;
    this.titleWords = new Set(longWords(blocks.find(({ box }) => heading?.contains(box.node))?.text ?? ''));
    let postWords = 0;
    for (const { text, words, box } of blocks) {
      this.copies.set(text, (this.copies.get(text) ?? 0) + 1);
      if (heading && box.node.end < heading.order) this.wordsBeforeTitle += words;
      if (isInPost(box)) postWords += words;
    }
    this.features = [
      root.words,
      core.proseWords,
      ...[root.proseWords, root.linkWords, root.images, postWords].map((amount) => ratio(amount, root.words)),
      ratio(prose, root.proseWords),
      ratio(core.proseWords, root.proseWords),
      Number(heading !== undefined && core.node.contains(heading)),
      Number(root.node.find(isMain) !== undefined),
      ...PAGE_KINDS.map((kind) => Number(kind.test(declaredKind))),
    ];
  }
}
