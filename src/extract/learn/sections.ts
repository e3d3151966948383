import { oncePer } from '../../util/lazy.js';
import { groupBy } from '../../util/maps.js';
import { nameWords } from '../dom/names.js';
import { isHeading } from '../dom/search.js';
import { foldedText } from '../dom/text.js';
import { inDocumentOrder, type TreeNode } from '../dom/tree.js';
import { isSameKind, nameOf } from './kinds.js';
import { urlOf } from './links.js';
import { isAside, isUnseen, OFF_SCREEN, RELATED } from './look-alikes.js';
import { areNested, elementsIn, lineOf, textLength, textOf } from './places.js';

const SHOWCASE_NAME = /\b(?:carousel|slider|swiper|slick|splide|owl|popular|trending|sponsored|promo\w*)\b/;
const ADVERT_NAME = /\b(?:ads?|advert\w*|sponsor\w*|promo(?:ted)?)\b/;
const ADVERT_MARK = /^(?:ad|advert(?:isement)?|sponsored|promoted|anzeige|gesponsert|sponsorisé|publicidad)$/i;
const ADVERT_FOLDER = /^(?:ads?|adclick|adverts?)$/;
const LONGEST_MARK = 15;
/** More text between two groups of records makes them two lists. */
const LONGEST_GAP = 200;
const MOST_WRAPPERS = 3;
/** Later in a heading, "related" is rather part of its subject. */
const LEADING_WORDS = 5;

/** Which of a page's like records are in one list with an example. Those that are `near` stand as it does, and those that are `far` elsewhere. */
export function oneList(example: TreeNode, near: readonly TreeNode[], far: readonly TreeNode[]): TreeNode[] {
  const all = [...near, ...far];
  const exampleWrapper = wrapperAmong(all, example);
  const isAdvert = (record: TreeNode): boolean => isAdvertBeside(exampleWrapper, wrapperAmong(all, record));
  const shown = new Set(withoutShowcases(example, all).filter((record) => !isAdvert(record)));
  const [own, others] = [near.filter((record) => shown.has(record)), far.filter((record) => shown.has(record))];
  const list = withAdjoining(withThreads(own, others), others);
  // One record is no list, so it is the first or the featured one of those that are left.
  return list.length > 1 || others.length < 3
    ? list
    : inDocumentOrder([...own, ...others.filter((other) => !areNested(other, example))]);
}

/** With the replies to some records and what those reply to, at any depth. A reply lies in its parent or in its parent's wrapper. */
function withThreads(records: readonly TreeNode[], others: readonly TreeNode[]): TreeNode[] {
  const all = [...records, ...others];
  for (let height = 0; height <= MOST_WRAPPERS; height++) {
    const wrapperOf = (record: TreeNode): TreeNode | undefined => lineOf(record)[height];
    const wrappers = groupBy(all, wrapperOf);
    const topOf = (record: TreeNode): TreeNode | undefined => {
      const [own, ...around] = lineOf(record).slice(height);
      return around.findLast((node) => wrappers.get(node)?.length === 1 && isSameKind(node, own)) ?? own;
    };
    if (wrappers.size < all.length) break;
    const threads = groupBy(all, topOf);
    if (records.every((record) => threads.get(topOf(record))?.length === 1)) continue;
    const lists = new Set(records.map((record) => topOf(record)?.parentNode));
    return all.filter((record) => records.includes(record) || lists.has(topOf(record)?.parentNode));
  }
  return [...records];
}

/** Less those in a carousel, an aside or a copy for other screens, unless the example is there too. */
function withoutShowcases(example: TreeNode, records: readonly TreeNode[]): TreeNode[] {
  const ownLine = lineOf(example);
  const isShowcase = (node: TreeNode): boolean =>
    isAside(node) || isUnseen(node) || SHOWCASE_NAME.test(nameWords(node));
  const isOwnKind = (node: TreeNode): boolean => ownLine.some((own) => isSameKind(own, node) && isShowcase(own));
  const sectionOf = (record: TreeNode): string =>
    String(
      lineOf(record)
        .filter((node) => isSection(node, records))
        .map(nameOf),
    );
  const sections = groupBy(records, sectionOf);
  const own = sections.get(sectionOf(example)) ?? [];
  const ownTexts = new Set(own.map(textOf));
  const kept = [...sections.values()].flatMap((section) => {
    const isCopy = section !== own && section.filter((one) => ownTexts.has(textOf(one))).length > section.length / 2;
    return isCopy ? [] : section;
  });
  const isInRecord = (node: TreeNode): boolean => records.some((record) => record.contains(node));
  return kept.filter((record) => {
    const apart = lineOf(record).filter((node) => !node.contains(example) && isSection(node, records));
    const heading = apart.at(-1)?.find(isHeading);
    if (
      heading &&
      !apart.includes(record) &&
      RELATED.test(foldedText(heading).split(' ', LEADING_WORDS).join(' ')) &&
      !isInRecord(heading)
    )
      return false;
    return !apart.some((node) => isShowcase(node) && !isOwnKind(node));
  });
}

