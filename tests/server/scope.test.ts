import { expect, test } from '@playwright/test';
import { Scope } from '../../src/server/operations/scope.js';

test('a site has its www and either scheme, and its subdomains only on request', () => {
  const links = ['http://shop.test/guide', 'https://www.shop.test/guide/a', 'https://help.shop.test/guide/a'];
  const strangers = ['https://myshop.test/guide/a', 'https://shop.test:8443/guide/a', 'https://shop.test/guides'];
  const included = (allowSubdomains: boolean) => {
    const url = 'https://www.shop.test/guide/index.html';
    const scope = new Scope({ url, allowSubdomains, crawlEntireDomain: false, ignoreQueryParameters: false });
    return [...links, ...strangers].filter((link) => scope.includes(link));
  };

  expect(included(false)).toEqual(links.slice(0, 2));
  expect(included(true)).toEqual(links);
});
