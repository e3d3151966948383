import { oncePer } from '../../util/lazy.js';
import { isHeading } from '../dom/search.js';
import { foldedText } from '../dom/text.js';
import type { Tree, TreeNode } from '../dom/tree.js';
import { isFormer, parsePrice, pricesIn } from '../structured/price.js';
import { isObject, listOf } from '../structured/schema.js';
import { readJsonLd, readMetaTags } from '../structured/structured-data.js';
import { type Field, type FieldQuery, findFieldQuery, type Sample } from './field-query.js';
import { nameOf } from './kinds.js';
import {
  closeTo,
  doubtOf,
  isAboveAnother,
  isCharge,
  isForFormerPrice,
  isFree,
  isOfRelatedProduct,
  isReduction,
  isSaving,
  isStruck,
  isUndercut,
  lowerNeighbour,
} from './look-alikes.js';
import { elementsAt, pathsTo } from './paths.js';
import { DOUBTFUL } from './place-costs.js';
import { elementsIn, isCut, isIn, LONGEST_TEXT, lineOf, placesOf, textLength, textOf } from './places.js';
import { SALE } from './steps.js';
import {
  distanceTo,
  LONGEST_CONVERTED_TEXT,
  namesField,
  priceAlone,
  sortOf,
  TITLE,
  type Value,
  WORDS_BESIDE,
} from './values.js';

const MOST_PATHS_TRIED = 40;
const MOST_PATHS_TO_A_BOX = 4;

/**
 * The known values may show only one of a field's forms, as a sale changes the markup of a price. So where a page or a
 * record leaves little doubt of its value, that is taken as a further example.
 */
export function findWithInferredValues(field: Field, samples: readonly Sample[]) {
  const first = findFieldQuery(field, samples);
  let inferred = samples;
  if (first && !field.multiple)
    for (const infer of [withDeclaredValues, withTitles, withCurrentPrices])
      inferred = infer(field.name, inferred, first);
  const isInferred = (index: number): boolean => inferred[index] !== samples[index];
  const second = inferred.some((_, index) => isInferred(index)) ? findFieldQuery(field, inferred) : undefined;
  const distanceOf = (query: FieldQuery | undefined): number => query?.answers[0]?.cost ?? 0;
  const isFurther = !field.isCurrent && distanceOf(second) >= distanceOf(first) + WORDS_BESIDE;
  return { first, found: (isFurther ? first : second) ?? first, isInferred };
}

/** What a page tells programs, by where it does so. Of several values in one place, the first. */
const declaredOn = oncePer((tree: Tree) => {
  const values = new Map<string, Value>();
  const add = (path: string, all: unknown): void => {
    const [value] = listOf(all);
    if (isObject(value)) for (const [key, inner] of Object.entries(value)) add(`${path} ${key}`, inner);
    else if ((typeof value === 'string' || typeof value === 'number') && !values.has(path)) values.set(path, value);
  };
  for (const object of readJsonLd(tree)) add(String(object['@type']), object);
  add('meta', Object.fromEntries(readMetaTags(tree)));
  return values;
});

/** Where pages declare the known values, the others declare theirs. One counts only if its page shows it too, and no reduction of it. */
function withDeclaredValues(name: string, samples: readonly Sample[], query: FieldQuery): readonly Sample[] {
  const known = samples.filter((_, index) => query.answers[index]?.verdict === 'right' && query.answers[index].element);
  const tree = known[0]?.root.tree;
  if (!tree || known[0]?.root !== tree.root || samples.every(({ values }) => values)) return samples;
  const gives = (value: Value | undefined, sample: Sample): boolean =>
    value !== undefined &&
    (distanceTo(value)(query.textIn(sample) ?? '', sample.root.tree) ?? WORDS_BESIDE) < WORDS_BESIDE;
  const valuesAt = (path: string) => new Set(samples.flatMap(({ root }) => declaredOn(root.tree).get(path) ?? []));
  const paths = [...declaredOn(tree).keys()].filter(
    (path) =>
      (!/modified|updated/i.test(path) || namesField(name, 'modified updated')) &&
      known.every((sample) => gives(declaredOn(sample.root.tree).get(path), sample)) &&
      valuesAt(path).size > 1,
  );
  const isPrice = sortOf(query.textIn(known[0]) ?? '') === 'price';
  const named = paths.filter((path) => namesField(path, name));
  if (named.length === 0 && isNamedOtherwise(query, name)) return samples;
  const inferred = samples.map((sample) => {
    if (sample.values) return sample;
    const shown = (named.length > 0 ? named : paths)
      .flatMap((path) => declaredOn(sample.root.tree).get(path) ?? [])
      .filter((value) =>
        placesOf(value, sample).some(
          (place) =>
            !place.reading.attribute &&
            !(isPrice && isCut(place.reading)) &&
            place.distance < WORDS_BESIDE &&
            doubtOf(place, name, sample) < DOUBTFUL &&
            !isAboveAnother(place.element),
        ),
      );
    const value = shown.find((one) => gives(one, sample)) ?? shown[0];
    return value === undefined ? sample : { ...sample, values: [value] };
  });
  // Shops declare stale prices too, so one that contradicts a price in its usual place discredits them all.
  const isStale = (sample: Sample, index: number): boolean =>
    sample !== samples[index] && query.answers[index]?.verdict === 'plausible' && !gives(sample.values?.[0], sample);
  // A declared description is often only the start of the one that is shown.
  const isExcerpt = (sample: Sample, index: number): boolean => {
    const [text, value] = [query.textIn(sample) ?? '', String(sample.values?.[0])];
    return isStale(sample, index) && value.length > LONGEST_CONVERTED_TEXT && text.includes(value);
  };
  return inferred.some(isPrice || named.length === 0 ? isStale : isExcerpt) ? samples : inferred;
}

