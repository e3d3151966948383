import { expect, test } from '@playwright/test';
import { HttpResponse } from '../../../src/index.js';

test('cleanHtml gives the page, or its matches, with absolute links and nothing that runs', () => {
  const body = `<nav><a href="/" onclick="go()">Home</a></nav><script>go()</script>
    <main><p class="lead">Text <a href="javascript:go()">go</a></p><p class="advert">Buy</p></main>`;
  const page = new HttpResponse({ url: 'https://docs.example/a/', status: 200, body });

  expect(page.cleanHtml()).toContain('<a href="https://docs.example/">Home</a>');
  expect(page.cleanHtml()).not.toContain('go()');
  expect(page.cleanHtml('main', { remove: '.advert' })).toBe('<p>Text <a>go</a></p>');
});
