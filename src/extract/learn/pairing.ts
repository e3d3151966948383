import { getOrAdd } from '../../util/maps.js';
import { type Clue, cluesOf, type Item, type KnownPage, tellingClues, tellingFields, WEIGHT } from './known-items.js';
import { recordAt } from './list-query.js';
import type { Scope } from './places.js';

export interface Pairing {
  /** Whose each record is. It is sure if no other record or item fits as well. */
  owners: Map<Scope, { item: Item; isSure: boolean }>;
  unpaired: Item[];
  /** For each item, the share of what the page shows of it that is not in its record. */
  losses: Map<Item, number>;
  /** The records that show an item which has another record. */
  copies: Set<Scope>;
}

interface Claim {
  item: Item;
  /** The score of a record that had all that the page shows of the item. */
  most: number;
  /** The records that show some of it, best first. Common values count only in `rank`. */
  options: { record: Scope; score: number; rank: number }[];
}

/** A value that more records show only confirms what a rarer one suggests. */
const MOST_SUGGESTED_RECORDS = 30;
const MOST_ROUNDS = 12;

/** Pairs a page's known items with today's records, whose order may have changed. */
export function pair(page: KnownPage, records: readonly Scope[]): Pairing {
  const claims = claimsOn(page, records);
  const owners: Pairing['owners'] = new Map();
  const scores = new Map<Item, number>();
  const freeOf = ({ options }: Claim) => options.filter(({ record }) => !owners.has(record));
  /** An item takes a record that suits it better than any other free one, which may settle the next item's choice. */
  const settle = (open: readonly Claim[], takesTies: boolean): Claim[] => {
    const wanted = new Map<Scope, number>();
    for (const { record, rank } of open.flatMap(freeOf)) wanted.set(record, Math.max(wanted.get(record) ?? 0, rank));
    return open.filter((claim) => {
      const [best, second] = freeOf(claim);
      const isClear = best && best.rank > (second?.rank ?? 0) && best.rank === wanted.get(best.record);
      if (!best || !(isClear || takesTies)) return true;
      const isEnough = (best.score > WEIGHT.number || tellingFields(page).length === 1) && best.score >= claim.most / 2;
      owners.set(best.record, { item: claim.item, isSure: Boolean(isClear) && isEnough });
      scores.set(claim.item, best.score);
      return false;
    });
  };
  let open = claims.toSorted((first, second) => (second.options[0]?.rank ?? 0) - (first.options[0]?.rank ?? 0));
  for (let [round, before] = [0, -1]; round < MOST_ROUNDS && open.length !== before; round++) {
    before = open.length;
    open = settle(open, false);
  }
  const unpaired = settle(open, true).map(({ item }) => item);
  const lossOf = ({ item, most }: Claim): number => (most - (scores.get(item) ?? 0)) / Math.max(most, WEIGHT.words);
  const isTelling = ({ most }: Claim): boolean => most > WEIGHT.number || tellingFields(page).length === 1;
  const copies = claims
    .filter(isTelling)
    .flatMap(({ options, most }) => options.filter(({ record, score }) => score >= 0.9 * most && !owners.has(record)));
  return {
    owners,
    unpaired,
    losses: new Map(claims.map((claim) => [claim.item, Math.max(0, lossOf(claim))])),
    copies: new Set(copies.map(({ record }) => record)),
  };
}

function claimsOn(page: KnownPage, records: readonly Scope[]): Claim[] {
  const shown = new Map<string, Map<Scope, number>>();
  const recordsShowing = ({ name, value, places }: Clue): Map<Scope, number> =>
    getOrAdd(shown, `${name} ${value}`, () => {
      const qualities = new Map<Scope, number>();
      for (const { element, quality } of places) {
        const record = recordAt(element, records);
        if (record) qualities.set(record, Math.max(qualities.get(record) ?? 0, quality));
      }
      return qualities;
    });
  const scoreIn = (record: Scope, clues: readonly Clue[]): number =>
    clues.reduce((sum, clue) => sum + clue.weight * (recordsShowing(clue).get(record) ?? 0), 0);
  return page.items.map((item) => {
    const telling = tellingClues(item, page);
    const suggested = telling.flatMap((clue) => [...recordsShowing(clue).keys()].slice(0, MOST_SUGGESTED_RECORDS));
    const options = [...new Set(suggested)]
      .map((record) => ({ record, score: scoreIn(record, telling), rank: scoreIn(record, cluesOf(item, page)) }))
      .sort((first, second) => second.rank - first.rank);
    const most = telling.reduce(
      (sum, { weight, places }) => sum + weight * Math.max(...places.map(({ quality }) => quality)),
      0,
    );
    return { item, most, options };
  });
}
