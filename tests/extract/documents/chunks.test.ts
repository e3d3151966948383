import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { chunks } from '../../../src/index.js';

const texts = (markdown, maxLength) => chunks(markdown, { maxLength }).map(({ text }) => text);

test('gives each section with the path to it', () => {
  const code = '```sh\n# no heading\n```\n\n$$\nx\n=\ny\n$$';
  const markdown = `\uFEFF---\nurl: "a"\n---\n\n# The `.concat(
    `\`npm\` *way*\n\n## Install\n\n${code}\n\n#### Deep\n\nA[^1]\n\n[^1]: note\n\nUse\n---\n\n> # quoted\n\n## Empty`,
  );
  for (const text of [markdown, markdown.replaceAll('\n', '\r\n')]) {
    expect(chunks(text).map(({ headings, text }) => [headings.join('/'), text])).toEqual([
      ['', '---\nurl: "a"\n---'],
      ['The npm way/Install', `## Install\n\n${code}`],
      ['The npm way/Install/Deep', '#### Deep\n\nA[^1]\n\n[^1]: note'],
      ['The npm way/Use', 'Use\n---\n\n> # quoted'],
      ['The npm way/Empty', '## Empty'],
    ]);
  }
  expect(chunks(' \n')).toEqual([]);
});

test('splits between blocks, items, rows and sentences, and never within code or a row', () => {
  expect(texts('One two.\n\nThree.\n\nFour five six.', 20)).toEqual(['One two.\n\nThree.', 'Four five six.']);
  expect(texts('One two three. Four five six.', 20)).toEqual(['One two three.', 'Four five six.']);
  expect(texts('😀😀😀', 5)).toEqual(['😀😀', '😀']);
  const code = '  ```\n  a long line of code\n\n  and more\n  ```';
  expect(texts(`- Run it\n\n${code}\n- Stop it`, 20)).toEqual(['- Run it', code, '- Stop it']);
  const [header, long] = ['| A |\n| - |\n', '| a row that is too long |'];
  expect(texts(`${header}| 1 |\n| 2 |\n${long}`, 20)).toEqual([`${header}| 1 |`, `${header}| 2 |`, long]);
});

test('an id outlasts edits elsewhere', () => {
  const before = chunks('# A\n\nOne\n\n## Tip\n\nTwo\n\n## Tip\n\nThree\n\n## Tip\n\nThree');
  const after = chunks('New\n\n# A\n\nEdited\n\n## Tip\n\nTwo\n\n## Tip\n\nNew\n\n## Tip\n\nThree\n\n## Tip\n\nThree');
  expect(new Set(before.map(({ id }) => id)).size).toBe(4);
  expect(after).toEqual(expect.arrayContaining([{ ...before[0], text: '# A\n\nEdited' }, ...before.slice(1)]));
});

test('loses no word, and keeps prose within the limit', () => {
  const line = fc.tuple(
    fc.constantFrom('', '', '\n', '- ', '  - ', '1. ', '> ', '\n-\n  '),
    fc.lorem({ maxCount: 30 }),
  );
  const property = fc.property(fc.array(line), fc.integer({ min: 20, max: 200 }), (lines, maxLength) => {
    const markdown = lines.map((parts) => parts.join('')).join('\n');
    const parts = texts(markdown, maxLength);
    expect(parts.join(' ').match(/[a-z]+/g)).toEqual(markdown.match(/[a-z]+/g));
    expect(parts.filter(({ length }) => length > maxLength)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('refuses what is no Markdown or no length', () => {
  expect(() => chunks({ markdown: '' } as never)).toThrow('mainContent().markdown');
  expect(() => chunks('a', { maxLength: 0 })).toThrow('maxLength');
});
