import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { wordDiff } from '../../src/watch/describe.js';
import { diffWords } from '../../src/watch/word-diff.js';

const words = (prefix: string, count: number) => Array.from({ length: count }, (_, at) => `${prefix}${at}`).join(' ');
const edits = (before: string, after: string) =>
  wordDiff(before, after)
    .filter(({ kind }) => kind !== 'same')
    .map(({ kind, text }) => `${kind} ${text.trim()}`);

test('shows the edited words wherever they are, however many', () => {
  const [start, middle] = [words('start', 3000), words('middle', 3000)];

  expect(edits(`${start} ${words('a', 150)} ${middle} old`, `${start} ${words('b', 150)} ${middle} new`)).toEqual([
    `removed ${words('a', 150)}`,
    `added ${words('b', 150)}`,
    'removed old',
    'added new',
  ]);
  expect(edits(start, start.replace(/start(\d*0)\b/g, 'edit$1'))).toHaveLength(600);
  expect(edits(`${'水'.repeat(90)}红色的`, `${'水'.repeat(90)}蓝色的`)).toEqual(['removed 红', 'added 蓝']);
});

test('says what it leaves out of a diff', () => {
  const text = words('w', 9000);

  expect(edits(text, `${text} ${words('x', 2000)}`)).toEqual([
    expect.stringMatching(/^added x0 .*characters in all.* x1999$/),
  ]);
  expect(wordDiff(text, text.replace(/w(\d*0)\b/g, 'v$1')).at(-1).text).toBe(' … (and 800 more edits)');
});

test('loses nothing of either text', () => {
  const text = fc.array(fc.constantFrom('a ', 'b ', 'c', '\n', 'dd. ', 'e,', '😀'), { maxLength: 900, size: 'max' });
  const property = fc.property(text, text, (old, now) => {
    const parts = diffWords(old.join(''), now.join(''));
    const without = (unwanted: string) => parts.flatMap(({ kind, text }) => (kind === unwanted ? [] : text)).join('');
    expect([without('added'), without('removed')]).toEqual([old.join(''), now.join('')]);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
