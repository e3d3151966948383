import { causeOf, type Doubt, describeDoubt } from '../../core/evidence.js';

const FEWEST_PAGES_WORTH_TELLING = 2;
const MOST_BLOCKERS_TOLD = 3;
const MOST_BLOCKERS_COUNTED = 10_000;

/** Counts what keeps pages from being skipped, to tell the user at the end which setting would mend it. */
export class SkipBlockers {
  readonly #pages = new Map<string, number>();

  addDoubts(doubts: readonly Doubt[]): void {
    const named = doubts.filter((doubt) => doubt.cause !== '');
    const sentences = named.map((doubt) => `cannot be skipped: ${describeDoubt(doubt)}. ${doubt.remedy ?? ''}`.trim());
    for (const sentence of new Set(sentences)) this.#add(sentence);
  }

  /** A request changed, the page was rendered for it, and its callback yielded just what it had before. */
  addNeedlessRender(url: string): void {
    this.#add(
      `were rendered only because ${causeOf('GET', url)} changed, and gave the same as before. ` +
        'If it never matters to your items, add it to ignoreRequests.',
    );
  }

  report(tell: (sentence: string) => void): void {
    const common = [...this.#pages].filter(([, pages]) => pages >= FEWEST_PAGES_WORTH_TELLING);
    for (const [sentence, pages] of common.sort((a, b) => b[1] - a[1]).slice(0, MOST_BLOCKERS_TOLD)) {
      tell(`${pages} pages ${sentence}`);
    }
  }

  #add(sentence: string): void {
    const pages = this.#pages.get(sentence) ?? 0;
    if (pages > 0 || this.#pages.size < MOST_BLOCKERS_COUNTED) this.#pages.set(sentence, pages + 1);
  }
}
