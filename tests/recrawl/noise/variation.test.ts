import { createHash } from 'node:crypto';
import { expect, test } from '@playwright/test';
import { Body } from '../../../src/recrawl/noise/body.js';
import { outlineOf } from '../../../src/recrawl/noise/outline.js';
import { ReadLog } from '../../../src/recrawl/noise/read-log.js';
import { usesOf } from '../../../src/recrawl/noise/uses.js';
import { variationsOf } from '../../../src/recrawl/noise/variation.js';

const NOW = Date.UTC(2026, 4, 4, 12);
const url = 'http://shop.test/p';

const random = (seed, length: number, encoding: 'hex' | 'base64url' = 'base64url') =>
  createHash('sha512').update(String(seed)).digest(encoding).slice(0, length);
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
const secondsAt = (turn: number) => NOW / 1000 + turn * 3600;

/** Whether a text, an hour later, differs in nothing that could not be learned as noise. */
function mayBeNoise(textAt: (turn: number) => string, yielded = '') {
  const [old, fresh] = [0, 1].map((turn) => Body.of(Buffer.from(textAt(turn)), { url, date: secondsAt(turn) * 1000 }));
  const outlines = [
    outlineOf(
      old,
      usesOf(() => yielded, new ReadLog()),
    ),
  ];
  const render = { outlines, dependencies: [{ finalUrl: url }], reader: {}, passed: [], date: NOW };
  return !variationsOf(render as never, 0, fresh).next().done;
}

const NOISE: Record<string, (turn: number) => string> = {
  'a token with a salt of any length': (turn) => `${['a', random(1, 30, 'hex')][turn]}.${random(turn, 43)}`,
  'a signed time': (turn) => `${encoded('session one')}.${['aVbqew', 'aVb4_g'][turn]}.${random(turn, 27)}`,
  'a JWT that is good for a month': (turn) =>
    `${encoded({ alg: 'HS256' })}.${encoded({ exp: secondsAt(turn + 720) })}.${random(turn, 43)}`,
  'a time without marks': (turn) => `app.js?v=202605041${2 + turn}0000`,
  'a relative time in words': (turn) => ['just now', 'an hour ago'][turn],
  'timing fields': (turn) => `{"took":${turn},"queueTime":0,"applicationTime":${9 + turn}}`,
};

const CONTENT: Record<string, (turn: number) => string> = {
  'a signed price': (turn) => `${encoded(`${18 + turn}.99`)}.${random(turn, 27)}`,
  'a claim of a JWT': (turn) => `${encoded({ alg: 'HS256' })}.${encoded({ price: 18 + turn })}.${random(turn, 43)}`,
  'an id that is part of a name in the body': (turn) =>
    `pick('${random(turn, 12, 'hex')}', { price_${random(0, 12, 'hex')}: 20 })`,
  'an id that has become part of one': (turn) =>
    `pick('${random(turn, 12, 'hex')}', { price_${random(1, 12, 'hex')}: 20 })`,
  'a field that is no timing': (turn) => `{"deliveryTime":${2 + turn}}`,
};

for (const [name, textAt] of Object.entries(NOISE)) {
  test(`${name} may be noise`, () => expect(mayBeNoise(textAt)).toBe(true));
}

for (const [name, textAt] of Object.entries(CONTENT)) {
  test(`${name} is content`, () => expect(mayBeNoise(textAt)).toBe(false));
}

test('a token is content when an item holds its random part, or holds it escaped', () => {
  const image = (turn) => `/images/${random(turn, 16, 'hex')}`;
  expect(mayBeNoise(image)).toBe(true);
  expect(mayBeNoise(image, `{ id: '${random(0, 16, 'hex')}' }`)).toBe(false);
  const signature = (turn) => `k7Q${turn}z/x9Wp2+Lm4`;
  expect(mayBeNoise(signature)).toBe(true);
  expect(mayBeNoise(signature, encodeURIComponent(signature(0)))).toBe(false);
});

test('a document of very many streamed scripts is taken apart', () => {
  const page = `<body>${'<script>push("a\\n")</script>'.repeat(20_000)}<script>${';'.repeat(150_000)}</script>`;
  expect(Body.of(Buffer.from(page), { url, date: NOW }, { hasActions: false }).markup()?.tail).toBeDefined();
});
