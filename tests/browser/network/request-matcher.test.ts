import { expect, test } from '@playwright/test';
import { compileMatchers } from '../../../src/browser/network/request-matcher.js';
import { isTracker } from '../../../src/browser/network/trackers.js';

const PAGE = 'https://shop.example/';

test('matches URLs by glob', () => {
  const url = 'https://shop.example/api/v1/items.json?page=2&next=/a/b';
  const matches = (glob: string) => compileMatchers([glob])({ url, method: 'GET', body: '', type: 'fetch' }, PAGE);
  const hits = [
    '**/api/**',
    '*/api/*',
    '/api/**',
    '*.json',
    '**/*.{json,xml}',
    'https://shop.example/**',
    '**/items.json?page=*',
    '**/items.json*',
    url,
  ];
  expect(hits.filter((glob) => !matches(glob))).toEqual([]);
  expect(['**/api/*', '/v1/**', '*.js', 'https://other.example/**', 'image'].filter(matches)).toEqual([]);
});

test("knows third parties' trackers from content and from a site's own services", () => {
  const trackers = [
    'https://www.google-analytics.com/g/collect',
    'https://www.googletagmanager.com/gtm.js',
    'https://static.hotjar.com/c.js',
  ];
  const others = [
    'https://cdn.jsdelivr.net/a.js',
    'https://api.bazaarvoice.com/r',
    'https://api.shop.example/',
    'https://api.shop.net.pl/',
    'https://shop.de.com/',
    'http://127.0.0.1/',
    'data:,',
    'nonsense',
  ];
  expect([...trackers, ...others].filter((url) => isTracker(url, PAGE))).toEqual(trackers);
  expect(isTracker('https://static.hotjar.com/c.js', 'https://www.hotjar.com/')).toBe(false);
});
