import { expect, test } from '@playwright/test';
import { hostOf, originOf } from '../../src/core/url.js';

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
