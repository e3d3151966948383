import type { Content } from '../content.js';
import { parseElement } from '../dom/parse.js';
import { ATTRIBUTE, TEXT } from '../dom/tree.js';
import { toMarkdown } from '../formats/markdown.js';
import { selectCss } from './css.js';
import { linkOfMatch, type Match, valueOfMatch } from './match.js';
import { css, invalidQuery, type Query, xpath } from './query.js';
import { removedNodes } from './removals.js';
import { type OnQuery, traceOf } from './trace.js';
import { selectXpath } from './xpath.js';

/** How a traced selection came about, so that its counterpart can be found in another document. */
export interface Origin {
  readonly onQuery: OnQuery;
  readonly path: string;
  readonly matchesIn: (other: Content) => Match[];
}

/** What the rest of this folder may do with a selection, and users may not. */
export let selections: {
  create(matches: Match[], origin: Origin | undefined): Selection;
  select(selection: Selection, query: Query, isConfined?: boolean): Selection;
  first(selection: Selection, count: number): Selection;
  markdown(selection: Selection, removals: readonly Query[]): string;
};

function select(matches: Match[], query: Query, isConfined: boolean): Match[] {
  const isCss = query.language === 'css';
  try {
    return matches.flatMap(({ node, value }) => {
      const isValue = value !== undefined || (isCss && (node.nodeType === TEXT || node.nodeType === ATTRIBUTE));
      if (isValue) return [];
      return isCss ? selectCss(query.source, node) : selectXpath(query.source, node, isConfined);
    });
  } catch (cause) {
    throw invalidQuery(query, cause);
  }
}

/** What a query matched. Iterating gives a selection for each match. */
export class Selection implements Iterable<Selection> {
  readonly #matches: Match[];
  readonly #origin: Origin | undefined;

  private constructor(matches: unknown, origin?: unknown) {
    this.#matches = matches as Match[];
    this.#origin = origin as Origin | undefined;
  }

  static {
    selections = {
      create: (matches, origin) => new Selection(matches, origin),
      select: (selection, query, isConfined) => selection.#select(query, isConfined),
      first: (selection, count) => selection.#derive(`[:${count}]`, (matches) => matches.slice(0, count)),
      markdown: (selection, removals) =>
        selection.#read('markdown()', (matches) => toMarkdown(matches, removedNodes(matches[0]?.node.tree, removals))),
    };
  }

  /** A selection with one element for each outer-HTML string. Their links resolve against `baseUrl`. */
  static fromHtml(fragments: readonly string[], baseUrl: string): Selection {
    return new Selection(fragments.map((html) => ({ node: parseElement(html, baseUrl) })));
  }

  /** The number of matches. */
  get length(): number {
    return this.#read('length', (matches) => matches.length, this.#matches.length > 0);
  }

  /** The first match's value: text, an attribute, or an element's outer HTML. */
  get(): string | undefined {
    return this.#read('get()', ([first]) => first && valueOfMatch(first));
  }

  /** Every match's value. */
  getAll(): string[] {
    return this.#read('getAll()', (matches) => matches.map(valueOfMatch));
  }

  /**
   * An absolute URL for each match that has one: an element's `href`, else its `src`, else in XML its text;
   * or the value of a text or attribute match.
   */
  links(): string[] {
    return this.#read('links()', (matches) => matches.map(linkOfMatch).filter((link) => link !== undefined));
  }

  /** Queries each matched element and what it holds. */
  css(query: string): Selection {
    return this.#select(css(query));
  }

  /** Queries from each match. Start with `.//` to stay within it, as `//` searches the whole document. */
  xpath(query: string): Selection {
    return this.#select(xpath(query));
  }

  *[Symbol.iterator](): Iterator<Selection> {
    const { length } = this;
    for (let index = 0; index < length; index++) {
      yield this.#derive(`[${index}]`, (matches) => matches.slice(index, index + 1));
    }
  }

  #select(query: Query, isConfined = false): Selection {
    return this.#derive(`.${query.language}("${query.source}")`, (matches) => select(matches, query, isConfined));
  }

  #derive(call: string, step: (matches: Match[]) => Match[]): Selection {
    return new Selection(step(this.#matches), this.#origin && extended(this.#origin, call, step));
  }

  #read<T>(call: string, read: (matches: Match[]) => T, found?: boolean): T {
    const answer = read(this.#matches);
    const origin = this.#origin;
    origin?.onQuery(
      traceOf(`${origin.path}.${call}`.slice(1), answer, (other) => read(origin.matchesIn(other)), found),
    );
    return answer;
  }
}

function extended(origin: Origin, call: string, step: (matches: Match[]) => Match[]): Origin {
  // Remembered, or each row of a list would run the list's query again.
  let last: { other: Content; matches: Match[] } | undefined;
  return {
    onQuery: origin.onQuery,
    path: origin.path + call,
    matchesIn: (other) => {
      if (last?.other !== other) last = { other, matches: step(origin.matchesIn(other)) };
      return last.matches;
    },
  };
}
