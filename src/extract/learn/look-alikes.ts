import { oncePer } from '../../util/lazy.js';
import { nameWords } from '../dom/names.js';
import { isHeading, isMain } from '../dom/search.js';
import { isBreaking } from '../dom/text.js';
import { ELEMENT, TEXT, type Tree, type TreeNode } from '../dom/tree.js';
import { isHidden } from '../dom/visibility.js';
import { isSameKind } from './kinds.js';
import {
  areNested,
  childElements,
  elementsIn,
  labelOf,
  lineOf,
  NEXT_TEXT,
  outermostOf,
  type Place,
  type Scope,
  textLength,
  textOf,
} from './places.js';
import { LONGEST_CONVERTED_TEXT, namesField, priceAlone, sortOf, wordsOf } from './values.js';

const STRUCK_TAG = /^(?:del|s|strike)$/;
const STRUCK_NAME =
  /(?<!\b(?:with|has) )\b(?:old|was|strike\w*|struck|crossed|line through|compare|origin(?:al)?|previous|before|former|msrp|rrp|uvp|(?<!price )list price)\b/;
const STRUCK_LABEL =
  /^\W*(?:was|rrp|msrp|uvp|statt|avant|antes|before|previously|(?:old|list|original|previous) price|compare at)\b\D*$/i;
/** In a name or a heading. */
export const RELATED =
  /(?<!\b(?:with|has|no) )\b(?:related|recommend\w*|similar|upsells?|cross ?sells?|recently viewed|also (?:like|bought|viewed))\b/i;
const ASIDE_NAME = /(?<!\b(?:with|has|no) )\b(?:breadcrumbs?|recent\w*|sidebar|cart|basket|menu|nav\w*|toc)\b/;
const NOT_ON_DESKTOP =
  /(?:^|\s)(?:hid(?:den|e)[-_]+(?:on[-_])?(?:desktop|lg)|desktop[-_]+hid(?:den|e)|(?:md|lg|xl):hidden|d-(?:md|lg|xl)-none|mobile[-_]only|visible-xs)(?:\s|$)/;
export const OFF_SCREEN = /\b(?:clipped|sr only|visually hidden|screen reader)\b/;
const REDUCED = /\b(?:sale|special|now|reduced|discounted)\b/i;
const FREE = /^(?:free|gr[aá]tis|gratuite?|gratuit[oa]|kostenlos|бесплатно|免费|無料)!?$/i;
const TAX = /\b(?:tax|vat|gst|mwst|net(?:to)?|ht|iva|btw)\b/i;
const TOTAL = /\b(?:sub)?total\b/i;
const SAVING = /\b(?:sav(?:e|ings?)|off|sparen|économisez|ahorra)\b/i;
/** The EU has shops show this beside a reduced price. */
const LOWEST_PRICE = /\b(?:lowest|omnibus|niedrigster|najniższa|le plus bas)\b/i;
const CHARGE = /\b(?:ship(?:ping)?|delivery|postage|versand\w*|livraison|env[ií]o|spedizione|verzend\w*)\b/i;
/** Words that make an amount beside "delivery" a price all the same, as in "€20 plus delivery" but not "plus €5 delivery". */
const NO_CHARGE = /\b(?:free|(?<!shipping |delivery )price|(?:[ie]n?[ck]l\w*|ex[ck]l\w*|plus|zzgl)(?!\W*\d))\b/i;
const UP_TO_AN_AMOUNT = /^.*(?:\p{Sc} ?\d[\d.,]*|\d ?\p{Sc})/u;
/** The most text in a product's card. */
export const LONGEST_CARD = 300;
/** More text beside a value makes it a mention within a sentence. */
const LONGEST_LABEL = 30;
/** A lower price that is less than this share of its neighbour is more likely a charge or a saving than a reduction. */
const DEEPEST_REDUCTION = 0.3;

function amountOf(node: TreeNode): number | undefined {
  const text = textLength(node) > 0 && textLength(node) <= 20 ? textOf(node) : '';
  // A price for each unit, as in "€2/kg", is no price of the thing.
  const price = /\p{Nd}/u.test(text) && !text.includes('/') ? priceAlone(text) : undefined;
  return price?.currency ? price.amount : undefined;
}

/** The outermost element that shows one price and no more, of which `element` may be only the sign or the cents. */
function wholePrice(element: TreeNode): TreeNode {
  // A word of three letters, such as a short name, is no part of a price. A currency's code is in capitals.
  const isWhole = (node: TreeNode): boolean => amountOf(node) !== undefined && !/\p{L}\p{Ll}{2}/u.test(textOf(node));
  return lineOf(element).findLast(isWhole) ?? element;
}

