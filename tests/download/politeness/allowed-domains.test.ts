import { expect, test } from '@playwright/test';
import { domainFilter } from '../../../src/download/politeness/allowed-domains.js';

for (const entry of ['bücher.example', ' BÜCHER.example. ', '.bücher.example:8080', 'https://*.bücher.example/a']) {
  test(`"${entry}" covers the domain and its subdomains, and nothing else`, () => {
    const isAllowed = domainFilter([entry]);
    const inside = ['https://xn--bcher-kva.example/', 'http://a.b.Bücher.example.:81/'];
    const outside = [
      'https://altbücher.example/',
      'https://bücher.example.test/',
      'https://bücher.example@x.test/',
      '?',
    ];
    expect([...inside, ...outside].filter(isAllowed)).toEqual(inside);
  });
}

test('takes IP addresses, and names an entry that is no host', () => {
  expect(['http://127.0.0.1:1/', 'http://[::1]/'].every(domainFilter(['127.0.0.1', '::1']))).toBe(true);
  expect(() => domainFilter(['a.example,b.example'])).toThrow('"a.example,b.example" is not a host name');
});
