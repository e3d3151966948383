import { expect, test } from '@playwright/test';
import { GraphqlQueries } from '../../../src/browser/network/graphql.js';

const isQuery = (body, contentType = 'application/json') =>
  new GraphqlQueries().isQuery({
    url: 'https://shop.example/api',
    body: typeof body === 'string' ? body : JSON.stringify(body),
    contentType,
  });

test('knows queries in each form that they are sent in', () => {
  const full = '# price }\nquery P($f: F = {a: "}"}, $e: E = {}) @live { p(f: $f) { ...N } } fragment N on P { name }';
  expect(isQuery({ query: full, variables: {}, operationName: 'P' })).toBe(true);
  expect(isQuery([{ query: '{ a }' }, { query: 'query { b }' }])).toBe(true);
  const minified = ['query{a(id:1){b}}', '{a}', 'query A($f:F={x:1}){...B}fragment B on Q{a}', '{__typename}'];
  expect(minified.filter((query) => !isQuery({ query }))).toEqual([]);
  expect(isQuery('{ a }', 'application/graphql')).toBe(true);
  expect(isQuery('query=%7B+a+%7D', 'application/x-www-form-urlencoded')).toBe(true);
});

test('takes nothing else for a query', () => {
  const texts = [
    'mutation { buy }',
    'query A { a } mutation B { b }',
    'subscription { a }',
    'mutation{buy(id:1){ok}}',
    'query{a}mutation{b}',
    'kettle',
    '{"a":1}',
    '{ a',
    '{}',
  ];
  const others = [
    [],
    [{ query: '{ a }' }, { query: 'mutation { b }' }],
    { query: '{ a }', saveAs: 'mine' },
    { id: 7 },
    'null',
  ];
  expect([...texts.map((query) => ({ query })), ...others].filter((body) => isQuery(body))).toEqual([]);
});
