import { decodeEntities } from '../dom/parse.js';
import { collapseSpace, detached, readableText } from '../dom/text.js';
import type { Tree, TreeNode } from '../dom/tree.js';
import { hasType, listOf, SchemaGraph } from '../structured/schema.js';
import { readJsonLd, readMetaTags } from '../structured/structured-data.js';

const WRITING = /(?:Article|Posting|Report|Recipe|Review|Question)$/;
const LONGEST_FACT = 200;

function firstOf(candidates: (string | undefined)[]): string | undefined {
  const texts = candidates.map((text) => collapseSpace(decodeEntities(text ?? '')));
  const fact = texts.find((text) => text && text.length <= LONGEST_FACT && !/^https?:/.test(text));
  return fact && detached(fact);
}

/** What a page declares about itself. */
export class PageFacts {
  readonly #tree: Tree;
  readonly #graph: SchemaGraph;
  readonly #tags: Map<string, string[]>;

  constructor(tree: Tree) {
    this.#tree = tree;
    this.#graph = new SchemaGraph(readJsonLd(tree));
    this.#tags = readMetaTags(tree);
  }

  /** Its OpenGraph and schema.org types, as one text. */
  get kind(): string {
    const types = this.#graph.objects.flatMap((object) => listOf(object['@type']));
    return [...this.#tagged('og:type'), ...types.filter((type) => typeof type === 'string')].join(' ');
  }

  get title(): string | undefined {
    return firstOf(this.#tagged('og:title'));
  }

  get language(): string | undefined {
    const declared = this.#tree.root.findNamed('html')?.attribute('lang');
    return firstOf([declared, ...this.#declared('inLanguage'), this.#tagged('og:locale')[0]?.replace('_', '-')]);
  }

  /** `isOwn` tells the page's own markup from that of a sidebar, which may credit other pages. */
  author(isOwn: (node: TreeNode) => boolean): string | undefined {
    const credit = this.#tree.root.find(
      (node) => (node.attribute('itemprop') === 'author' || node.attribute('rel') === 'author') && isOwn(node),
    );
    const name = credit?.find((node) => node.attribute('itemprop') === 'name') ?? credit;
    const shown = name && (name.attribute('content') ?? readableText(name));
    return firstOf([...this.#declared('author'), ...this.#tagged('author', 'article:author', 'dc.creator'), shown]);
  }

  published(isOwn: (node: TreeNode) => boolean): string | undefined {
    const { root } = this.#tree;
    const stamp =
      root.find((node) => node.attribute('itemprop') === 'datePublished' && isOwn(node)) ??
      root.find((node) => node.nodeName === 'time' && isOwn(node) && node.closestNamed('article') !== undefined);
    return firstOf([
      ...this.#declared('datePublished'),
      ...this.#tagged('article:published_time', 'date', 'dc.date'),
      stamp?.attribute('datetime') ?? stamp?.attribute('content'),
    ]);
  }

  #declared(property: string): string[] {
    const writings = this.#graph.objects.filter((object) => hasType(object, WRITING));
    return writings.map((writing) => this.#graph.texts(writing, property).join(', '));
  }

  #tagged(...names: string[]): string[] {
    return names.flatMap((name) => this.#tags.get(name) ?? []);
  }
}
