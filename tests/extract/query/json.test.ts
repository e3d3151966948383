import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { HttpResponse, jmespath, model, Request } from '../../../src/index.js';
import { parseExactJson, stringifyJson } from '../../../src/util/json.js';

const response = (body) => new HttpResponse({ url: 'https://api.example/', status: 200, body });

test('only an integer that a number cannot hold becomes a bigint', () => {
  const body =
    '[9007199254740993,-12345678901234567890,9007199254740991,0.12345678901234567,1e21,"a\\" 9007199254740993"]';
  expect(response(body).json()).toEqual([
    9007199254740993n,
    -12345678901234567890n,
    9007199254740991,
    Number('0.12345678901234567'),
    1e21,
    'a" 9007199254740993',
  ]);
});

test('big integers survive a round trip beside any text', () => {
  const value = fc.array(fc.oneof(fc.bigInt(2n ** 53n, 2n ** 200n), fc.json(), fc.string(), fc.integer()));
  fc.assert(
    fc.property(value, (list) => expect(parseExactJson(stringifyJson(list))).toEqual(list)),
    { seed: 1 },
  );
  expect(String(new Request('https://api.example/', { json: { id: 2n ** 60n } }).body)).toBe(
    '{"id":1152921504606846976}',
  );
});

test('JMESPath compares, sorts and prints big integers', () => {
  const page = response('[{"id":9007199254740993,"n":"a"},{"id":9007199254740992,"n":"b"},{"id":5,"n":"c"}]');
  expect(page.jmespath('[0].id')).toBe(9007199254740993n);
  expect(page.jmespath('[?id == `9007199254740993`].n')).toEqual(['a']);
  expect(page.jmespath('[?id > `5`].n')).toEqual(['a', 'b']);
  expect(page.jmespath('sort_by(@, &id)[].n')).toEqual(['c', 'b', 'a']);
  expect(page.jmespath('to_string(max([].id))')).toBe('9007199254740993');
});

for (const [opening, closing] of [
  ['', ''],
  ['<!--', '-->'],
  ['\n//<![CDATA[\n', '\n//]]>\n'],
  ['/* <![CDATA[ */', '/* ]]> */'],
]) {
  test(`a script's JSON is read unfolded within ${JSON.stringify(opening)}`, () => {
    const page = response(`<script type="application/ld+json">${opening}{"name":"a  b"}${closing}</script>`);
    const data = model({ data: { query: 'script::text', model: model({ name: jmespath('name') }) } });
    expect(page.extract(data)).toEqual({ data: { name: 'a  b' } });
    expect(page.css('script::text').get()).toBe('{"name":"a  b"}');
  });
}
