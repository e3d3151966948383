import { oncePer } from '../../util/lazy.js';
import { groupBy } from '../../util/maps.js';
import { nameWords } from '../dom/names.js';
import { TEXT, type Tree, type TreeNode } from '../dom/tree.js';
import { areLinksInRow, kindOf, nameOf } from './kinds.js';
import { isCharge, isFree, isOfRelatedProduct, isSaving, isStruck } from './look-alikes.js';
import {
  areNested,
  childElements,
  ENDING,
  elementsIn,
  isIn,
  labelOf,
  lineOf,
  outermostOf,
  partsOf,
  type Scope,
  spannedColumnOf,
  textLength,
  textOf,
} from './places.js';
import { classesOf } from './steps.js';
import { isDate, isPlural, namesField, sortOf, TITLE, wordsOf } from './values.js';

/**
 * How an element compares with those that hold a field's known values.
 * - `same`: it has their look, and is built and named as they are.
 * - `variant`: it has their look, and other markup which no page has beside theirs, as a sale's price may.
 * - `misfit`: it stands as they do, but holds more, less or another sort of text.
 * - `unlike`: it is something else.
 */
export type Likeness = 'same' | 'variant' | 'misfit' | 'unlike';

const BADGE = 'badge flag ribbon sticker';
const ROUTE_LENGTH = 3;
const MOST_CAPTIONS = 20;
const LONGEST_CAPTION = 20;

/** Judges what a query finds where the field's value is not known. */
export class KnownLooks {
  readonly #scopes: readonly Scope[];
  readonly #looks = new Set<string>();
  readonly #labels = new Set<string>();
  readonly #sorts = new Set<string>();
  readonly #oddities = new Set<string>();
  readonly #routes = new Set<string>();
  readonly #captions = new Set<string>();
  /** The captions of what is built like a known value, and stands beside it. */
  readonly #otherCaptions = new Set<string>();
  /** And its texts: what was the fuel in one record is not the gearbox in another. */
  readonly #otherTexts = new Set<string>();
  #areDates = true;
  /** The routes of what stands beside the field, on any page or record. */
  #neighbours: Set<string> | undefined;

  constructor(field: string, scopes: readonly Scope[]) {
    // A brand or a summary may by chance be in the example's title.
    if (!namesField(field, TITLE)) this.#oddities.add('in no title');
    if (isPlural(field)) this.#oddities.add('several links');
    this.#scopes = scopes;
  }

  add(element: TreeNode, text: string, scope: Scope): void {
    this.#looks.add(lookOf(element, scope));
    this.#labels.add(ownLabelOf(element, scope));
    this.#sorts.add(sortAt(element, text));
    this.#areDates &&= isDate(text);
    // A title may mention a price.
    if (wordsOf(text).length > 1 && !/^\W*\d/.test(text)) this.#sorts.add('words');
    for (const oddity of odditiesOf(element, text, scope)) this.#oddities.add(oddity);
    this.#routes.add(routeOf(element, scope));
    this.#neighbours = undefined;
    this.#captions.add(`${routeOf(element, scope)} ${captionOf(element)}`);
    const others = this.#ownIn(scope).filter((other) => !areNested(other, element));
    for (const other of others.slice(0, MOST_CAPTIONS)) {
      this.#otherCaptions.add(`${routeOf(other, scope)} ${captionOf(other)}`);
      const shape = shapeOf(textOf(other));
      if (sortOf(textOf(other)) === 'words' && shape !== shapeOf(text)) this.#otherTexts.add(shape);
    }
  }

