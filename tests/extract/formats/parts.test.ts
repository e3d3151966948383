import { expect, test } from '@playwright/test';
import { Content } from '../../../src/extract/index.js';

const url = 'https://docs.example/a';
const markdown = (text, servedHtml?) => new Content({ text, url, servedHtml }).markdown();
const fenced = (code, language = '') => `\`\`\`${language}\n${code}\n\`\`\``;

function expectAll(expected, pages) {
  for (const html of pages) expect.soft(markdown(html), html).toBe(expected);
}

test("writes each tab's panel after its label", () => {
  const radio = (label) => `<input type=radio id=${label}><label for=${label}>${label}</label>`;
  expectAll('**Tea**\n\nSteep.\n\n**Soup**\n\nStir.', [
    `<div role=tablist><button role=tab aria-controls=a>Tea</button><button role=tab aria-controls=b>Soup</button></div>
      <div id=a>Steep.</div><div id=b hidden>Stir.</div>`,
    `<div><ul role=tablist><li role=tab>Tea<li role=tab>Soup</ul></div>
      <div><div role=tabpanel>Steep.</div><div role=tabpanel hidden>Stir.</div></div>`,
    `<div class=tabs>${radio('Tea')}${radio('Soup')}</div><div class=blocks><div>Steep.</div><div hidden>Stir.</div></div>`,
    `<div class=tab-set>${radio('Tea')}<div>Steep.</div>${radio('Soup')}<div style="display:none">Stir.</div></div>`,
    `<div class=tabs><button class=tab>Tea</button><div><div class=title>Tea</div>Steep.</div><button class=tab>Soup</button><div hidden>Stir.</div></div>`,
    `<ul class=nav-tabs><li><a href=#a>Tea</a><li><a href=#b>Soup</a></ul><div id=a>Steep.</div><div id=b hidden>Stir.</div>`,
    `<div class=tabs><div class=tabs-nav><b>Tea</b><b>Soup</b></div><div class=pane>Steep.</div><div class=pane hidden>Stir.</div></div>`,
    `<div class=tabs><button class=tab>Tea</button><div><h3 style="visibility:hidden">Tea</h3>Steep.</div><button class=tab>Soup</button><div hidden>Stir.</div></div>`,
    '<x-tab-group><x-tab>Tea</x-tab><x-tab>Soup</x-tab><x-tab-panel>Steep.</x-tab-panel><x-tab-panel hidden>Stir.</x-tab-panel></x-tab-group>',
  ]);
});

test('tabs without panels keep their labels apart, and uncover nothing', () => {
  const strip =
    '<div role=tablist><button role=tab>Tea</button><button role=tab aria-selected=true>Soup</button></div>';
  expect(markdown(`${strip}<div role=tabpanel>Stir.</div>`)).toBe('Tea\n\n**Soup**\n\nStir.');
  expect(markdown(`${strip}<p>a</p><p hidden>b</p>`)).toBe('Tea Soup\n\na');
});

test('writes a warning box as an alert, with a title only if it says more', () => {
  expectAll('> [!WARNING]\n> Hot.', [
    '<div class="admonition warning"><p class=admonition-title>Warning</p><p>Hot.</p></div>',
    '<div class="alert alert--warning"><div class=alertHeading_x><svg></svg>warning</div><div class=alertContent_x>Hot.</div></div>',
    '<aside class="site-aside--warning"><p>Hot.</p></aside>',
    '<div class=callout><p><b>Warning:</b></p><p>Hot.</p></div>',
    '<div class=callout data-type=warning><div class=callout-body>Hot.</div></div>',
    '<div class="admonitionblock warning"><table><tr><td class=icon><i title=Warning></i><td>Hot.</table></div>',
    '<blockquote><p>[!WARNING]\nHot.</p></blockquote>',
    '<p class=warning>Hot.</p>',
    '<dl class="section warning"><dt>Warning<dd>Hot.</dl>',
    '<article class="message is-warning"><div class=message-header>Warning</div>Hot.</article>',
    '<div role=alert><b>Warning:</b> Hot.</div>',
    '<div class="site-callout bg-yellow-50"><div>⚠️</div><div>Hot.</div></div>',
    '<div class=flex style="--callout-color: var(--color-warning)">Hot.</div>',
    '<div><p><svg></svg>Warning</p><div>Hot.</div></div>',
  ]);
  expect(markdown('<div class="hint danger"><div class=title>Steam</div>Hot.</div>')).toBe(
    '> [!CAUTION]\n> **Steam**\n>\n> Hot.',
  );
  expectAll('Hot.', ['<div class=text-warning>Hot.</div>', '<div class="product info">Hot.</div>']);
});

