/**
 * A full binary decision tree, level by level: a feature's position and a threshold for each split, and then the
 * leaves' values. A row goes right where its feature is above the threshold.
 */
export type DecisionTree = readonly number[];

export const TREE_DEPTH = 5;
export const SPLIT_COUNT = 2 ** TREE_DEPTH - 1;

/** The probability that boosted trees give a row. */
export function probability(forest: readonly DecisionTree[], row: readonly number[]): number {
  let logOdds = 0;
  for (const tree of forest) {
    let at = 0;
    while (at < SPLIT_COUNT)
      at = 2 * at + ((row[tree[2 * at] as number] as number) > (tree[2 * at + 1] as number) ? 2 : 1);
    logOdds += tree[SPLIT_COUNT + at] as number;
  }
  return 1 / (1 + Math.exp(-logOdds));
}
