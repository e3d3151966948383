import { SPLIT_COUNT } from '../../src/extract/main-content/forest.js';

export interface Example {
  row: number[];
  /** From 0 to 1. */
  label: number;
  weight: number;
}

const TREE_COUNT = 120;
const BINS = 32;
const LEARNING_RATE = 0.12;
/** In pages, as each page's examples weigh about 1 together. It keeps a leaf from fitting a few of them. */
const SMOOTHING = 1.5;
const ROW_SHARE = 0.3;
const FEATURE_SHARE = 0.4;

function rounded(value: number): number {
  return Number(value.toPrecision(3));
}

function thresholdsOf(examples: Example[], feature: number): number[] {
  const values = Float64Array.from(
    examples.filter((_, index) => index % 16 === 0),
    ({ row }) => row[feature],
  ).sort();
  // Most features are nearly always at their lowest, which would take up all the quantiles.
  const rest = values.subarray(values.lastIndexOf(values[0]));
  return [
    ...new Set(
      Array.from({ length: BINS - 1 }, (_, bin) => rounded(rest[Math.floor((bin * rest.length) / (BINS - 1))])),
    ),
  ];
}

/** Gradient boosting on histograms, with logistic loss. It is seeded, so the same examples give the same trees. */
export function boost(examples: Example[]): number[][] {
  let seed = 1;
  const random = (): number => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const columns = examples[0].row.map((_, feature) => {
    const thresholds = thresholdsOf(examples, feature);
    const bins = new Uint8Array(examples.length);
    for (const [index, { row }] of examples.entries()) while (row[feature] > thresholds[bins[index]]) bins[index]++;
    return { feature, thresholds, bins };
  });
  const logOdds = new Float64Array(examples.length);
  const gradients = new Float64Array(examples.length);
  const curvatures = new Float64Array(examples.length);
  const meanWeight = examples.reduce((sum, { weight }) => sum + weight, 0) / examples.length;
  const merit = (gradient: number, curvature: number): number => gradient ** 2 / (curvature + SMOOTHING);

  function bestSplit(sample: Int32Array, candidates: typeof columns, gradient: number, curvature: number) {
    let best = { column: columns[0], bin: BINS, merit: merit(gradient, curvature) };
    for (const column of candidates) {
      const { bins } = column;
      const sums = new Float64Array(2 * BINS);
      for (let at = 0; at < sample.length; at++) {
        const index = sample[at];
        sums[2 * bins[index]] += gradients[index];
        sums[2 * bins[index] + 1] += curvatures[index];
      }
      let [leftGradient, leftCurvature] = [0, 0];
      for (let bin = 0; bin < column.thresholds.length; bin++) {
        leftGradient += sums[2 * bin];
        leftCurvature += sums[2 * bin + 1];
        const both = merit(leftGradient, leftCurvature) + merit(gradient - leftGradient, curvature - leftCurvature);
        if (both > best.merit + 1e-6) best = { column, bin, merit: both };
      }
    }
    return best;
  }

  return Array.from({ length: TREE_COUNT }, () => {
    // Heavy examples are always drawn, and light ones stand in for those that are not.
    const drawn: number[] = [];
    for (let index = 0; index < examples.length; index++) {
      const { label, weight } = examples[index];
      const chance = Math.min((ROW_SHARE * weight) / meanWeight, 1);
      if (random() >= chance) continue;
      const predicted = 1 / (1 + Math.exp(-logOdds[index]));
      gradients[index] = ((label - predicted) * weight) / chance;
      curvatures[index] = (predicted * (1 - predicted) * weight) / chance;
      drawn.push(index);
    }
    const candidates = columns.filter(() => random() < FEATURE_SHARE);
    const tree: number[] = [];
    const splits: ReturnType<typeof bestSplit>[] = [];
    const samples = [Int32Array.from(drawn)];
    for (const [at, sample] of samples.entries()) {
      const gradient = sample.reduce((sum, index) => sum + gradients[index], 0);
      const curvature = sample.reduce((sum, index) => sum + curvatures[index], 0);
      if (at >= SPLIT_COUNT) {
        tree.push(Number(((LEARNING_RATE * gradient) / (curvature + SMOOTHING)).toFixed(3)));
        continue;
      }
      splits[at] = bestSplit(sample, candidates, gradient, curvature);
      const { column, bin } = splits[at];
      tree.push(column.feature, column.thresholds[bin] ?? 1e9);
      samples.push(
        sample.filter((index) => column.bins[index] <= bin),
        sample.filter((index) => column.bins[index] > bin),
      );
    }
    for (let index = 0; index < examples.length; index++) {
      let at = 0;
      while (at < SPLIT_COUNT) at = 2 * at + (splits[at].column.bins[index] > splits[at].bin ? 2 : 1);
      logOdds[index] += tree[SPLIT_COUNT + at];
    }
    return tree;
  });
}