/** The elements whose markup is about a price alone. A wrapper with a second price in it is not, whatever its name. */
function markupOf(part: TreeNode): TreeNode[] {
  const element = wholePrice(part);
  const around = lineOf(part).filter((node) => element.contains(node) || !/\d.*\d/s.test(textBeside(element, node)));
  return [...around, ...elementsIn(element).filter((node) => textLength(node) === textLength(element))];
}

/** Whether a price's names or label call it a former or a recommended one. */
export function isCalledFormer(part: TreeNode): boolean {
  const element = wholePrice(part);
  const text = textOf(element);
  const lead = /^\D*/.exec(text)?.[0] ?? '';
  return (
    (sortOf(text) !== 'prices' && STRUCK_LABEL.test(/\p{L}{3}/u.test(lead) ? lead : wordsBefore(element))) ||
    (sortOf(text) === 'price' && LOWEST_PRICE.test(`${wordsBefore(element, 50)} ${lead}`)) ||
    markupOf(part).some((node) => STRUCK_NAME.test(nameWords(node)))
  );
}

/** Whether the element is a price that is crossed out, named or labelled as a former one, or beside a sale's. */
export const isStruck = oncePer((part: TreeNode) => {
  const isCrossedOut = (node: TreeNode): boolean =>
    STRUCK_TAG.test(node.nodeName) || /line-through/.test(`${node.attribute('style')} ${node.attribute('class')}`);
  const element = wholePrice(part);
  const text = textLength(element) > LONGEST_CONVERTED_TEXT ? '' : textOf(element);
  if (!/\p{Nd}/u.test(text) || sortOf(text) === 'words') return false;
  if (markupOf(part).some(isCrossedOut) || (isCalledFormer(part) && hasPriceNearby(element))) return true;
  return !isNamed(REDUCED, element) && isReduced(element);
});

/** An "original" or "list" price is the current one where there is no other. */
function hasPriceNearby(element: TreeNode): boolean {
  const { tree, order, end } = lineOf(element).findLast((node) => textLength(node) <= LONGEST_CARD) ?? element;
  const isPrice = (node: TreeNode): boolean => textLength(node) > 0 && sortOf(textOf(node)) === 'price';
  return tree.nodes.slice(order, end + 1).some((node) => !areNested(node, element) && isPrice(node));
}

/** Whether a lower price close by is called a sale's. "Regular price" is the current one until there is such a price. */
function isReduced(element: TreeNode): boolean {
  return reductionsOf(element, 2).some((other) => isNamed(REDUCED, other));
}

/** Whether a lower price close by may be the element's reduction. */
export function isAboveAnother(element: TreeNode): boolean {
  return reductionsOf(element).some((other) => !isCharge(other) && !isSaving(other));
}

export function reductionsOf(element: TreeNode, height?: number): TreeNode[] {
  const [amount] = elementsIn(element).flatMap((node) => amountOf(node) ?? []);
  return amount === undefined ? [] : closeTo(element, height).filter((node) => isReduction(amount, amountOf(node)));
}

/** What is shown in the small box around an element. */
export function closeTo(element: TreeNode, height = 6): TreeNode[] {
  const box = lineOf(element)
    .slice(1, height + 1)
    .findLast((node) => textLength(node) <= LONGEST_CONVERTED_TEXT);
  return box ? elementsIn(box).filter((node) => !lineOf(node, box).some(isHidden)) : [];
}

export function isReduction(amount: number, other: number | undefined): boolean {
  return other !== undefined && other < amount && other >= DEEPEST_REDUCTION * amount;
}

/** Whether an amount's names, or the few words that go with it and with no other amount, match a pattern. */
function isNamed(pattern: RegExp, element: TreeNode): boolean {
  const own = lineOf(element).filter((node) => !/\d/.test(textBeside(element, node)));
  const words = own.flatMap((node) => [nameWords(node), wordsIn(node)]);
  return pattern.test([...words, wordsBefore(element)].join(' '));
}

/** A template may hold a hidden "You save" for the day of a sale. */
function wordsIn(node: TreeNode): string {
  if (node.nodeType !== ELEMENT) return textOf(node);
  return node
    .children()
    .flatMap((child) =>
      textLength(child) > 0 && !(child.nodeType === ELEMENT && isHidden(child)) ? wordsIn(child) : [],
    )
    .join(' ');
}

