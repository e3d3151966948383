import { checkRoomForCopy } from '../dom/memory-limit.js';
import { parseElement } from '../dom/parse.js';
import type { Tree, TreeNode } from '../dom/tree.js';
import { readableCopy } from '../formats/readable-copy.js';
import { linkOfMatch, type Match, valueOfMatch } from './match.js';
import { css, type Query, xpath } from './query.js';
import { removedNodes, selectFrom } from './select.js';
import { type OnQuery, type SelectionStep, traceOf } from './trace.js';

/** How a traced selection came about, so that its counterpart can be found in another document. */
interface Origin {
  readonly onQuery: OnQuery;
  readonly steps: readonly SelectionStep[];
}

/**
 * What a query matched. Iterating gives a selection for each match.
 *
 * @example
 * ```ts
 * for (const card of response.css('.card')) console.log(card.css('h2::text').get());
 * ```
 */
export class Selection implements Iterable<Selection> {
  readonly #matches: Match[];
  readonly #origin: Origin | undefined;

  private constructor(matches: unknown, origin?: unknown) {
    this.#matches = matches as Match[];
    this.#origin = origin as Origin | undefined;
  }

  /** @internal A whole document. `onQuery` is told of every read of it, and of the selections that come from it. */
  static ofDocument({ root }: Tree, onQuery?: OnQuery): Selection {
    return new Selection([{ node: root }], onQuery && { onQuery, steps: [] });
  }

  /** A selection with one element for each outer-HTML string. Their links resolve against `baseUrl`, with queries in `encoding`. */
  static fromHtml(fragments: readonly string[], baseUrl: string, encoding?: string): Selection {
    return Selection.fromElements(
      fragments.map((html) => ({ html, baseUrl })),
      encoding,
    );
  }

  /** @internal The same for elements of several pages. */
  static fromElements(elements: readonly { html: string; baseUrl: string }[], encoding?: string): Selection {
    return new Selection(elements.map(({ html, baseUrl }) => ({ node: parseElement(html, baseUrl, encoding) })));
  }

  /** The number of matches. */
  get length(): number {
    return this.#read('length', this.#matches.length, this.#matches.length > 0);
  }

  /** The first match's value: text, an attribute, or an element's outer HTML. */
  get(): string | undefined {
    const [first] = this.#matches;
    return this.#read('get', first && valueOfMatch(first));
  }

  /** Every match's value. */
  getAll(): string[] {
    return this.#read('getAll', this.#matches.map(valueOfMatch));
  }

  /**
   * An absolute URL for each match that has one: an element's `href`, else its `src`, else in XML its text;
   * or the value of a text or attribute match.
   */
  links(): string[] {
    return this.#read(
      'links',
      this.#matches.map(linkOfMatch).filter((link) => link !== undefined),
    );
  }

  /** Queries each matched element and what it holds. */
  css(query: string): Selection {
    return this.select(css(query));
  }

  /** Queries from each match. Start with `.//` to stay within it, as `//` searches the whole document. */
  xpath(query: string): Selection {
    return this.select(xpath(query));
  }

  /** Each match, as a selection of its own. */
  *[Symbol.iterator](): Iterator<Selection> {
    const { length } = this;
    for (let index = 0; index < length; index++) {
      yield this.derive({ from: index, to: index + 1 });
    }
  }

  /** @internal The matches as a visitor reads them, which is what Markdown and clean HTML are written from. */
  readable(removals: readonly Query[] = []): TreeNode {
    const tree = this.#matches[0]?.node.tree;
    if (tree) checkRoomForCopy(tree);
    return readableCopy(this.#matches, tree && removedNodes(tree, removals));
  }

  /** @internal */
  select(query: Query, isConfined = false): Selection {
    return this.derive({ query, isConfined });
  }

  /** @internal */
  derive(step: SelectionStep): Selection {
    const origin = this.#origin;
    return new Selection(
      'query' in step
        ? this.#matches.flatMap((match) => selectFrom(match, step.query, step.isConfined))
        : this.#matches.slice(step.from, step.to),
      origin && { onQuery: origin.onQuery, steps: [...origin.steps, step] },
    );
  }

  #read<T>(call: string, answer: T, found?: boolean): T {
    this.#origin?.onQuery(traceOf({ steps: this.#origin.steps, call }, answer, found));
    return answer;
  }
}
