import { expect, test } from '@playwright/test';
import { emptyStats } from '../../src/core/stats.js';
import { judgeRun } from '../../src/run/judge.js';
import { SITE, spiderOf } from '../engine/support.js';

const outcomeOf = (counts: object, facts = {}) =>
  judgeRun({ stats: { ...emptyStats(), pagesSucceeded: 1, ...counts }, checks: {}, ...facts }).outcome;

test('a check fails only past its limit', () => {
  expect([1, 2].map((pagesFailed) => outcomeOf({ pagesFailed }))).toEqual(['partial', 'failed']);
  const items = { baseline: { items: 30, fields: {} } };
  expect([3, 2].map((itemsFound) => outcomeOf({ itemsFound }, items))).toEqual(['complete', 'failed']);
  const fields = { baseline: { items: 30, fields: { price: 30 } } };
  const withPrices = (price: number) => outcomeOf({ itemsFound: 70, fields: { price } }, fields);
  expect([7, 6].map(withPrices)).toEqual(['complete', 'failed']);
  const checks = { checks: { minItems: 2 } };
  expect([2, 1].map((itemsFound) => outcomeOf({ itemsFound }, checks))).toEqual(['complete', 'failed']);
});

test('of fewer than ten items, only the loss of all is judged, and of fewer than three nothing', () => {
  const outcomeAfter = (items: number, itemsFound: number) =>
    outcomeOf({ itemsFound }, { baseline: { items, fields: {} } });
  expect([outcomeAfter(9, 1), outcomeAfter(3, 0), outcomeAfter(2, 0)]).toEqual(['complete', 'failed', 'complete']);
  expect(outcomeOf({}, { baseline: { items: 30, fields: {} }, checks: { maxItemDrop: 1 } })).toBe('complete');
});

test('after an edit of the spider, a field is compared for as long as items name it', () => {
  const facts = { baseline: { items: 5, fields: { price: 5 } }, isEdited: true };
  expect([{ price: 0 }, { cost: 5 }].map((fields) => outcomeOf({ itemsFound: 5, fields }, facts))).toEqual([
    'failed',
    'complete',
  ]);
});

test('without checks, a run still needs a page that succeeded, and none that could not be flushed', () => {
  const runs = [{ pagesFailed: 9 }, { pagesGivenUp: 1 }, { pagesSucceeded: 0, pagesMissing: 1 }, { pagesUnflushed: 1 }];
  expect(runs.map((counts) => outcomeOf(counts, { checks: false }))).toEqual([
    'partial',
    'partial',
    'failed',
    'failed',
  ]);
});

test('a field is filled by any value but an empty one', async () => {
  const empty = { a: null, b: undefined, c: ' ', d: Number.NaN, e: [] };
  const { spider } = spiderOf({ parse: () => ({ ...empty, zero: 0, no: false, constructor: 'x' }) });
  expect((await spider.crawl()).fields).toEqual({ a: 0, b: 0, c: 0, d: 0, e: 0, zero: 1, no: 1, constructor: 1 });
});

test('counts the fields within a field, and within its records', async () => {
  class Seller {
    name = 'A';
    address = { town: 'B' };
  }
  const offer = { price: undefined, seller: new Seller() };
  const { spider } = spiderOf({ parse: () => ({ offer, sizes: [{ sku: '' }, { sku: 'M', stock: null }] }) });
  expect((await spider.crawl()).fields).toEqual({
    offer: 1,
    'offer.price': 0,
    'offer.seller': 1,
    'offer.seller.name': 1,
    'offer.seller.address': 1,
    sizes: 1,
    'sizes.sku': 1,
    'sizes.stock': 0,
  });
});

test('a field within another fails a run by going empty, but not by giving way to other names', () => {
  const baseline = { items: 50, fields: { rates: 50, 'rates.a': 50, 'rates.b': 50 } };
  const outcomeWith = (inner: object) => outcomeOf({ itemsFound: 50, fields: { rates: 50, ...inner } }, { baseline });
  for (const inner of [{ 'rates.a': 0, 'rates.b': 50 }, {}]) expect(outcomeWith(inner)).toBe('failed');
  for (const inner of [{}, { 'rates.a': 1 }, { 'rates.a': 0, 'rates.c': 50 }])
    expect(outcomeWith({ ...inner, 'rates.b': 50 })).toBe('complete');
});

test('a link back to a page that was crawled is not held back by maxDepth', async () => {
  const { spider } = spiderOf(
    { parse: (response) => ['/a', SITE].map((url) => response.follow(url)) },
    { maxDepth: 1 },
  );
  expect((await spider.crawl()).outcome).toBe('complete');
});
