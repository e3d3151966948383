import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { POSTGRESQL_DOCS } from '../../../fixtures/servers/index.js';
import { Content, sameAnswers } from '../../../src/extract/index.js';

const url = 'https://site.example/a/';
const contentOf = (text, options?) => new Content({ text, url }).mainContent(options);
const prose = (topic) =>
  `<p>The ${topic} is filled with cold water, set on its base, and left alone until the switch clicks off by itself.</p>`;
const menu = ['Home', 'Shop', 'About'].map((name) => `<li><a href="/${name}">${name}</a>`).join('');
const framed = (body, extra = 'Popular posts') => `<html lang="en-GB"><title>Boiling water | Acme</title>
  <header><a href="/"><img src="/logo.png" alt="Acme"></a><nav><ul>${menu}</ul></nav></header>
  <div class="cookie-banner">We use cookies.</div>${body}
  <div class="sidebar"><h3>${extra}</h3><ul>${menu}</ul></div><footer><p>${extra}. All rights reserved.</p></footer>`;
const guide = `<h1>Boiling water</h1>${prose('kettle')}<h2>Steps</h2><ul><li>Fill<li><a href="b">Wait</a></ul>
  <table><tr><th>Litres<th>Seconds<tr><td>1<td>180</table><div class="highlight-sh"><pre>boil  --now</pre></div>
  <img src="k.png" alt="K">${prose('pot')}`;

for (const [opening, closing] of [
  ['<main>', '</main>'],
  ['<article>', '</article>'],
  ['<div>', '</div>'],
  ['<div class="with-sidebar" style="display:none"><div>', '</div></div>'],
]) {
  test(`keeps the whole of a guide in ${opening}, and nothing around it`, () => {
    const { title, markdown, language } = contentOf(framed(opening + guide + closing));
    expect({ title, language }).toEqual({ title: 'Boiling water', language: 'en-GB' });
    expect(markdown).toBe(new Content({ text: guide, url }).markdown());
  });
}

test('gives text in paragraphs, and HTML without layout or scripts', () => {
  const body =
    '<main><h1 class="big">Tea</h1><div><p onclick="x()">Use 5 m<sup>2</sup> <a href="b">now</a>.</p><script>x</script><pre>a\n  b</pre></div></main>';
  expect(contentOf(framed(body))).toMatchObject({
    text: 'Tea\n\nUse 5 m² now.\n\na\n  b',
    html: '<h1>Tea</h1><p>Use 5 m<sup>2</sup> <a href="https://site.example/a/b">now</a>.</p><pre>a\n  b</pre>',
  });
});

test('keeps every post of a thread, and every entry of an index', () => {
  const topics = ['kettle', 'pot', 'urn'];
  const posts = topics.map((topic) => `<div class="post"><div class="message">${prose(topic)}</div></div>`);
  const thread = contentOf(framed(`<h1>Boiling water</h1><div class="thread">${posts.join('')}</div>`)).text;
  for (const topic of topics) expect(thread).toContain(`The ${topic} is`);
  const entries = topics.map((topic) => `<li><a href="/${topic}">${topic}</a>`);
  expect(contentOf(framed(`<h1>Index</h1><ul>${entries.join('')}</ul>`)).text).toBe('Index\n\nkettle\npot\nurn');
});

test('keeps a section whose topic sounds like furniture', () => {
  const sections = `<section id="cookies"><h2>Cookies</h2>${prose('jar')}</section><h2 id="the-footer">The footer</h2>${prose('urn')}`;
  const { markdown } = contentOf(framed(`<main>${guide}${sections}</main>`));
  expect(markdown).toBe(new Content({ text: guide + sections, url }).markdown());
});

test('keeps a table within the text, whatever its cells are called', () => {
  const row = (name) => `<tr><td class="member-name">${name}<td class="member-meta">Boils at once`;
  const table = `<div><table>${['FAST', 'SLOW', 'WARM', 'HOLD', 'OFF'].map(row).join('')}</table></div>`;
  const page = `${guide}<div><h3>Members</h3>${table}</div>${prose('urn')}`;
  expect(contentOf(framed(page)).markdown).toContain('| OFF | Boils at once |');
});

test('leaves out the links to the pages before and after, below the main part', () => {
  const pager = '<div><a href="/a">Filling</a><a href="/c">Pouring</a></div>';
  expect(contentOf(`<article><main>${guide}</main>${pager}</article>`).text).toBe(contentOf(guide).text);
});

test('leaves no hole in the longest pages of the PostgreSQL manual', () => {
  for (const page of ['sql-altertable', 'sql-createtable', 'sql-select', 'app-pg-dumpall']) {
    const content = new Content({ text: readFileSync(join(POSTGRESQL_DOCS, `${page}.html`), 'utf8'), url });
    expect(content.mainContent().markdown).toBe(content.markdown('.refentry'));
  }
});

test('reads the copy that an empty shell has for those who run no script', () => {
  expect(contentOf(`<div id="app"></div><noscript>${guide}</noscript>`).text).toContain('The pot is');
  expect(contentOf('<div id="app"></div><noscript>Please turn on JavaScript.</noscript>').text).toBe('');
});