/** A sponsored product or job is one of the list all the same, unless the others have pages on the site and it has none. */
function isAdvertBeside(example: TreeNode, record: TreeNode): boolean {
  // A true record may hold an advert's slot, or a link that pays its author.
  const isMarked = (node: TreeNode): boolean =>
    elementsIn(node).some(
      (part) =>
        (textLength(part) === textLength(node) && ADVERT_NAME.test(nameWords(part))) ||
        (textLength(part) < LONGEST_MARK && ADVERT_MARK.test(textOf(part))),
    );
  if (!isMarked(record) || isMarked(example)) return false;
  const hasPage = (node: TreeNode): boolean =>
    elementsIn(node).some((part) => {
      const folder = part.nodeName === 'a' ? urlOf(part)?.pathname.split('/')[1] : undefined;
      return folder !== undefined && !ADVERT_FOLDER.test(folder);
    });
  return hasPage(example) && !hasPage(record);
}

const sharedBy = oncePer((records: readonly TreeNode[]) => {
  const byAncestor = groupBy(
    records.flatMap((record) => lineOf(record).slice(1)),
    (node) => node,
  );
  return new Set([...byAncestor].flatMap(([node, { length }]) => (length > 1 ? node : [])));
});

/** The outermost element that holds this record and no other. */
function wrapperAmong(records: readonly TreeNode[], record: TreeNode): TreeNode {
  return lineOf(record).findLast((node) => !sharedBy(records).has(node)) ?? record;
}

/** Whether an element is more than the wrapper of one record, whose classes may be those of its category or its stock. */
function isSection(node: TreeNode, records: readonly TreeNode[]): boolean {
  return (
    /^(?:aside|nav|footer)$/.test(node.nodeName) || OFF_SCREEN.test(nameWords(node)) || sharedBy(records).has(node)
  );
}

/** A list may go on in another container, as after its featured records. A heading between would start another list. */
function withAdjoining(records: readonly TreeNode[], others: readonly TreeNode[]): TreeNode[] {
  const all = [...records, ...others.filter((other) => !records.some((record) => areNested(record, other)))];
  all.sort((first, second) => first.order - second.order);
  const kept = new Set(records);
  const wrapperOf = (record: TreeNode): TreeNode => wrapperAmong(all, record);
  // A record that alone has a heading above it is a box of its own, such as "Our best seller".
  const headed = all.filter((record) => (wrapperOf(record).find(isHeading) ?? record).order < record.order);
  for (const inTurn of [all, all.toReversed()]) {
    for (const [index, record] of inTurn.entries()) {
      const last = inTurn[index - 1];
      if (!last || kept.has(record) || !kept.has(last)) continue;
      const [first, second] = inDocumentOrder([last, record]) as [TreeNode, TreeNode];
      const goesOn =
        areAdjoining(wrapperOf(first), wrapperOf(second)) && !(headed.length === 1 && headed[0] === second);
      if (record.parentNode === last.parentNode || goesOn) kept.add(record);
    }
  }
  return all.filter((record) => kept.has(record));
}

function areAdjoining(first: TreeNode, second: TreeNode): boolean {
  const between = first.tree.nodes
    .slice(first.end + 1, second.order)
    .filter(
      (node) => !node.contains(second) && !lineOf(node).some((around) => !around.contains(first) && isAside(around)),
    );
  const outermost = between.filter(({ parentNode }) => parentNode?.contains(first) || parentNode?.contains(second));
  const isTitle = (node: TreeNode): boolean =>
    isHeading(node) || (/\b(?:title|heading)\b/.test(nameWords(node)) && textLength(node) > 0);
  return !between.some(isTitle) && outermost.reduce((sum, node) => sum + textLength(node), 0) <= LONGEST_GAP;
}