test('keeps what is folded, even when a theme hides it', () => {
  expect(
    markdown('<details class="alert alert--info"><summary>Why</summary><div style="display:none">So.</div></details>'),
  ).toBe('**Why**\n\nSo.');
  expectAll('Why\n\nSo.', [
    '<div><button aria-expanded=false>Why</button></div><div hidden>So.</div>',
    '<input type=checkbox id=a><label class=expand for=a>Why</label><div style="display:none">So.</div>',
  ]);
  expect(markdown('<button aria-expanded=false>Go</button><div class=dropdown hidden>Away</div>')).toBe('Go');
});

test('ticks tasks, and numbers items as the page does', () => {
  expectAll('- [x] Fill\n- [ ] Boil', [
    '<ul><li><input type=checkbox checked> Fill<li><p><label><input type=checkbox></label>Boil</ul>',
    '<ul class=checklist><li>✓ Fill<li>❏ Boil</ul>',
    '<ul class=checklist><li><i class="fa fa-check-square"></i> Fill<li><i class="fa fa-square"></i> Boil</ul>',
  ]);
  expect(markdown('<ul><li>✓ Free</ul>')).toBe('- ✓ Free');
  expect(markdown('<ol reversed><li>b<li>a</ol>')).toBe('2. b\n\n[//]: #\n\n1. a');
  expect(markdown('<ol><li value=4>a<li>b</li><ul><li>c</ul></ol>')).toBe('4. a\n5. b\n   - c');
});

test('writes footnotes, but only where both ends are there', () => {
  const listed = '<p>Tea<sup id=r><a href=#n>1</a></sup></p><hr><ol><li id=n><p>Green. <a href=#r>↩</a></ol>';
  expectAll('Tea[^1]\n\n[^1]: Green.', [
    listed,
    `<p>Tea<a id=r role=doc-noteref href=#n>[1]</a></p>
      <aside id=n class=footnote role=note><span class=label>[<a href=#r>1</a>]</span><p>Green.</p></aside>`,
    '<p>Tea<sup class=footnote>[<a id=r href="a#n">1</a>]</sup></p><div id=n><a href=#r>1</a>. Green.</div>',
    '<p>Tea<a class=footnote-reference id=r href=#n>1</a></p><dl><dt id=n><a href=#r>1</a><dd>Green.</dl>',
    '<p>Tea<a href=#fn1><sup>1</sup></a></p><p><a name=fn1></a><sup>1</sup> Green.</p>',
  ]);
  expect(new Content({ text: listed, url }).markdown('body > p')).toBe(`Tea[1](${url}#n)`);
});

test('gives code line for line, without what surrounds it', () => {
  expectAll(fenced('if a:\n\n  b', 'py'), [
    '<pre class=language-py><div>if a:<br></div><div><br></div><div>  b<br></div></pre>',
    '<pre data-lang=py><div class=line>if a:</div><div class=line></div><div class=line>  b</div></pre>',
    '<div class=language-py><button class=copy></button><span>py</span><pre>if a:\n\n  b</pre><div class=line-numbers>1<br>2</div></div>',
    '<div class=highlight-py><span class=copybutton>&gt;&gt;&gt;</span><pre>if a:\n\n  b</pre></div>',
    '<div class=lang-py style="white-space: pre; font-family: Menlo, monospace">if a:\n\n  b</div>',
    '<style>.src { white-space: pre; font: 1em monospace }</style><div class="src lang-py">if a:\n\n  b</div>',
    '<pre class=lang-py><span style="user-select:none">1</span>if a:\n\n<div><span>3</span><div>  b</div></div></pre>',
    '<div class="code lang-py"><div class=line>if a:</div><div class=line></div><div class=line>  b</div></div>',
    '<div style="font-family: monospace"><div class=lang-py style="white-space: pre">if a:\n\n  b</div></div>',
    `<table class=lang-py>${['if a:', '', '  b'].map((line, n) => `<tr><td>${n + 1}<td><pre>${line}</pre>`).join('')}</table>`,
    '<table class=lang-py><tr><td><pre>1\n2\n3</pre><td><pre>if a:\n\n  b</pre></table>',
    `<table class=lang-py>${['if a:', '', '  b'].map((line) => `<tr><td data-line-number=1><td>${line}</td>\n</tr>`).join('')}</table>`,
  ]);
  expect(markdown('<figure class="highlight js"><pre>a</pre></figure>')).toBe(fenced('a', 'js'));
  expect(markdown('<table><tr><th>Use<tr><td><pre>a</pre></table>')).toBe('| Use |\n| --- |\n| `a` |');
  const line = (classes, text) => `<span class="line ${classes}">${text}</span>\n`;
  expect(markdown(`<pre>${line('', 'a')}${line('diff remove', 'b')}${line('diff add', 'c')}</pre>`)).toBe(
    fenced('  a\n- b\n+ c'),
  );
  expect(
    markdown('<dl><dt class=sig><em>class</em> Pot(<em>*args</em>)<a href=s>[source]</a><a href=#p>¶</a></dl>'),
  ).toBe('`class Pot(*args)`');
});

