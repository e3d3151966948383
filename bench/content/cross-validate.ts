// Scores each page with a model trained without its host's fold: npx jiti bench/content/cross-validate.ts DIR
import { parseDocument } from '../../src/extract/dom/parse.js';
import { readMainContent } from '../../src/extract/main-content/main-content.js';
import { boost } from './boosting.js';
import { examplesOf } from './examples.js';
import { devPages, FOLDS, meanScores, wordF1, wordsOf } from './wcxb.js';

const folder = process.argv[2] ?? '.';
const lessons = Array.from(devPages(folder), (page) => ({ fold: page.fold, examples: examplesOf(page) }));
const forests = Array.from({ length: FOLDS }, (_, heldOut) =>
  boost(lessons.flatMap(({ fold, examples }) => (fold === heldOut ? [] : examples))),
);
const scores = Array.from(devPages(folder), ({ html, url, expected, type, fold }) => {
  const { text } = readMainContent(parseDocument({ text: html, url }), [], forests[fold]);
  return { type, f1: wordF1(wordsOf(text), wordsOf(expected)) };
});
console.table({ 'cross-validated': meanScores(scores) });