/** Whether a field has a place of its own name, and so only by chance equals a title, as an event's venue may. */
function isNamedOtherwise({ query }: FieldQuery, name: string): boolean {
  return namesField(query, name) && !namesField(name, `${TITLE} price`);
}

/** Where the known value is its page's first heading, so is every page's, whatever its rank. */
function withTitles(name: string, samples: readonly Sample[], query: FieldQuery): readonly Sample[] {
  const titleOf = ({ root }: Sample): TreeNode | undefined =>
    root === root.tree.root ? root.find(isHeading) : undefined;
  const isTitle = (sample: Sample): boolean => {
    const title = titleOf(sample);
    return title !== undefined && textOf(title) === query.textIn(sample) && sample.allows?.(title) !== false;
  };
  const known = samples.filter(({ values }) => values?.length);
  if (isNamedOtherwise(query, name) || !known.every(isTitle) || samples.every(isTitle)) return samples;
  return samples.map((sample) => {
    const title = sample.values ? undefined : titleOf(sample);
    return title && textOf(title) ? { ...sample, values: [textOf(title)] } : sample;
  });
}

/** Where the query finds no price or a struck one, the value is the only current price in the same part of the page. */
function withCurrentPrices(name: string, samples: readonly Sample[], query: FieldQuery): readonly Sample[] {
  const { answers } = query;
  const shown = answers.findIndex(({ verdict, element }) => verdict === 'right' && element);
  const [example, element] = [samples[shown], answers[shown]?.element];
  if (!example || !element || isForFormerPrice(name) || namesField(SALE, name)) return samples;
  // A lower amount beside the example, such as its price without tax, is no reduction beside any other.
  const amount = parsePrice(query.textIn(example))?.amount ?? 0;
  const isLower = (text: string): boolean => sortOf(text) === 'price' && isReduction(amount, parsePrice(text)?.amount);
  const others = new Set(closeTo(element).flatMap((node) => (isLower(textOf(node)) ? nameOf(node) : [])));
  others.delete(nameOf(element));
  const isCandidate = (node: TreeNode): boolean => !others.has(nameOf(node));
  const own = onlyCurrentPrice(element, isCandidate);
  if (own === undefined || lowerNeighbour(element) !== undefined) return samples;
  const isOwn = (box: TreeNode, scope: Sample): boolean =>
    isOfRelatedProduct(box, scope) === isOfRelatedProduct(element, example);
  const boxes = lineOf(element, example.root)
    .filter(
      (box, height) => isIn(example, box) && textLength(box) < LONGEST_TEXT && (height < 4 || box === example.root),
    )
    .filter((box) => onlyCurrentPrice(box, isCandidate) === own)
    .flatMap((box) => {
      const paths = pathsTo(box, example, name).slice(0, MOST_PATHS_TRIED);
      return paths
        .filter((path) => elementsAt(path, example.root).find((match) => isOwn(match, example)) === box)
        .slice(0, MOST_PATHS_TO_A_BOX);
    });
  const lower = answers.map((answer) => answer.element && lowerNeighbour(answer.element));
  // The same lower amount beside several prices is a charge.
  const isReduced = (index: number): boolean =>
    lower[index] !== undefined && lower.filter((other) => other === lower[index]).length === 1;
  return samples.map((sample, index) => {
    if (sample.values || (answers[index]?.cost === 0 && !isReduced(index))) return sample;
    for (const path of boxes) {
      const box = elementsAt(path, sample.root).find((match) => isOwn(match, sample));
      const price = box && onlyCurrentPrice(box, (node) => isCandidate(node) && isOwn(node, sample));
      if (price !== undefined) return { ...sample, values: [price] };
    }
    return sample;
  });
}

/** Of two prices, the lower is the current one if it may be a reduction of the other. One text may hold both. */
function onlyCurrentPrice(box: TreeNode, isOwn: (element: TreeNode) => boolean): Value | undefined {
  const isPrice = (node: TreeNode): boolean =>
    textLength(node) > 0 && textLength(node) <= LONGEST_CONVERTED_TEXT && sortOf(foldedText(node)) === 'price';
  const prices = box.tree.nodes.slice(box.order, box.end + 1).filter(isPrice);
  const [former, now] = prices.length === 0 && sortOf(textOf(box)) === 'prices' ? pricesIn(textOf(box)) : [];
  if (former && isFormer(former.lead)) return now?.price.amount;
  const innermost = prices.filter((node, index) => !node.contains(prices[index + 1] ?? box.tree.root));
  const current = innermost.filter((node) => {
    const element = node.nodeName ? node : (node.parentNode as TreeNode);
    return isOwn(element) && !isStruck(element) && !isUndercut(element) && !isCharge(element) && !isSaving(element);
  });
  const free = current.length === 0 ? elementsIn(box).find((node) => isOwn(node) && isFree(node)) : undefined;
  if (free) return textOf(free);
  // A price may be there twice, once in a sentence for screen readers.
  const texts = current.map(foldedText).sort((first, second) => first.length - second.length);
  const amountOf = (text: string): number => parsePrice(text)?.amount ?? 0;
  const [lowest = 0, higher, third] = [...new Set(texts.map(amountOf))].sort((first, second) => first - second);
  const isClear = higher === undefined || (third === undefined && isReduction(higher, lowest));
  const text = isClear ? texts.find((one) => amountOf(one) === lowest) : undefined;
  // Words such as "Price:" are no part of the value.
  return text && !priceAlone(text) && /[:：]/.test(text) ? lowest : text;
}
