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

test('a query picks parts, once each', () => {
  expect(markdown('<nav>n</nav><div>a<div>b</div></div>', 'div')).toBe('a\n\nb');
  expect(markdown('<p>a</p>', 'main')).toBe('');
});

test('struck-out text stays struck out', () => {
  expect(markdown('<p><del>20 </del><s></s><s>18</s> 15</p>')).toBe('~~20~~ ~~18~~ 15');
});