/** Whether the element is the amount of a delivery charge. "Free delivery" beside a price does not make it one. */
export const isCharge = oncePer((part: TreeNode) => {
  const element = wholePrice(part);
  if (textLength(element) > LONGEST_CONVERTED_TEXT || sortOf(textOf(element)) !== 'price') return false;
  // Its own class settles it, whatever stands beside it.
  return (
    isNamed(CHARGE, element) &&
    (!isNamed(NO_CHARGE, element) || (CHARGE.test(nameWords(element)) && !NO_CHARGE.test(nameWords(element))))
  );
});

/** Whether the element says in place of a price that a thing costs nothing. */
export function isFree(element: TreeNode): boolean {
  return textLength(element) < LONGEST_LABEL && FREE.test(textOf(element)) && !isNamed(CHARGE, element);
}

/** Whether the element is the amount by which a price is reduced. */
export const isSaving = oncePer((part: TreeNode) => {
  const element = wholePrice(part);
  const text = textLength(element) > LONGEST_CONVERTED_TEXT ? '' : textOf(element);
  return sortOf(text) === 'price' && (/^[-−–]/.test(text) || isNamed(SAVING, element));
});

/** Whether an element is in one of several small blocks that each have a link and a price, or a link as their heading. */
const isInCard = oncePer((element: TreeNode) => {
  const isLink = (node: TreeNode): boolean => node.nodeName === 'a' && /^[^#]/.test(node.attribute('href') ?? '');
  const isCard = (node: TreeNode): boolean => {
    const parts = textLength(node) <= LONGEST_CARD ? elementsIn(node) : [];
    const isOffer = (part: TreeNode): boolean =>
      isHeading(part)
        ? lineOf(part, node).some(isLink) || Boolean(part.find(isLink))
        : sortOf(textOf(part)) === 'price';
    return parts.some(isLink) && parts.some(isOffer) && !parts.some(({ nodeName }) => nodeName === 'h1');
  };
  const isLike = (card: TreeNode, other: TreeNode): boolean =>
    other !== card && isSameKind(card, other) && isCard(other);
  return lineOf(element).some(
    (card) => isCard(card) && childElements(card.parentNode).some((other) => isLike(card, other)),
  );
});

const isInRelatedSection = oncePer((element: TreeNode) =>
  lineOf(element).some((node) => RELATED.test(nameWords(node)) && !node.find(({ nodeName }) => nodeName === 'h1')),
);

/** On a page about one thing, whether an element is about another. */
export function isOfRelatedProduct(element: TreeNode, { root }: Scope): boolean {
  return root === root.tree.root && (isInCard(element) || isInRelatedSection(element));
}

/** On a page about one thing, whether an element is in a reader's comment, which may well name that thing or its author. */
export function isInComment(element: TreeNode, { root }: Scope, field: string): boolean {
  const isComment = (node: TreeNode): boolean =>
    /^(?:li|article)$/.test(node.nodeName) && /\bcomment\b/.test(nameWords(node));
  return root === root.tree.root && !namesField('comment comments', field) && lineOf(element).some(isComment);
}

/** A lower price that stands right beside the element's with no word between. It may be a charge or a reduction. */
export function lowerNeighbour(part: TreeNode): number | undefined {
  const element = wholePrice(part);
  const amount = amountOf(element);
  if (amount === undefined || /^t[dh]$/.test(element.nodeName)) return undefined;
  const shown = element.parentNode?.children().filter((node) => textLength(node) > 0) ?? [];
  const index = shown.indexOf(element);
  const isPlain = (other: TreeNode): boolean =>
    !isCharge(other) && !isStruck(other) && (!isNamed(TAX, other) || isNamed(TAX, element));
  return [shown[index - 1], shown[index + 1]]
    .map((other) => (other?.nodeType === ELEMENT && isPlain(other) ? amountOf(other) : undefined))
    .find((other) => other !== undefined && other < amount);
}

/** Whether its neighbour looks like its reduction, as where only a style sheet crosses a price out. */
export function isUndercut(element: TreeNode): boolean {
  return isReduction(amountOf(wholePrice(element)) ?? 0, lowerNeighbour(element));
}

function wordsBefore(element: TreeNode, longest = 20): string {
  let before = outermostOf(element)?.previousSibling;
  while (before && (textLength(before) === 0 || (before.nodeType === ELEMENT && isHidden(before))))
    before = before.previousSibling;
  // The words in front of another amount are about that one.
  return before && textLength(before) <= longest ? textOf(before).replace(UP_TO_AN_AMOUNT, '') : '';
}

function textBeside(element: TreeNode, wrapper: TreeNode): string {
  return textLength(wrapper) > LONGEST_CONVERTED_TEXT ? '00' : textOf(wrapper).replace(textOf(element), '');
}

export function isForFormerPrice(field: string): boolean {
  return STRUCK_NAME.test(wordsOf(field).join(' ')) || namesField('list regular full', field);
}

/** Whether an element is hidden, or named as a copy for small screens or for screen readers. */
export const isUnseen = oncePer(
  (element: TreeNode) =>
    isHidden(element) || OFF_SCREEN.test(nameWords(element)) || NOT_ON_DESKTOP.test(element.attribute('class') ?? ''),
);

/** Whether an element is a menu, a sidebar or the like. A page's whole layout may be named for having one. */
export function isAside(element: TreeNode, field = ''): boolean {
  const name = asideNameOf(element);
  if (name && namesField(name.replace(/breadcrumbs?/, '$& category categories'), field)) return false;
  return name !== undefined || /^(?:nav|aside|footer|title|button|select)$/.test(element.nodeName);
}

const asideNameOf = oncePer((element: TreeNode) => {
  const { tree } = element;
  const name = (RELATED.exec(nameWords(element)) ?? ASIDE_NAME.exec(nameWords(element)))?.[0];
  const isLayout = 2 * textLength(element) >= textLength(tree.root) || element.contains(mainOf(tree) ?? tree.root);
  return isLayout ? undefined : name;
});

/** The element that a page marks as its main part. */
export const mainOf = oncePer((tree: Tree) => tree.root.find(isMain));

/** How unlikely a place is to be the field's own, rather than a copy or a look-alike. */
export function doubtOf({ element, reading }: Place, field: string, scope: Scope): number {
  const line = lineOf(element, scope.root).filter(
    (node) => node !== scope.root && !/^(?:body|html)$/.test(node.nodeName),
  );
  const isFormer = isStruck(element) && !isForFormerPrice(field);
  const isCopy = reading.attribute === undefined && line.some(isUnseen);
  const isTotal = amountOf(element) !== undefined && isNamed(TOTAL, element) && !namesField('total', field);
  const isOtherAmount = isTotal || (isCharge(element) && !CHARGE.test(wordsOf(field).join(' ')));
  const isMention = !reading.piece && line.slice(0, 3).some((node) => isInSentence(node, element));
  const isOther =
    element.nodeName === 'head' ||
    isMention ||
    isOtherAmount ||
    isOfRelatedProduct(element, scope) ||
    isInOtherColumn(element, field);
  const isApart =
    line.some((node) => isAside(node, field)) &&
    !namesField(reading.piece === NEXT_TEXT ? textOf(element) : (labelOf(element)?.text ?? ''), field);
  // A record's own footer or side holds its fields too.
  const aside = isApart ? (scope.root.parentNode?.parentNode ? 0.5 : 3) : 0;
  return (isOther ? 3 : aside) + (isFormer ? 8 : 0) + (isCopy ? 2 : 0);
}

function isInSentence(node: TreeNode, value: TreeNode): boolean {
  const isProse = (other: TreeNode | null): boolean => other?.nodeType === TEXT && textLength(other) > LONGEST_LABEL;
  return (
    textLength(node) === textLength(value) &&
    !isBreaking(node) &&
    (isProse(node.previousSibling) || isProse(node.nextSibling))
  );
}

/** Whether the first row of a table gives the field's name to some other column than the element's, or calls that one former prices. */
function isInOtherColumn(element: TreeNode, field: string): boolean {
  const cell = element.closest(({ nodeName }) => nodeName === 'td');
  const cells = childElements(cell?.parentNode ?? null);
  const table = cells.length > 2 ? cell?.closest(({ nodeName }) => nodeName === 'table') : undefined;
  const headings = childElements(table?.find(({ nodeName }) => nodeName === 'tr') ?? null);
  if (!table || headings.length !== cells.length) return false;
  const isOwn = headings.map(textOf).map((text) => {
    const isOtherAmount = CHARGE.test(text) && !CHARGE.test(wordsOf(field).join(' '));
    return namesField(text, field) && isForFormerPrice(text) === isForFormerPrice(field) && !isOtherAmount;
  });
  const column = cells.indexOf(cell as TreeNode);
  const isFormer = STRUCK_LABEL.test(textOf(headings[column] as TreeNode)) && !isForFormerPrice(field);
  return isFormer || (isOwn.includes(true) && !isOwn[column]);
}
