// Trains the model behind mainContent() and writes it into the source: npx jiti bench/content/train.ts DIR
import { writeFileSync } from 'node:fs';
import { boost } from './boosting.js';
import { examplesOf } from './examples.js';
import { devPages } from './wcxb.js';

const examples = Array.from(devPages(process.argv[2] ?? '.'), examplesOf).flat();
const trees = boost(examples).map((tree) => JSON.stringify(tree));
writeFileSync(
  new URL('../../src/extract/main-content/model.ts', import.meta.url),
  `// Written by bench/content/train.ts; do not edit. Trained on the dev split of WCXB, the Web Content eXtraction
// Benchmark by Murrough Foley (CC BY 4.0).

/** A \`DecisionTree\` on each line. It is text, so that only a program that uses it pays for parsing it. */
export const TREES: string = \`[\n${trees.join(',\n')}\n]\`;\n`,
);
console.log(`Trained ${trees.length} trees on ${examples.length} blocks.`);
