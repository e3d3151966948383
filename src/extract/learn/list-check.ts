import type { FieldQuery } from './field-query.js';
import { nameOf } from './kinds.js';
import { type Item, isGone, type KnownPage, valuesOf } from './known-items.js';
import type { KnownList } from './known-list.js';
import { type List, recordAt, recordsOf } from './list-query.js';
import { isCut, placesOf } from './places.js';
import { classesOf } from './steps.js';
import { distanceTo, sortOf, type Value } from './values.js';

/** Why all that a field's query gives in a list cannot be what was known there, if it cannot. Pairing plays no part in this. */
export function faultInList(
  name: string,
  query: FieldQuery,
  pages: readonly KnownPage[],
  { list, strays }: KnownList,
): string | undefined {
  if (strays.some((stray) => query.textIn(stray))) return 'its list could not be told from other parts of the page';
  const compared = pages.map((page) => compareOnPage(name, query, page, list));
  const sum = (count: 'known' | 'found' | 'growth'): number => compared.reduce((all, page) => all + page[count], 0);
  // Some lists may have grown since, but hardly so many.
  const grownPages = compared.filter(({ growth }) => growth > 0).length;
  if (grownPages > 2 + compared.length / 8 || sum('growth') > 3 + sum('known') / 5)
    return 'its list has many more records than there were items';
  // The items whose records were found may be only a few.
  if (2 * sum('found') < sum('known')) return "too few of its values are in one list on today's pages";
  if (compared.some(({ missesOrRepeats }) => missesOrRepeats))
    return 'no one query gives each of its values as often as the list had it';
  return undefined;
}

function compareOnPage(name: string, query: FieldQuery, page: KnownPage, list: List) {
  const all = recordsOf(list, page.tree);
  const texts = all.flatMap((record) => query.textIn(record) || []);
  const valuesIn = (items: readonly Item[]): Value[] =>
    items.flatMap((item) => valuesOf(item[name])?.slice(0, 1) ?? []);
  const [former, known] = [valuesIn(page.items), valuesIn(page.items.filter((item) => !isGone(item, page)))];
  const isWords = (value: Value): boolean => typeof value === 'string' && sortOf(value) === 'words';
  const areUnique = new Set(known.filter(isWords)).size > 0.9 * known.length;
  const counts = [...new Set(known)].map((value) => {
    const distanceOf = distanceTo(value);
    const given =
      texts.filter((text) => text === value).length ||
      texts.filter((text) => distanceOf(text, page.tree) !== undefined).length;
    return { value, given, had: known.filter((other) => other === value).length };
  });
  // The items beyond those that are known may repeat a few of their values.
  const repeated = counts.filter(({ given, had }) => given > had).length;
  const isAmiss = ({ value, given, had }: (typeof counts)[number]): boolean => {
    if (given >= had)
      return areUnique && given > had && repeated > (page.isPartial ? counts.length / 5 : former.length - known.length);
    const shown = placesOf(value, page.tree).filter(({ reading }) => !reading.attribute);
    const inList = new Set(shown.filter((place) => recordAt(place.element, all)).map(({ element }) => nameOf(element)));
    const whole = shown.filter(({ reading, distance }) => !isCut(reading) && distance === 0);
    const records = new Set(whole.map((place) => recordAt(place.element, all)));
    // A text stands whole in as many records as had it, so it has not changed.
    if (typeof value === 'string' && sortOf(value) !== 'price' && records.size >= had && !records.has(undefined))
      return true;
    if (given === 0) return isWords(value) && inList.size > 0;
    // Several items had the value, and one of them seems to stand outside the list.
    return shown.some(
      (place) =>
        !recordAt(place.element, all) && classesOf(place.element).length > 0 && inList.has(nameOf(place.element)),
    );
  };
  const found = counts.reduce((sum, { given, had }) => sum + Math.min(given, had), 0);
  const growth = page.isPartial ? 0 : Math.max(0, texts.length - former.length);
  // Placeholders and copies for other screens repeat one another, which the known items do not.
  const added = texts.filter((text) => !former.includes(text));
  const hasTwins = areUnique && known.length > 10 && 2 * new Set(added).size <= added.length && added.length > 0;
  return { known: former.length, found, growth, missesOrRepeats: hasTwins || counts.some(isAmiss) };
}