test('names the author and the date that the page declares', () => {
  const article = { '@type': 'BlogPosting', author: [{ name: 'Ann' }, { name: 'Bo' }], datePublished: '2025-03-01' };
  const html = framed(`<script type="application/ld+json">${JSON.stringify(article)}</script>${guide}`);
  expect(contentOf(html)).toMatchObject({ author: 'Ann, Bo', published: '2025-03-01' });
});

test('remove leaves elements out', () => {
  expect(contentOf(framed(guide), { remove: 'table' }).text).not.toContain('Litres');
});

test('is one read, which a changed footer or sidebar does not disturb', () => {
  const traces = [];
  new Content({ text: framed(guide), url, onQuery: (trace) => traces.push(trace) }).mainContent();
  expect(traces).toHaveLength(1);
  expect(sameAnswers(traces, new Content({ text: framed(guide, 'Much else to read today'), url }))).toBe(true);
  expect(sameAnswers(traces, new Content({ text: framed(guide.replace('180', '190')), url }))).toBe(false);
});

test('no name removes a heading, a footnote or a section from within the content', () => {
  const name = 'class="anchorTargetStickyNavbar_x"';
  const page = `${guide}<h2 ${name}>Scale</h2><p>It forms.<sup><a ${name} href="#fn-1">1</a></sup></p>
    <section class="cookie-recipes"><h2>Biscuits</h2>${prose('tin')}</section>
    <pre><span class="token footer">end</span></pre><ol><li ${name} id="fn-1">Slowly.</ol>`;
  const { markdown } = contentOf(framed(`<main>${page}</main>`));
  expect(markdown).toBe(new Content({ text: page, url }).markdown());
  expect(markdown).toContain('[^1]: Slowly.');
});

test("keeps every section of a manual's page, and none of its controls", () => {
  const section = (id, body) => `<section id="${id}"><h2>${id}<a href="#${id}">¶</a></h2>${body}</section>`;
  const page = guide + section('Comments', '<p>They begin with a hash.</p>') + section('Related', `<ul>${menu}</ul>`);
  const contents = '<p>On this page</p><ul><li><a href="#Comments">Comments</a><li><a href="#Related">Related</a></ul>';
  const controls = '<hr><p><a href="/edit">Edit this page</a></p><p><a rel="next" href="/b">Brewing</a></p>';
  const html = `<h1>Acme</h1><main><article>${page.replace('<h2>', `${contents}<h2>`)}${controls}</article></main>`;
  expect(contentOf(html).markdown).toBe(new Content({ text: page, url }).markdown());
});

test('leaves out a consent notice that is longer than the content', () => {
  const notice = ['cookies', 'partners', 'choices'].map(prose).join('');
  const content = '<h1>Boiling water</h1><p>We are closed today.</p>';
  const answers = ['<button>Accept all</button>', '<a href="#">Agree</a>', '<input type="button" value="Continue">'];
  for (const box of [`<div id="consent">${notice}</div>`, ...answers.map((a) => `<div>${notice}<div>${a}</div></div>`)])
    for (const body of [content, `<main>${content}</main>`])
      expect(contentOf(box + body).text).toBe('Boiling water\n\nWe are closed today.');
  for (const wrapper of ['main', 'div']) {
    const page = `<${wrapper}><p>We are closed today.</p><div class="cookie-notice alert-info">${notice}</div></${wrapper}>`;
    expect(contentOf(page).text).toBe('We are closed today.');
  }
});

test("leaves out the teasers and comments after an article, but not a thread's replies", () => {
  const topics = ['kettle', 'pot', 'urn', 'pan'];
  const story = `<h1>Boiling water</h1>${topics.map(prose).join('')}`;
  const teasers = topics.map(
    (topic) => `<article><h3><a href="/${topic}">${topic}</a></h3>${prose('teaser')}</article>`,
  );
  const replies = topics.map((topic) => `<div><b>Ann</b> <time>Monday</time>${prose(`${topic} reply`)}</div>`).join('');
  const { text } = contentOf(story);
  for (const page of [
    `<article>${story}</article><div><h2>More stories</h2>${teasers.join('')}</div><h2>4 comments</h2>${replies}`,
    `<article>${story}<section id="comments"><h2>Comments</h2>${replies}</section></article>${teasers.join('')}`,
    `<article>${story}</article><div><h2>Mehr dazu</h2>${teasers.join('').replaceAll('article', 'div')}</div>`,
    `<article>${story}</article><div><h2>Your say</h2>${replies.replaceAll('</p>', '</p><a href="#">Reply</a>')}</div>`,
    `<article>${story}<h2>More stories</h2>${teasers.join('')}<h2>4 comments</h2>${replies}</article>`,
    `<div>${story}</div><div class="related">${teasers.join('')}</div><div class="comments">${replies}</div>`,
  ])
    expect.soft(contentOf(framed(`<main>${page}</main>`)).text, page).toBe(text);
  const thread = `<main><article>${story}</article><div class="comments">${replies}</div></main>`;
  expect(new Content({ text: thread, url: 'https://site.example/forum/7' }).mainContent().text).toContain('pan reply');
});
