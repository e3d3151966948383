import type { Block } from '../../src/extract/main-content/outline.js';
import { tally, wordsOf } from './wcxb.js';

const PHRASE_LENGTH = 3;

function phrasesOf(words: string[], length: number): string[] {
  return words.slice(length - 1).map((_, start) => words.slice(start, start + length).join(' '));
}

/** For each block, the share of its phrases that the expected text has, and how much it bears on the page's F1. */
export function labelBlocks(blocks: readonly Block[], expected: string): { label: number; weight: number }[] {
  const expectedWords = wordsOf(expected);
  // A block of a word or two would be found somewhere in any long text, so it must be in a short line.
  const shortLines = expected
    .split('\n')
    .map(wordsOf)
    .filter((words) => words.length <= 12);
  const wanted = tally([
    ...phrasesOf(expectedWords, PHRASE_LENGTH),
    ...shortLines.flatMap((words) => [...words, ...phrasesOf(words, 2)]),
  ]);
  const words = blocks.map(({ text }) => wordsOf(text));
  const phrases = words.map((own) => (own.length > 0 ? phrasesOf(own, Math.min(own.length, PHRASE_LENGTH)) : []));
  const copies = tally(words.map((own) => own.join(' ')));
  const seen = new Map<string, number>();
  const labels = phrases.map((own, index) => {
    const text = words[index].join(' ');
    const earlier = seen.get(text) ?? 0;
    seen.set(text, earlier + 1);
    // Of a long text's copies the first is the wanted one; a short one's cannot be told apart.
    const shares = own.map((phrase) => {
      const count = wanted.get(phrase) ?? 0;
      return own.length > 5 ? Number(count > earlier) : Math.min(count / (copies.get(text) ?? 1), 1);
    });
    const share = shares.reduce((sum, part) => sum + part, 0) / (own.length || 1);
    return Math.min(Math.max((share - 0.15) / 0.7, 0), 1);
  });
  const pageWords = words.reduce((sum, own) => sum + own.length, 0);
  const scale = 0.8 * expectedWords.length + 0.2 * pageWords + 50;
  const found = labels.reduce((sum, label, index) => sum + label * words[index].length, 0);
  // Where the expected text is not in the markup, the page teaches nothing.
  const trust = Math.min(found / (0.7 * expectedWords.length + 1), 1) ** 2;
  return labels.map((label, index) => ({ label, weight: (trust * Math.min(words[index].length + 1, 150)) / scale }));
}
