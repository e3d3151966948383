import assert from 'node:assert/strict';
import { test } from '@playwright/test';
import fc from 'fast-check';
import { readMarkdown } from '../../../fixtures/read-markdown.js';
import { escapeText } from '../../../src/extract/dom/text.js';
import { Content } from '../../../src/extract/index.js';

// Random documents are made as Markdown trees and written as HTML. What a reader makes of our Markdown must be the
// tree that the document began as.

const url = 'https://docs.example/';
const TAGS = { strong: 'b', emphasis: 'em', delete: 'del', paragraph: 'p', blockquote: 'blockquote', listItem: 'li' };
const TOKENS = [
  ...'ab 注先：。€é😀*_~`[]()<>!#+-=|\\&$:^."',
  ...[
    '  ',
    '**',
    '__',
    '~~',
    '```',
    '---',
    '1.',
    'x2)',
    '&lt;',
    '&#35;',
    '<img src=x>',
    '<!--',
    '[^a]',
    '[x] ',
    '[a]: b',
  ],
  ...['http://a.example/b', 'www.a.example', 'a@b.example', 'snake_case'],
];

const chars = fc.array(fc.constantFrom(...TOKENS), { minLength: 1, maxLength: 4 }).map((tokens) => tokens.join(''));
const some = (item, maxLength = 3) => fc.array(item, { minLength: 1, maxLength });
const node = (type, fields) => fc.record({ type: fc.constant(type), ...fields });
const text = node('text', { value: chars });
const word = { type: 'text', value: 'w' };
const target = fc.constantFrom('a', 'a(b', 'a)_b_', '?a&copy;|b', '?a\\').map((path) => `${url}linked/${path}`);

function inline(depth, mayLink) {
  const leaves = [text, text, node('inlineCode', { value: chars }), node('image', { url: target, alt: chars })];
  if (depth === 0) return fc.oneof(...leaves);
  const marked = ['strong', 'emphasis', 'delete'].map((type) =>
    node(type, { children: some(inline(depth - 1, mayLink)) }),
  );
  const link = node('link', { url: target, children: some(inline(depth - 1, false)).map((all) => [...all, word]) });
  return fc.oneof(...leaves, ...marked, ...(mayLink ? [link] : []));
}

const line = some(inline(3, true), 4).filter((children) => charactersOf(children).length > 0);
const lines = some(line, 2).map((all) => all.flatMap((one, index) => (index ? [{ type: 'break' }, ...one] : one)));
const row = node('tableRow', { children: fc.tuple(...[0, 1].map(() => node('tableCell', { children: line }))) });

function block(depth) {
  const leaves = [
    node('paragraph', { children: lines }),
    node('heading', { depth: fc.integer({ min: 1, max: 6 }), children: line }),
    node('code', { value: some(chars).map((all) => `w${all.join('w\n')}w`) }),
    node('table', { children: some(row, 2) }),
    node('thematicBreak', {}),
  ];
  if (depth === 0) return fc.oneof(...leaves);
  const children = some(block(depth - 1), 2);
  const list = node('list', { start: fc.constantFrom(null, 1, 9), children: some(node('listItem', { children }), 2) });
  return fc.oneof(...leaves, node('blockquote', { children }), list, list);
}

function htmlOf({ type, value = '', children = [], ...fields }) {
  const inner = escapeText(value) + children.map(htmlOf).join('');
  const tagged = (name, attributes = '') => `<${name}${attributes}>${inner}</${name}>`;
  const quoted = (text) => `"${escapeText(text).replaceAll('"', '&quot;')}"`;
  const written = {
    text: () => inner,
    break: () => '<br>',
    thematicBreak: () => '<hr>',
    image: () => `<img src=${quoted(fields.url)} alt=${quoted(fields.alt)}>`,
    link: () => tagged('a', ` href=${quoted(fields.url)}`),
    heading: () => tagged(`h${fields.depth}`),
    list: () => (fields.start ? tagged('ol', ` start=${fields.start}`) : tagged('ul')),
  }[type];
  const plain = { ...TAGS, inlineCode: 'code', code: 'pre', table: 'table', tableRow: 'tr', tableCell: 'td' };
  return written ? written() : tagged(plain[type]);
}

/** Each character with what marks it. White space is folded as a browser folds it, and has no marks. */
function charactersOf(nodes) {
  const flat = (node, marks) => {
    if (node.type === 'break') return ['\n'];
    if (node.type === 'image') return [`image ${node.url} ${node.alt.replace(/ +/g, ' ').trim()} ${marks}`];
    // A reader links bare addresses by itself.
    const mark =
      node.type === 'link' ? node.url.startsWith(`${url}linked`) && node.url : TAGS[node.type] || node.type === 'html';
    const all = mark ? [...new Set([...marks, mark])].sort() : marks;
    if (node.children) return node.children.flatMap((child) => flat(child, all));
    const kind = node.type === 'inlineMath' ? 'formula' : '';
    return [...node.value].map((character) => (character === ' ' ? ' ' : `${character} ${all}${kind}`));
  };
  const folded = nodes
    .flatMap((node) => flat(node, []))
    .join('\0')
    .replace(/(?<=^|\0) (?:\0 (?=\0|$))+/g, ' ')
    .split('\0');
  const isEdge = (neighbour) => neighbour === undefined || neighbour === '\n';
  return folded.filter((one, index) => one !== ' ' || !(isEdge(folded[index - 1]) || isEdge(folded[index + 1])));
}

function structureOf(blocks) {
  return blocks
    .filter(({ type }) => type !== 'definition')
    .map(({ type, depth, start, checked, value, children = [] }) => {
      const isLine = /^(?:paragraph|heading|tableCell)$/.test(type);
      const content = isLine ? charactersOf(children) : structureOf(children);
      return { type, depth, start: start ?? undefined, checked: checked ?? undefined, value, content };
    });
}

function expectToReadBack(blocks) {
  const html = blocks.map(htmlOf).join('');
  const markdown = new Content({ text: html, url }).markdown();
  // Playwright's `expect` records a step for each call, which takes longer than the conversion.
  assert.deepEqual(structureOf(readMarkdown(markdown).children), structureOf(blocks), `${html}\n${markdown}`);
}

const runs = (numRuns) => ({ seed: 23, numRuns });

test('any text and emphasis reads back the same', () => {
  const paragraph = node('paragraph', { children: lines });
  fc.assert(
    fc.property(paragraph, (one) => expectToReadBack([one])),
    runs(1000),
  );
});

test('any nesting of blocks reads back the same', () => {
  fc.assert(fc.property(some(block(2)), expectToReadBack), runs(200));
});