  compare(element: TreeNode, text: string, scope: Scope): Likeness {
    const [label, route] = [ownLabelOf(element, scope), routeOf(element, scope)];
    // What stands before an example in a list may be a mark that few records have, such as "Sticky:".
    const isUnmarked =
      label === '' &&
      scope.root.parentNode !== null &&
      this.#routes.has(route) &&
      classesOf(element).length > 0 &&
      this.#ownIn(scope).length === 1;
    const hasLabel = this.#labels.has(label) || isUnmarked;
    if (!this.#looks.has(lookOf(element, scope)) || !(hasLabel || this.#labels.has(''))) return 'unlike';
    const caption = `${route} ${captionOf(element)}`;
    if (this.#otherCaptions.has(caption) && !this.#captions.has(caption)) return 'unlike';
    if (scope.root.parentNode && this.#otherTexts.has(shapeOf(text))) return 'unlike';
    // A recent date may be "Yesterday".
    const isSameSort =
      hasLabel && this.#sorts.has(sortAt(element, text)) && !(this.#areDates && wordsOf(text).length > 4);
    const oddities = odditiesOf(element, text, scope).filter((oddity) => !this.#oddities.has(oddity));
    if (oddities.includes('cut short')) return 'unlike';
    const isOdd = oddities.length > 0;
    if (!this.#routes.has(route)) {
      this.#neighbours ??= new Set(this.#scopes.flatMap((other) => this.#routesBeside(other)));
      return isSameSort && !isOdd && (label !== '' || !this.#neighbours.has(route)) ? 'variant' : 'unlike';
    }
    if (isSameSort) return isOdd ? 'misfit' : 'same';
    // A book may be called "1984", and a price may be "On request". Two prices are rather a former and a current one.
    const isOther = (own: TreeNode): boolean => routeOf(own, scope) !== route || !this.#looks.has(lookOf(own, scope));
    const isOnlyOne = this.#ownIn(scope).every((own) => isOther(own) || areNested(own, element));
    return isOnlyOne && sortOf(text) !== 'prices' ? 'misfit' : 'unlike';
  }

  #ownIn(scope: Scope): TreeNode[] {
    return elementsOf(scope).filter((element) => this.#routes.has(routeOf(element, scope)) && !isStruck(element));
  }

  #routesBeside(scope: Scope): string[] {
    const own = this.#ownIn(scope);
    const isApart = (element: TreeNode): boolean => !own.some((one) => areNested(one, element));
    return elementsOf(scope).flatMap((element) => (own.length > 0 && isApart(element) ? routeOf(element, scope) : []));
  }
}

/** What "2 days ago" and "14 days ago" share. */
function shapeOf(text: string): string {
  return text.replace(/\d+/g, '0');
}

function sortAt(element: TreeNode, text: string): string {
  return isFree(element) ? 'price' : sortOf(text);
}

const elementsOf = oncePer((scope: Scope) => partsOf(scope).flatMap(elementsIn));

/** What tells a value from its neighbours when the value itself is not known. */
function lookOf(element: TreeNode, scope: Scope): string {
  const { root } = scope;
  const cell = lineOf(element, root).find(({ parentNode }) => parentNode === root && root.nodeName === 'tr');
  const column = cell && (spannedColumnOf(cell) ?? childElements(root).indexOf(cell));
  const isOfOther = isOfRelatedProduct(element, scope) || !isIn(scope, element);
  return JSON.stringify([isStruck(element), isCharge(element), isSaving(element), isOfOther, column]);
}

/** What says which value an element holds where several are built alike: an attribute, an icon, or the words with an amount. */
const captionOf = oncePer((element: TreeNode): string => {
  const [icon] = childElements(element).filter((child) => textLength(child) === 0);
  const line = lineOf(element).findLast(
    (node, height) => height < 2 && textLength(node) <= textLength(element) + LONGEST_CAPTION,
  );
  const words =
    /^\W*\d/.test(textOf(element)) || sortOf(textOf(element)) === 'price'
      ? wordsOf(textOf(line ?? element)).map((word) => word.replace(/s$/, ''))
      : [];
  return String([element.attribute('rel'), element.attribute('itemprop'), icon?.attribute('class'), words]);
});

const termsOf = oncePer((tree: Tree) => groupBy(tree.named('dt'), textOf));

/** A label that is one of a record's own parts may as well be another of its fields, unless it is a term that others have too. */
function ownLabelOf(element: TreeNode, { root }: Scope): string {
  const label = labelOf(element, root);
  if (!label?.isCertain || label.element === root) return '';
  const isTerm = label.element.nodeName === 'dt' && (termsOf(root.tree).get(label.text)?.length ?? 0) > 1;
  const isPart = lineOf(label.element).slice(0, 3).includes(root) && !isTerm;
  return isPart ? '' : label.text.replace(ENDING, '');
}

/** The ways in which a text may be more, less or other than the value. */
function odditiesOf(element: TreeNode, text: string, { root }: Scope): string[] {
  const shownIn = (node: TreeNode | null | undefined) => node?.children().filter((one) => textLength(one) > 0) ?? [];
  const isBare = ({ nodeType }: TreeNode): boolean => nodeType === TEXT;
  const isAsLong = (node: TreeNode): boolean => textLength(node) === textLength(element);
  const [isWhole, isPrice] = [text === textOf(element), sortOf(text) === 'price'];
  const parts = isWhole ? shownIn(elementsIn(element).findLast(isAsLong)) : [];
  const beside = shownIn(outermostOf(element)?.parentNode);
  const links = elementsIn(element).filter((node) => node.nodeName === 'a' && textLength(node) > 0);
  const isLong = text.split(' ').length > 6;
  const oddities = {
    'cut short': isCutShort(element, text),
    'in no title': root === root.tree.root && !String(titlesOf(root.tree)).includes(text),
    'a price with words': isPrice && /\p{L}{4}/u.test(text),
    'with a badge':
      !isLong &&
      !isPrice &&
      parts.length > 1 &&
      (isBadge(parts.at(-1) as TreeNode) || namesField(nameWords(parts[0] as TreeNode), BADGE)),
    'several links':
      links.length > 1 &&
      areLinksInRow(links[0] as TreeNode, links[1] as TreeNode) &&
      text.startsWith(textOf(links[0] as TreeNode)) &&
      text.endsWith(textOf(links.at(-1) as TreeNode)),
    'part of a line': isWhole && !isPrice && beside.some((node) => isBare(node) && !/^[,|/·•]$/.test(textOf(node))),
    "several elements' together": new Set(parts.map(nameOf)).size > 1 && !parts.some(isBare) && !isProse(parts),
    'part of a passage': isWhole
      ? isProse(beside) && beside.length > 1
      : isLong && isProse(shownIn(element)) && textOf(element).length > 1.2 * text.length,
  };
  return Object.entries(oddities).flatMap(([oddity, isSo]) => (isSo ? oddity : []));
}

/** Whether a last part is a remark on the rest, as a footnote's mark or "New" is. */
function isBadge(part: TreeNode): boolean {
  return /^(?:sup|small)$/.test(part.nodeName) || (part.nodeName === 'span' && classesOf(part).length > 0);
}

/** Whether a text ends in dots, and the page's title or an attribute close by has the whole of it. */
function isCutShort(element: TreeNode, text: string): boolean {
  const start = /^(.+?) ?(?:\.{3}|…)$/.exec(text)?.[1];
  if (!start) return false;
  const near = elementsIn(element.parentNode ?? element).flatMap(({ attrs }) => attrs.map(({ value }) => value));
  return [...near, ...titlesOf(element.tree)].some((other) => !other.startsWith(text) && other.startsWith(start));
}

/** Whether some siblings are running text, as an author writes it, and not the named parts of a template. */
function isProse(parts: readonly TreeNode[]): boolean {
  const isPlain = (node: TreeNode): boolean =>
    node.nodeType === TEXT || (node.nodeName === 'p' && classesOf(node).length === 0);
  return (
    parts.some(isPlain) &&
    parts.every((node) => isPlain(node) || !/^(?:h\d|div|span|p|header|footer)$/.test(node.nodeName))
  );
}

const titlesOf = oncePer((tree: Tree) => [...tree.named('title'), ...tree.named('h1')].map(textOf));

/** The tags and classes of an element and of those just around it. A record's own may differ, as in odd and even rows. */
function routeOf(element: TreeNode, { root }: Scope): string {
  let route = '';
  let node: TreeNode | null = element;
  for (let height = 0; node && node !== root && height < ROUTE_LENGTH; height++, node = node.parentNode)
    route += ` ${height === 0 ? nameOf(node) : kindOf(node)}`;
  return route;
}