const MATHML = '<msub><mover><mi>y</mi><mo>^</mo></mover><mi>i</mi></msub>';
const drawn = (display = '') =>
  `<mjx-container ${display}><mjx-math aria-hidden=true>yi</mjx-math><math>${MATHML}</math></mjx-container>`;

test("writes a formula once, in the page's own TeX", () => {
  const annotated = `<math><semantics>${MATHML}<annotation encoding="application/x-tex">\\hat y_i</annotation></semantics></math>`;
  expectAll('So $\\hat y_i$.', [
    `So <span class=katex><span>${annotated}</span><span aria-hidden=true>y^i</span></span>.`,
    `So <span hidden>${annotated}</span><img aria-hidden=true src=y.svg>.`,
    'So <span class=MathJax_Preview>y</span><span class=MathJax>y^i</span><script type=math/tex>\\hat y_i</script>.',
    'So <span class=math>\\(\\hat y_i\\)</span>.',
    'So <img class=math src=y.png alt="\\hat y_i">.',
    '<script src=/mathjax.js></script>So \\(\\hat y_i\\).',
  ]);
  expectAll('$$\n\\hat y_i\n$$', [
    `<span class=katex-display><span class=katex>${annotated}</span></span>`,
    '<script src=/mathjax.js></script><p>$$\\hat y_i$$</p>',
  ]);
  expect(markdown('<script src=/mathjax.js></script>From $5 to $9, <code>\\(a\\)</code>')).toBe(
    'From \\$5 to \\$9, `\\(a\\)`',
  );
});

test('finds the TeX in the HTML as it was served, and else makes it from the MathML', () => {
  const rendered = `<p>New ${drawn()} here.</p><p>It costs $5, so ${drawn()} and</p>${drawn('display=true')}`;
  expect(markdown(rendered, '<p>It costs $5, so \\(a\\) and</p>\\[b\\]')).toBe(
    'New $\\hat{y}_{i}$ here.\n\nIt costs \\$5, so $a$ and\n\n$$\nb\n$$',
  );
  expect(markdown('<math><munder><mo>∑</mo><mi>k</mi></munder><mi>sin</mi><mi>π</mi><mi>k</mi></math>')).toBe(
    '$\\sum_{k}\\sin\\pi k$',
  );
});

test("gives a diagram's source where there is one, and else its labels", () => {
  const source = '<pre class=mermaid>\n  graph LR\n    A --&gt; B\n</pre>';
  const svg =
    '<svg aria-roledescription=flowchart><style>a{}</style><text>Fill</text><foreignObject><p>Boil</p></foreignObject></svg>';
  const diagram = fenced('graph LR\n  A --> B', 'mermaid');
  expect(markdown(source)).toBe(diagram);
  for (const drawing of [svg, '']) expect(markdown(`<div class=mermaid>${drawing}</div>`, source)).toBe(diagram);
  expect(markdown(`<div>${svg}</div>`)).toBe('- Fill\n- Boil');
  expect(markdown('<div class=mermaid>graph LR\nA[Cold<br>water]</div>')).toContain('\nA[Cold<br>water]\n');
});

test('parts the two dialects of one code block', () => {
  const html = '<pre><code class=language-js>import a;</code><code class=language-js>require(a);</code></pre>';
  expect(markdown(html)).toBe(fenced('import a;\nrequire(a);', 'js'));
});

test("takes the author's name for a language, and leaves out the title that a generator gives to footnotes", () => {
  expect(markdown('<pre class="sourceCode sh"><code class="sourceCode bash">ls</code></pre>')).toBe(fenced('ls', 'sh'));
  const notes = '<section role=doc-endnotes><h2>Footnotes</h2><ol><li id=n>Hot.</ol></section>';
  expect(markdown(`<p>Tea<sup><a href=#n>1</a></sup></p>${notes}`)).toBe('Tea[^1]\n\n[^1]: Hot.');
});

test('says what an icon in a cell and a relative time stand for', () => {
  const cells =
    '<td><i class="fa fa-check" title=Included></i><td><svg><title>No</title></svg><td><i class=icon-check></i>';
  expect(markdown(`<table><tr>${cells}</table>`)).toBe('| Included | No | ✓ |\n| --- | --- | --- |');
  const times = ['2 days ago', 'vor 2 Tagen', '2d', 'Shrove Tuesday'].map(
    (text) => `<time datetime=2025-03-04>${text}</time>`,
  );
  expect(markdown(times.join(', '))).toBe('2025-03-04, 2025-03-04, 2025-03-04, Shrove Tuesday');
});

test('leaves out skip links, and the link of a heading to itself', () => {
  expect(markdown('<a href=#m>Skip to content</a><h2 id=m><a href=#m>Use</a></h2>')).toBe('## Use');
  expectAll('## Use', ['<h2 id=m>Use<a class=anchor href=#m>link</a></h2>', '<h2>Use<button>#</button></h2>']);
});
