import { oncePer } from '../../util/lazy.js';
import type { TreeNode } from '../dom/tree.js';
import { elementsIn, lineOf, outermostOf, partsOf, type Scope, textLength } from './places.js';
import { classesOf, stemOf } from './steps.js';

/** A featured record often has a heading of a higher rank. */
export function tagOf({ nodeName }: TreeNode): string {
  return /^h[2-6]$/.test(nodeName) ? 'h' : nodeName;
}

/** An element's tag and its first class, which is seldom one of state. */
export const kindOf = oncePer(
  (element: TreeNode) => `${tagOf(element)}.${stemOf(classesOf(element)[0] ?? '').replace(/\d+/g, '')}`,
);

/** An element's tag and all its classes, less what numbers its record. */
export const nameOf = oncePer((element: TreeNode) =>
  [element.nodeName, ...classesOf(element).map(stemOf)].join('.').replace(/\d{3,}/g, ''),
);

export const stemsOf = oncePer((element: TreeNode) => classesOf(element).map(stemOf));

export function isSameKind(first: TreeNode, second: TreeNode | undefined): boolean {
  if (!second || tagOf(first) !== tagOf(second)) return false;
  const [own, other] = [stemsOf(first), stemsOf(second)];
  return (
    (own.length + other.length === 0 && first.nodeName === second.nodeName) || own.some((name) => other.includes(name))
  );
}

/** Whether an element is a link, or has one in it. */
export function holdsLink(element: TreeNode): boolean {
  return elementsIn(element).some(({ nodeName }) => nodeName === 'a');
}

/** Whether one element follows another as like links do, with no more than a comma or an "and" between. */
export function areLinksInRow(first: TreeNode, second: TreeNode): boolean {
  const [own, other] = [first, second].map((element) => outermostOf(element) ?? element) as [TreeNode, TreeNode];
  const iconsOf = (node: TreeNode): string[] =>
    elementsIn(node).flatMap((part) => (textLength(part) === 0 ? nameOf(part) : []));
  let next = own.nextSibling;
  while (next && next !== other && textLength(next) <= 'and'.length) next = next.nextSibling;
  return (
    next === other &&
    kindOf(first) === kindOf(second) &&
    holdsLink(own) &&
    holdsLink(other) &&
    String(iconsOf(own)) === String(iconsOf(other))
  );
}

/** The kinds of the elements around one. */
export function ancestryOf(element: TreeNode): string {
  return String(lineOf(element).slice(1).map(kindOf));
}

/** The kinds of element that some parts of a page are built from. */
export function outlineOf(parts: readonly TreeNode[]): Set<string> {
  const [first] = parts;
  return new Set(parts.flatMap(elementsIn).map((element) => (element === first ? element.nodeName : kindOf(element))));
}

export function overlapOf(first: ReadonlySet<string>, second: ReadonlySet<string>): number {
  const shared = [...first].filter((kind) => second.has(kind)).length;
  return shared / (first.size + second.size - shared);
}

/** At most so many, of as many builds as there are. Rare builds are those on which queries fail. */
export function ofEachBuild<Part extends Scope>(all: readonly Part[], most: number): Part[] {
  const seen = new Map<string, number>();
  const turns = all.map((scope) => {
    const build = String(
      partsOf(scope)
        .flatMap((part) => elementsIn(part).slice(1).map(nameOf))
        .sort(),
    );
    seen.set(build, (seen.get(build) ?? 0) + 1);
    return { scope, turn: seen.get(build) as number };
  });
  const chosen = turns.sort((first, second) => first.turn - second.turn);
  const firsts = chosen.filter(({ turn }) => turn === 1);
  return (firsts.length > most ? spread(firsts, most) : chosen.slice(0, most)).map(({ scope }) => scope);
}

/** At most so many, taken evenly from first to last. */
export function spread<T>(all: readonly T[], most: number): T[] {
  const count = Math.min(most, all.length);
  return Array.from({ length: count }, (_, index) => all[Math.floor((index * all.length) / count)] as T);
}
