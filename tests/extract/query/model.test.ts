import { spawnSync } from 'node:child_process';
import { expect, test } from '@playwright/test';
import { z } from 'zod';
import { z as z3 } from 'zod/v3';
import { Content, css, jmespath, model, xpath } from '../../../src/extract/index.js';

const page = (text) => new Content({ text, url: 'https://shop.example/' });

test('reads every kind of field', () => {
  const Book = model({
    title: 'h1::text',
    tags: { query: css('.tag::text'), multiple: true, limit: 2 },
    price: { query: xpath('//p[@class="price"]/text()'), extractor: parseFloat, schema: z.number() },
    stock: { query: '.stock::text', default: 'unknown' },
    author: { query: '.author', model: model({ name: '::text', link: '::attr(href)' }) },
    sku: { query: 'script::text', model: model({ code: jmespath('sku') }) },
    isbn: '.isbn::text',
    reviews: { query: '.review::text', multiple: true },
  });
  const content = page(`<h1>Dune</h1><i class=tag>a</i><i class=tag>b</i><i class=tag>c</i><p class=price>9.5 EUR</p>
    <a class=author href=/f>Frank</a><script type="application/ld+json">{"sku": 7}</script>`);
  expect(content.extract(Book)).toStrictEqual({
    title: 'Dune',
    tags: ['a', 'b'],
    price: 9.5,
    stock: 'unknown',
    author: { name: 'Frank', link: '/f' },
    sku: { code: 7 },
    isbn: undefined,
    reviews: [],
  });
});

test('reads JSON, where zero and false are values and no two items share a default', () => {
  const Row = model({
    n: { query: jmespath('n'), default: -1 },
    tags: { query: jmespath('tags'), multiple: true, default: [] },
  });
  const rows = page('{"rows":[{"n":0,"tags":["a"]},{"n":false},{"n":null}]}').extractAll(Row, jmespath('rows'));
  expect(rows).toEqual([
    { n: 0, tags: ['a'] },
    { n: false, tags: [] },
    { n: -1, tags: [] },
  ]);
  expect(rows[1].tags).not.toBe(rows[2].tags);
});

test('a failing schema or extractor names the path of its field', () => {
  const content = page('<ul><li><b>1</b></li><li><b>x</b></li></ul>');
  const nested = (n) => model({ rows: { query: 'li', multiple: true, model: model({ n }) } });
  expect(() => content.extract(nested({ query: 'b::text', extractor: Number, schema: z.number() }))).toThrow(
    '"rows[1].n"',
  );
  expect(() => content.extract(nested({ query: 'b::text', extractor: BigInt }))).toThrow('"rows[1].n": its extractor');
  expect(() => content.extract(nested({ query: 'i::text', schema: z.string() }))).toThrow('"i::text" gave nothing');
  for (const schema of [z.string().regex(/\d/), z.array(z.string().regex(/\d/))]) {
    expect(() => content.extract(model({ all: { query: 'b::text', multiple: true, schema } }))).toThrow('"all[1]"');
  }
});

test('a bad definition is refused when the model is made', () => {
  expect(() => model({ a: { query: 'b', mutliple: true } })).toThrow('Model field "a": unknown option "mutliple"');
  expect(() => model({ a: { multiple: true } })).toThrow('"query" must be');
  expect(() => model({ a: { query: 'b', limit: 2 } })).toThrow('"limit" needs');
  expect(() => model({ a: { query: 'b', model: { c: 'd' } } })).toThrow('"model" must be');
  expect(() => model({ a: model({}) })).toThrow('needs a query');
  expect(() => model({ a: 5 })).toThrow('got 5');
});

test('an item has the type that its model describes', () => {
  const flags = '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target es2023 --types node';
  const { status, stdout } = spawnSync('npx', ['tsc', ...flags.split(' '), 'tests/extract/query/model.types.ts'], {
    encoding: 'utf8',
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});

test("a field's // stays within its item, and /html reaches the page", () => {
  const Book = model({
    price: xpath('//p[@class="price"]/text()'),
    id: xpath('//li[@id]/@id'),
    first: xpath('normalize-space((//p)[1])'),
    shelf: xpath('/html//h1/text()'),
  });
  const html = '<h1>New</h1><li id=a><p class=price>1</p></li><li id=b><p class=price>2</p></li><li id=c></li>';
  expect(page(html).extractAll(Book, 'li')).toEqual([
    { price: '1', id: 'a', first: '1', shelf: 'New' },
    { price: '2', id: 'b', first: '2', shelf: 'New' },
    { price: undefined, id: 'c', first: '', shelf: 'New' },
  ]);
});

test('a wrapped array schema, of zod 3 or 4, checks the list whole', () => {
  const page = new Content({ text: '<i>a</i><i>b</i>', url: 'https://shop.example/' });
  const read = (schema) => page.extract(model({ all: { query: 'i::text', multiple: true, schema } })).all;
  for (const zod of [z, z3]) {
    const list = zod.array(zod.string());
    for (const schema of [list, list.optional(), list.catch([]), list.nullable().default([]), list.readonly()]) {
      expect(read(schema)).toEqual(['a', 'b']);
    }
    expect(read(list.min(3).catch([]))).toEqual([]);
    expect(read(list.transform((all) => all.join('+')))).toBe('a+b');
    expect(read(zod.string().transform((one) => [one]))).toEqual([['a'], ['b']]);
  }
});
