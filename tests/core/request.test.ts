import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { fingerprint, normalise } from '../../src/core/fingerprint.js';
import { HttpResponse, Request, SpiderResponse, StaticPaginator } from '../../src/index.js';

const SITE = 'https://x.test';
const distinct = (...requests: (string | Request)[]) =>
  new Set(requests.map((given) => fingerprint(typeof given === 'string' ? new Request(SITE + given) : given))).size;

test('tells pages apart by method, path, sorted query, body, route and session', () => {
  expect(distinct('/?b=1&a=2', '/?a=2&b=1#top', new Request('HTTPS://X.test:443?a=%32&b=1'))).toBe(1);
  expect(distinct('/a%23b', '/a', '/A', '/?k=%252f', '/?k=%2f', '/#/a', '/#!a', '/?t=1&t=2', '/?t=2')).toBe(9);
  const variants = [{}, { method: 'HEAD' }, { body: 'a' }, { body: 'b' }, { session: 's' }];
  expect(distinct(...variants.map((options) => new Request(SITE, options)))).toBe(5);
  expect(distinct(new Request(`${SITE}/a`, { key: 'k' }), new Request(`${SITE}/b`, { key: 'k' }))).toBe(1);
});

test('normalising twice equals normalising once, whatever the order of the query', () => {
  const text = fc.string({ unit: fc.constantFrom(..."%25eEfF./aé+=' ~"), maxLength: 10 });
  const property = fc.property(text, fc.array(text, { maxLength: 4 }), (path, pairs) => {
    const once = normalise(`${SITE}/${path}?${pairs.join('&')}#x`);
    expect(normalise(once)).toBe(once);
    expect(normalise(`${SITE}/${path}?${pairs.toReversed().join('&')}#x`)).toBe(once);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('encodes bodies, and replace() gives what the constructor would', () => {
  const form = new Request(SITE, { form: { a: [1, 2], b: 'x y', absent: undefined } });
  expect(form).toMatchObject({ method: 'POST', body: 'a=1&a=2&b=x+y' });
  const json = new Request(SITE, { json: { a: 1 } });
  expect(form.replace({ json: { a: 1 } })).toEqual(json);
  expect(new Request(SITE).replace({ json: { a: 1 } })).toEqual(json);
  expect(new Request(SITE, { method: 'put' }).replace({ body: 'x' }).method).toBe('PUT');
  expect(() => Object.assign(json, { url: 'x' })).toThrow(TypeError);
});

test('refuses a bad URL or option by name', () => {
  expect(() => new Request('ftp://me:secret@x.test')).toThrow('"ftp://me:***@x.test" is not an HTTP URL');
  expect(() => new Request(SITE, { calback: 'a' })).toThrow('Did you mean "callback"?');
  expect(() => new Request(SITE, { headers: { a: 'b\r\nc: d' } })).toThrow('headers.a');
  expect(() => new Request(SITE, { json: 1, body: 'x' })).toThrow('only one of');
});

test('follows links of every kind, keeps only callback and session, and leaves out bad ones', () => {
  const body = '<base href="/x/"><a href="p">1</a><a href="mailto:a@x.test">2</a><a href="http://[">3</a><a>4</a>';
  const parent = new Request(SITE, {
    callback: 'read',
    session: 's',
    meta: { a: 1 },
    priority: 3,
    headers: { a: 'b' },
    json: 1,
  });
  const response = new SpiderResponse(new HttpResponse({ url: `${SITE}/a/b`, status: 200, body }), parent);
  const wanted = new Request(`${SITE}/x/p`, { callback: 'read', session: 's' }).placed({ depth: 1 });
  const lists = [
    'a',
    response.css('a'),
    [...response.css('a')],
    ['p', undefined, 'javascript:0'],
    [new URL(wanted.url)],
    new Set(['p']),
  ];
  for (const links of lists) expect(response.followAll(links)).toEqual([wanted]);
  expect([response.follow(new URL(wanted.url)), response.follow(undefined)]).toEqual([wanted, undefined]);
  expect(() => response.followAll([{ href: 'p' }])).toThrow('must be a URL or a selection');
});

test('lists numbered pages', () => {
  expect(new StaticPaginator({ template: '/{page}', first: 0, last: 5, step: 2 }).dump()).toEqual(['/0', '/2', '/4']);
  expect(() => new StaticPaginator({ template: '/', last: 1 })).toThrow('{page}');
});
