import { expect, test } from '@playwright/test';
import { Body } from '../../../src/recrawl/noise/body.js';
import { outlineOf } from '../../../src/recrawl/noise/outline.js';
import { ReadLog } from '../../../src/recrawl/noise/read-log.js';
import { usesOf } from '../../../src/recrawl/noise/uses.js';
import { variationsOf } from '../../../src/recrawl/noise/variation.js';

const url = 'http://shop.test/p';
const data = (code = '') => `<script>take("a\\nb")</script><script>start();${code}</script>`;

const ready = (price = 20, code = '') =>
  `<title>Kettle</title><main><!--$--><p>${price}</p><!--/$--><b>In stock</b></main>${data(code)}`;
const late = ({ price = 20, standIn = 'Wait', stock = 'In stock', code = '' } = {}) =>
  `<main><!--$?--><template id="at"></template><i>${standIn}</i><!--/$--><b>${stock}</b></main>${data(code)}` +
  `<title>Kettle</title><div hidden id="part"><p>${price}</p></div><script>put("at","part")</script>`;

/** The places that would have to be known as noise, or undefined when the documents differ in more. */
function placesBetween(...texts: [old: string, fresh: string]) {
  const reader = { hasActions: false };
  const [old, fresh] = texts.map((text) => Body.of(Buffer.from(text), { url, date: 0 }, reader));
  const uses = usesOf(() => '', new ReadLog());
  const render = { outlines: [outlineOf(old, uses)], dependencies: [{ finalUrl: url }], reader, passed: [], date: 0 };
  const [variation] = variationsOf(render as never, 0, fresh);
  return variation && [...variation.places.keys()].sort();
}

test('a part that came late and one that was ready differ only in places that other pages share', () => {
  expect(placesBetween(ready(), late())).toHaveLength(3);
  expect(placesBetween(late({ price: 7 }), ready(7))).toEqual(placesBetween(ready(), late()));
  expect(placesBetween(ready(), late({ standIn: 'Sold out' }))).not.toEqual(placesBetween(ready(), late()));
});

test('a change in a part, beside it or in the code is still a change', () => {
  expect(placesBetween(ready(), late({ price: 18 }))).toBeUndefined();
  expect(placesBetween(ready(), late({ stock: 'Sold out' }))).toBeUndefined();
  expect(placesBetween(ready(20, 'sale = false'), late({ code: 'sale = true' }))).toBeUndefined();
  expect(placesBetween(ready(), ready(20, 'sale = true'))).toBeUndefined();
});
