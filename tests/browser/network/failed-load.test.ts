import { Request, Spider } from '../../../src/index.js';
import { expect, test } from '../../../src/testing/index.js';

const shell = `<h1></h1><script>
  fetch('/data').then((answer) => answer.ok && answer.text()).then((text) => { document.querySelector('h1').textContent = text || '' })
</script>`;

class Article extends Spider {
  parse(response) {
    return response.url.endsWith('/article')
      ? response.css('h1::text').get()
      : new Request(response.urljoin('/article'));
  }
}

function failingOnce() {
  let asked = 0;
  return (_request, response) => response.writeHead(asked++ === 0 ? 503 : 200).end('Headline');
}

test('a page whose data request failed is tried again', async ({ site, crawl }) => {
  const { url } = await site({ '/': 'front', '/article': shell, '/data': failingOnce() });
  const { items } = await crawl(Article, { startUrls: [url], maxRetries: 1 });

  expect(items).toEqual(['Headline']);
});

test('with no tries left it is warned of, and skipSeen does not take it as done', async ({ site, crawl }) => {
  const { url } = await site({ '/': 'front', '/article': shell, '/data': failingOnce() });
  const warnings = [];
  const logger = { debug() {}, info() {}, error() {}, warn: (_fields, message) => warnings.push(message) };
  const options = { startUrls: [url], skipSeen: true, logger };

  expect((await crawl(Article, options)).items).toEqual(['']);
  expect(warnings).toEqual([
    expect.stringMatching(/article: The page may be incomplete.*\/data failed \(status 503\)/),
  ]);
  expect((await crawl(Article, options)).items).toEqual(['Headline']);
  expect((await crawl(Article, options)).items).toEqual([]);
});
