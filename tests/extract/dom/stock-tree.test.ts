import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { parse } from 'parse5';
import { locate, missing } from '../../../fixtures/servers/programs.js';
import { parseHtml } from '../../../src/extract/dom/parse-html.js';
import { COMMENT } from '../../../src/extract/dom/tree.js';

function ours(node) {
  if (!node.nodeName && node.parentNode)
    return node.nodeType === COMMENT ? { comment: node.nodeValue } : node.nodeValue;
  const attrs = node.attrs.map(({ name, value }) => [name, value]);
  return [node.nodeName, node.namespace, attrs, (node.content ?? node).children().map(ours)];
}

function stock(node) {
  if (!node.childNodes) return node.value ?? { comment: node.data };
  const attrs = (node.attrs ?? []).map(({ prefix, name, value }) => [prefix ? `${prefix}:${name}` : name, value]);
  const children = (node.content ?? node).childNodes.filter(({ nodeName }) => nodeName !== '#documentType');
  return [node.tagName ?? '', node.namespaceURI ?? '', attrs, children.map(stock)];
}

function expectStockTree(text: string, message?: string) {
  assert.equal(JSON.stringify(ours(parseHtml(text, ''))), JSON.stringify(stock(parse(text))), message);
}

function expectStockTrees(pieces: string[], toText = (parts: string[]) => parts.join('')) {
  const parts = fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: 'max' });
  fc.assert(
    fc.property(parts.map(toText), (text) => expectStockTree(text)),
    { seed: 1, numRuns: 3000 },
  );
}

const TEXTS = [
  'text',
  ' ',
  '\n',
  '\t',
  '\f',
  '\r\n',
  '\r',
  '\0',
  '\x01',
  '😀',
  '\ud83d',
  'a b ',
  '&amp;',
  '&#32;',
  '&no',
];
const MARKUP = ['<', '</', '<!--', '-->', '<![CDATA[', ']]>', '<!doctype html>', '<br/>', '<P CLASS=x>', '<b a="'];
const ELEMENTS = {
  body: 'p div a b i nobr ul li h1 pre br button form x-y html head body',
  tables: 'table caption colgroup col tbody tr td select option template input b p',
  'raw text': 'script style title textarea xmp noscript plaintext pre head p',
  'foreign content': 'svg math mi foreignobject clippath title font script p',
  frames: 'frameset frame noframes html',
};

for (const [kind, names] of Object.entries(ELEMENTS)) {
  test(`builds the tree that an unchanged parse5 builds, from tag soup: ${kind}`, () => {
    const attributes = ['', '/', ' id="x" id="y" c=""', " type=hidden color viewbox='1' xlink:href=a"];
    const tags = names.split(' ').flatMap((name) => [`</${name}>`, ...attributes.map((rest) => `<${name}${rest}>`)]);
    expectStockTrees([...tags, ...TEXTS, ...MARKUP]);
  });
}

test('reads a tag as an unchanged parse5 does, however it is written', () => {
  const pieces = [' a', ' b=', ' c="d"', " e='f'", ' g=h', ...'"\'=/><`Ax1-:._@', '><i', '></i', 'n'.repeat(39)];
  expectStockTrees([...pieces, ...TEXTS], (parts) => `<svg><g${parts.join('')}>end`);
});

test('reads more names than it remembers, and more attributes than it compares pairwise', () => {
  const numbers = Array.from({ length: 6000 }, (_, index) => index);
  expectStockTree(numbers.map((number) => `<x-${number} a${number}=1 a${number % 9}=2></x-${number}>`).join(''));
  expectStockTree(`<p${numbers.map((number) => ` a${number % 50}=${number}`).join('')}>`);
});

test("builds the same tree from every page of PostgreSQL's manual", () => {
  const reason = missing('postgresql-doc-15');
  test.skip(Boolean(reason), reason);
  test.slow();
  const root = locate('postgresql-doc-15');
  const files = readdirSync(root).filter((name) => name.endsWith('.html'));
  expect(files.length).toBeGreaterThan(1000);
  for (const file of files) expectStockTree(readFileSync(join(root, file), 'utf8'), file);
});
