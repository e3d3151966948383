import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import library from 'xpath';
import { Content, xpath } from '../../../src/extract/index.js';

const page = (text) => new Content({ text, url: 'https://shop.example/a/b/page' });

test('::text is what a reader sees, in one line', () => {
  const content = page('<div> a<b>b</b>\n c<br>d<script>var x</script><style>p{}</style><p>e</p><p>f&nbsp;g</p></div>');
  expect(content.css('div::text').get()).toBe('ab c d e f g');
  expect(content.css('script::text').get()).toBe('var x');
  expect(content.css('div ::text').getAll()).toEqual(['a', 'b', 'c', 'd', 'e', 'f g']);
  expect(content.css('h1::text').get()).toBeUndefined();
});

test('a chained query sees its element and what it holds, and nothing above', () => {
  const content = page('<div><a href="/1" class="x"><b>one</b></a><i>i</i><a href="/2">two</a></div>');
  const [first] = content.css('a');
  expect(first.css('a::attr(href)').get()).toBe('/1');
  expect(first.css('::attr(HREF)').getAll()).toEqual(['/1']);
  expect(first.css('::text').getAll()).toEqual(['one']);
  expect(first.css('div b').length).toBe(0);
  expect(first.css('> b::text, :scope + i::text, ~ a::text').getAll()).toEqual(['one', 'i', 'two']);
  expect(first.xpath('@href').get()).toBe('/1');
  expect(first.xpath('//a').length).toBe(2);
  expect(content.css('i::text, a::attr(href), .x::attr(href)').getAll()).toEqual(['/1', 'i', '/2']);
  expect(content.css('a:has(> b)::text, a:nth-last-of-type(1):contains("tw")::text').getAll()).toEqual(['one', 'two']);
});

test('links are absolute, honour <base>, and leave out what is no URL', () => {
  const content = page('<base href="/x/"><a href=" p ">1</a><a>2</a><a href="http://[">3</a><img src="i.png">');
  expect(content.baseUrl).toBe('https://shop.example/x/');
  expect(content.links('a, img')).toEqual(['https://shop.example/x/p', 'https://shop.example/x/i.png']);
  expect(content.links(xpath('//a/@href'))).toEqual(['https://shop.example/x/p']);
  expect(page('<!-- <base href="/x/"> -->').baseUrl).toBe('https://shop.example/a/b/page');
});

test('XPath numbers, strings and booleans are values', () => {
  const content = page('<ul lang="en"><li id="a"> a  b </li><li>2</li></ul>');
  const answers = {
    'count(//li)': '2',
    'normalize-space(//LI)': 'a b',
    'normalize-space((//li[2] | //li[1]))': 'a b',
    '//li[2] = 2': 'true',
    '(//li)[last()]/text()': '2',
    'name(id("a")/..)': 'ul',
    'count(//li[lang("en")])': '2',
  };
  for (const [query, answer] of Object.entries(answers)) expect(content.xpath(query).get(), query).toBe(answer);
});

test('XPath paths select what the library selects when it walks the DOM of another parser', async () => {
  const { default: domino } = await import('@mixmark-io/domino');
  const html =
    '<html id="h"><head id="e"></head><body id="y"><div id="1" k="x"><p id="2">t<b id="3"></b></p><p id="4" k="x"></p><div id="5"><p id="6"><b id="7" k="x"></b></p></div></div><p id="8"></p><b id="9"></b></body></html>';
  const document = domino.createDocument(html);
  const axes = 'child descendant descendant-or-self parent ancestor ancestor-or-self self following preceding';
  const step = fc.tuple(
    fc.constantFrom(...axes.split(' '), 'following-sibling', 'preceding-sibling'),
    fc.constantFrom('*', 'p', 'div'),
    fc.constantFrom(
      '',
      '',
      '[1]',
      '[2]',
      '[last()]',
      '[@k][1]',
      '[2][@k]',
      '[not(b)]',
      '[position()>1]',
      '[count(*)]',
      '[b|p]',
      '[.//b and ../p]',
    ),
  );
  fc.assert(
    fc.property(fc.array(step, { minLength: 1, maxLength: 3 }), (steps) => {
      const query = `//*/${steps.map(([axis, name, predicate]) => `${axis}::${name}${predicate}`).join('/')}`;
      const expected = library.parse(query).select({ node: document, isHtml: true });
      expect(page(html).xpath(`${query}/@id`).getAll()).toEqual(expected.map((node) => node.id));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a bad query is quoted in its error', () => {
  const content = page('<p>a</p>');
  for (const query of ['p[', 'p >', 'p::txet', 'p::text b', 'p::attr()', 'p:nope', 'q:nth-child(x)', '//p']) {
    expect(() => content.css(query), query).toThrow(`Invalid CSS query "${query}"`);
  }
  for (const query of ['//p[', 'nope()', 'count(//p)/a', '$x']) {
    expect(() => content.xpath(query), query).toThrow(`Invalid XPath query "${query}"`);
  }
  expect(() => page('{}').jmespath('a[')).toThrow('Invalid JMESPath query "a["');
  expect(() => content.json()).toThrow('https://shop.example/a/b/page is not JSON');
});
