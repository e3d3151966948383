import { expect, test } from '@playwright/test';
import { digest, fingerprint, normalise } from '../../src/core/fingerprint.js';
import { Request } from '../../src/core/request.js';
import { hostOf, isHttpUrl, originOf } from '../../src/core/url.js';

const SITES = [
  ['http://shop.example/a', 'http://shop.example', 'shop.example:80'],
  ['http://shop.example', 'http://shop.example', 'shop.example:80'],
  ['HTTP://SHOP.example:80/a', 'http://shop.example', 'shop.example:80'],
  ['http://shop.example//other.example/', 'http://shop.example', 'shop.example:80'],
  ['http://shop.example/@other.example/', 'http://shop.example', 'shop.example:80'],
  ['https://shop.example/a', 'https://shop.example', 'shop.example:443'],
  ['http://shop.example:8080/a', 'http://shop.example:8080', 'shop.example:8080'],
  ['http://shop.example:808/a', 'http://shop.example:808', 'shop.example:808'],
  ['http://shop.example.other.example/', 'http://shop.example.other.example', 'shop.example.other.example:80'],
  ['http://shop.example@other.example/', 'http://other.example', 'other.example:80'],
  ['http://shop.example:8080@other.example/', 'http://other.example', 'other.example:80'],
  ['blob:http://shop.example/7', 'http://shop.example', ':80'],
  ['about:blank', 'null', ':80'],
] as const;

test("a URL's origin and host do not depend on the URL before it", () => {
  for (const [before] of SITES) {
    for (const [href, origin, host] of SITES) {
      const after = (read: typeof hostOf) => [before, href].map(read)[1];
      expect([after(originOf), after(hostOf)], `${href} after ${before}`).toEqual([origin, host]);
    }
  }
});

test('whether a URL can be fetched does not depend on the URL before it', () => {
  const hrefs = ['http://shop.example/%\0[', 'http://shop.example:x/', 'http://shop.example%/', 'ftp://shop.example/'];
  for (const [before] of SITES) {
    hostOf(before);
    expect(hrefs.map(isHttpUrl), before).toEqual([true, false, false, false]);
  }
});

test('a fingerprint follows from its own request, whatever was asked before', () => {
  for (const ending of ['', '#', '#top', '#end', ' #top', '#/a', '#/b', '#\t/a', '#!a', '#a#/b', '?q=1#top']) {
    const url = `http://shop.example/page${ending}`;
    expect(fingerprint(new Request(url)), url).toBe(digest(`GET ${normalise(url)}  `));
    expect(fingerprint(new Request(url, { method: 'HEAD', session: 's' }))).toBe(digest(`HEAD ${normalise(url)}  s`));
  }
});
