import { expect, test } from '@playwright/test';
import { Content } from '../../../src/extract/index.js';

const markdown = (text, query?) => new Content({ text, url: 'https://docs.example/a/' }).markdown(query);

test('writes headings, absolute links, lists and fenced code', () => {
  const html = `<title>T</title><h1>Guide</h1><p>See <a href="b(1)">pg_class</a> <img src="/i.png" alt="I"></p>
    <ol start="3"><li>x<ul><li>y</li></ul></li><li>z</li></ol><pre class="language-sh">a  <b>&lt;b</b><br>\`\`\`</pre>
    <a href="/c"><h2>Card</h2></a>`;
  expect(markdown(html).split('\n\n')).toEqual([
    '# Guide',
    'See [pg_class](https://docs.example/a/b\\(1\\)) ![I](https://docs.example/i.png)',
    '3. x\n   - y\n4. z',
    '````sh\na  <b\n```\n````',
    '## [Card](https://docs.example/c)',
  ]);
});

test('leaves out code and URLs that are not content, and keeps text as text', () => {
  const html = `<p><a href=" JavaScript:go()">go</a> <img src="data:image/png;base64,AA" alt="dot"> &lt;script&gt;</p>
    <script>a</script><style>b</style><noscript>c</noscript><template>d</template>`;
  expect(markdown(html)).toBe('go dot \\<script>');
});

test('keeps the cells of a table under their headings, and unwraps a layout table', () => {
  const html = '<table><tr><th colspan=2>A<th>B<tr><td rowspan=2>a|b<td><p>c<p>d<td>e<tr><td><td>f</table>';
  expect(markdown(html)).toBe('| A |  | B |\n| --- | --- | --- |\n| a\\|b | c d | e |\n|  |  | f |');
  expect(markdown('<table><tr><td><h1>A</h1><td>b</table>')).toBe('# A\n\nb');
});

test('code with an element for each word is one span, and two spans stay two', () => {
  expect(markdown('<code><span>git</span> <span>add</span></code> <code>ls</code>')).toBe('`git add` `ls`');
});

test('a query picks parts, once each', () => {
  expect(markdown('<nav>n</nav><div>a<div>b</div></div>', 'div')).toBe('a\n\nb');
  expect(markdown('<p>a</p>', 'main')).toBe('');
});

test('struck-out text stays struck out', () => {
  expect(markdown('<p><del>20 </del><s></s><s>18</s> 15</p>')).toBe('~~20 18~~ 15');
});

test('never runs numbers together', () => {
  expect(
    markdown('5 m<sup>2</sup>, H<sub>2</sub>O, $19<sup>99</sup>, 10<sup>-3</sup>, 2<sup>n+1</sup>, 1<sup>st</sup>'),
  ).toBe('5 m², H₂O, $19⁹⁹, 10⁻³, 2^(n+1), 1st');
  expect(markdown('<span>12</span><span><span>34</span></span>5 <b>6</b>7<!-- -->8')).toBe('12 34 5 **6**78');
  expect(markdown('<div style="display:flex"><span>Size</span><span>$4</span></div>')).toBe('Size $4');
  expect(markdown('<pre><span>1</span><span>0</span></pre>')).toBe('```\n10\n```');
});

test('writes a formula once, as TeX', () => {
  expect(markdown('<math><mfrac><mn>1</mn><msup><mn>2</mn><mn>3</mn></msup></mfrac></math>')).toBe(
    '$\\frac{1}{2^{3}}$',
  );
  const source = '<semantics><mi>x</mi><annotation encoding="application/x-tex">x_1 <y</annotation></semantics>';
  const drawn = `<span><math>${source.replace('<y', '&lt;y')}</math></span><span aria-hidden="true">x1</span>`;
  expect(markdown(drawn)).toBe('$x_1 < y$');
});

for (const image of [
  '<img src="data:image/gif;base64,AA" data-src="real.png" width=1 height=1>',
  '<img src="/img/placeholder.svg" srcset="small.png 100w, real.png 900w">',
  '<img src="grey.png" data-srcset="real.png 2x,small.png">',
  '<picture><source srcset="real.png"><img src="blank.gif"></picture>',
  '<img src="real.png" srcset="huge.png 4x">',
]) {
  test(`finds the real image in ${image}`, () => {
    expect(markdown(image)).toBe('![](https://docs.example/a/real.png)');
  });
}

test('leaves out permalinks, copy buttons, line numbers and pixels, and finds a language on a wrapper', () => {
  const html = `<h2>Use<a class="headerlink" href="#use">¶</a></h2><img src="/t.gif" width="1" height="1">
    <div class="highlight-python"><div><button>Copy</button><pre><span class="linenos">1</span>go()</pre></div></div>
    <div class="lang-en"><p>Copy</p><pre>b<button>⧉</button></pre></div>`;
  expect(markdown(html)).toBe('## Use\n\n```python\ngo()\n```\n\nCopy\n\n```\nb\n```');
});

test('remove leaves elements out, wherever the query starts', () => {
  const page = new Content({ text: '<div class=ad><p>a</p></div><p>b<i>c</i></p>', url: 'https://docs.example/' });
  expect(page.markdown('p', { remove: ['.ad', 'i'] })).toBe('b');
  expect(page.css('i').length).toBe(1);
  expect(() => page.markdown('p', { remove: 'p[' })).toThrow('Invalid CSS query "p["');
});

test('escapes only what a reader would take for syntax', () => {
  expect(markdown('<p>C:\\tea costs $5, ~3 a_b < 4 & -2 https://a.example/b_c</p>')).toBe(
    'C:\\tea costs $5, ~3 a_b < 4 & -2 https://a.example/b_c',
  );
  expect(markdown('<b>Deli</b><b>very</b> in 3~5, or 7~9!<a href=/>x</a> &amp;lt; &lt;<b></b>img src=x>')).toBe(
    '**Delivery** in 3\\~5, or 7\\~9\\![x](https://docs.example/) \\&lt; \\<img src=x>',
  );
  expect(markdown('<b>注意：</b>先')).toBe('**注意：**&#20808;');
});

test('stays in proportion to a page that nests deeply or spans widely', () => {
  const quotes = markdown('<blockquote>a'.repeat(1000)).split('\n');
  expect(quotes.at(-1)).toBe(`${'> '.repeat(32)}a`);
  expect(quotes.filter((line) => line.endsWith('a'))).toHaveLength(1000);
  const table = `<table>${'<tr><td colspan=1000 rowspan=60000>a'.repeat(2000)}</table>`;
  expect(markdown(table)).toBe(`| a |\n| --- |${'\n| a |'.repeat(1999)}`);
});
