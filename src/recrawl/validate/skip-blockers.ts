import { inspect } from 'node:util';
import { declaresPrefetch } from '../../browser/network/prefetch.js';
import { causeOf, type Doubt, describeDoubt } from '../../core/evidence.js';
import { withoutTokens } from '../noise/tokens.js';
import type { Difference } from './difference.js';

const FEWEST_PAGES_WORTH_TELLING = 2;
const MOST_BLOCKERS_TOLD = 3;
const MOST_BLOCKERS_COUNTED = 10_000;
const WORD = /[\p{L}\p{N}][\p{L}\p{N}.]{2,}/gu;

interface Blocker {
  pages: number;
  sentence: string;
  /** What the user may do about it. */
  advice?: string;
}

/** Counts what keeps pages from being skipped, to tell the user at the end which setting would mend it. */
export class SkipBlockers {
  readonly #blockers = new Map<string, Blocker>();

  addDoubts(doubts: readonly Doubt[]): void {
    const named = doubts.filter((doubt) => doubt.cause !== '');
    for (const [said, { remedy }] of new Map(named.map((doubt) => [withoutTokens(describeDoubt(doubt)), doubt]))) {
      this.#add(said, { sentence: `cannot be skipped: ${said}.`, advice: remedy });
    }
  }

  /** A page was rendered for a difference, and its callback yielded just what it had before. */
  addNeedlessRender(difference: Difference, outputs: readonly unknown[]): void {
    const { dependency, isDocument, isPassing, mayBeNoise, where, excerpt } = difference;
    // What may be noise is learned from this very render.
    if (isPassing || mayBeNoise) return;
    const subject = isDocument ? 'their document' : withoutTokens(causeOf(dependency.method, dependency.url));
    const said = [subject, 'changed', where].filter(Boolean).join(' ');
    const sentence = `were rendered only because ${said}${excerpt ? ` (${excerpt})` : ''}, and gave the same as before.`;
    const advice = 'If it never matters to your items, add it to ignoreRequests.';
    this.#add(said, { sentence, advice: isDocument || mayMatter(difference, outputs) ? undefined : advice });
  }

  report(tell: (sentence: string) => void): void {
    const common = [...this.#blockers.values()].filter(({ pages }) => pages >= FEWEST_PAGES_WORTH_TELLING);
    for (const { pages, sentence, advice } of common.sort((a, b) => b.pages - a.pages).slice(0, MOST_BLOCKERS_TOLD)) {
      tell(`${pages} pages ${sentence} ${advice ?? ''}`.trim());
    }
  }

  /** Advice is given only if it suits every page. */
  #add(key: string, { sentence, advice }: Omit<Blocker, 'pages'>): void {
    const known = this.#blockers.get(key);
    if (known) this.#blockers.set(key, { ...known, pages: known.pages + 1, advice: advice && known.advice });
    else if (this.#blockers.size < MOST_BLOCKERS_COUNTED) this.#blockers.set(key, { pages: 1, sentence, advice });
  }
}

/**
 * Ignoring a request would hide changes if it is code, whose next version may show other items; if a router navigates
 * with its URL; or if the outputs hold some of its text.
 */
function mayMatter({ dependency, response }: Difference, outputs: readonly unknown[]): boolean {
  if (dependency.isCode || Object.entries(dependency.headers).some(declaresPrefetch)) return true;
  const values = inspect(outputs, { depth: null }).replace(/\w+: /g, '');
  const yielded = new Set(values.match(WORD));
  return response?.text.match(WORD)?.some((word) => yielded.has(word)) ?? false;
}
