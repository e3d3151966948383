import { waitFor } from '../../../src/index.js';
import { app, expect, heading, late, test } from '../support.js';

const FAR = '<div style="height: 9000px"></div>';
const WHEN_SEEN = `const whenSeen = (element, then) => new IntersectionObserver(([entry], observer) => {
  if (entry.isIntersecting) { observer.disconnect(); then(); }
}).observe(element);`;

test('loads what waits to be scrolled to, also for an action', async ({ site, client }) => {
  const source = `${WHEN_SEEN} const outer = document.querySelector('section');
    whenSeen(outer, async () => {
      outer.innerHTML = await (await fetch('/part')).text();
      whenSeen(outer.firstChild, () => { outer.firstChild.innerHTML = '<b>inner</b>'; });
    });
    whenSeen(document.querySelector('aside'), () => done('never shown'));`;
  const { origin } = await site({
    '/': app(source, `${FAR}<section></section><aside hidden></aside><iframe loading="lazy" src="/frame"></iframe>`),
    '/part': late(100, '<section></section>'),
    '/frame': late(100, '<h1>framed</h1>'),
  });
  for (const actions of [[], [waitFor('section b')]]) {
    const response = await client.fetch(origin, { actions });
    expect([response.css('b::text').get(), response.frames.map(heading)]).toEqual(['inner', ['framed']]);
    expect([heading(response), response.css('iframe::attr(loading)').get()]).toEqual(['', 'lazy']);
  }
});

test('fills cards that are links, prefetches for no plain link, and stays at its URL', async ({ site, client }) => {
  const source = `${WHEN_SEEN} const [plain, card] = document.links;
    whenSeen(plain, () => fetch('/ahead'));
    whenSeen(card, () => { card.lastChild.textContent = '$5'; history.replaceState(null, '', '/section/2'); });`;
  const { origin, paths } = await site({ '/': app(source, `${FAR}<a href=a>More</a><a href=b>Kettle<b>...</b></a>`) });
  const response = await client.fetch(origin);
  expect([response.css('b::text').get(), response.url, paths()]).toEqual(['$5', `${origin}/`, ['/']]);
});

test('is not drawn down an endless feed', async ({ site, client }) => {
  const source = `${WHEN_SEEN} (function more() {
    document.body.insertAdjacentHTML('beforeend', '${FAR}<hr>');
    whenSeen(document.body.lastChild, more);
  })()`;
  const { origin } = await site({ '/': app(source) });
  const response = await client.fetch(origin);
  expect([response.settled, response.css('hr').length]).toEqual([true, 2]);
});

test('reads forms as they stand, less their passwords', async ({ site, client }) => {
  const form = `<form><input name=text value=old><input name=secret type=password><input name=on type=checkbox>
    <input name=size type=radio value=s checked><input name=size type=radio value=m>
    <select name=pick><option selected>a<option>b</select><textarea name=note>old</textarea></form>`;
  const source = `const { text, secret, on, size, pick, note } = document.forms[0];
    text.value = '"new"'; secret.value = 'x'; on.checked = true; size.value = 'm'; pick.value = 'b'; note.value = '<new>';`;
  const { origin } = await site({ '/': app(source, form) });
  const response = await client.fetch(origin);
  const queries = ['[name=text]::attr(value)', '[name=secret]::attr(value)', '[type=checkbox][checked]::attr(name)'];
  queries.push('[name=size][checked]::attr(value)', 'option[selected]::text', 'textarea::text');
  expect(queries.flatMap((query) => response.css(query).getAll())).toEqual(['"new"', 'on', 'm', 'b', '<new>']);
});

test('keeps the written value of a control that no script has set', async ({ site, client }) => {
  const form = `<input type=number value="1,5"><input type=date value="1 May"><input type=range min=0 max=5 value=4.7>
    <input type=color value="#FFF"><input type=range><input type=range id=set>`;
  const { origin } = await site({ '/': app(`document.querySelector('#set').value = 7`, form) });
  expect((await client.fetch(origin)).css('input::attr(value)').getAll()).toEqual(['1,5', '1 May', '4.7', '#FFF', '7']);
});

test('leaves out of the Markdown what no visitor can see, but not out of the selectors', async ({ site, client }) => {
  const page = `<style>.off, .pane, .tab-pane { display: none } .bare { display: contents }</style>
    <template><p>template</p></template><noscript><p>noscript</p></noscript>
    <p>shown</p><div class=off><p>styled</p></div><p hidden>marked</p><dialog>closed</dialog><div class=bare>bare</div>
    <details><summary>more</summary><p>details</p></details>
    <div role=tabpanel class=off>panel</div><div class=tab-pane>pane</div>
    <button aria-controls=answer></button><div id=answer class=pane>answer</div>
    <button aria-controls=offer></button><div id=offer role=dialog class=off>offer</div>`;
  const shadow = `<x-time>light<b>unslotted</b></x-time>
    <script>document.querySelector('x-time').attachShadow({ mode: 'open' }).innerHTML = '<i hidden>x</i>today'</script>`;
  const { origin } = await site({ '/': page, '/shadow': page + shadow });
  const shown = ['shown', 'bare', '**more**', 'details', 'panel', 'pane', 'answer'];
  const response = await client.fetch(origin);
  expect(response.markdown().split(/\s+/)).toEqual(shown);
  expect(response.css('.off p::text').get()).toBe('styled');
  expect((await client.fetch(`${origin}/shadow`)).markdown().split(/\s+/)).toEqual([...shown, 'today']);
});

test('leaves out invisible text, unless the page has yet to show it', async ({ site, client }) => {
  const style = `<style>.off { visibility: hidden } .veil { display: none } .in { animation: in 1s 5s forwards }
    @keyframes in { to { visibility: visible } }</style>`;
  const { origin } = await site({
    '/': `${style}<p>shown</p><p class=off>invisible</p><div class=off><p style="visibility: visible">child</p></div>
      <div class="off in"><p>fading</p></div>${FAR}<p class=off>below</p>`,
    '/veiled': `${style}<main class=veil><p>all</p></main>`,
  });
  const responses = await client.fetchMany([origin, `${origin}/veiled`]);
  expect(responses.map((response) => response.markdown().split(/\s+/))).toEqual([
    ['shown', 'child', 'fading', 'below'],
    ['all'],
  ]);
});

test('reads a closed shadow root as a visitor sees it', async ({ site, client }) => {
  const source = `const p = document.querySelector('p'); p.append('20');
    p.attachShadow({ mode: 'closed' }).innerHTML = '<b>Price: <slot></slot></b>'`;
  const { origin } = await site({ '/': app(source) });
  expect((await client.fetch(origin)).css('p::text').get()).toBe('Price: 20');
});

test('gives the source of a formula and a diagram that a script has drawn over', async ({ site, client }) => {
  const draw = `document.querySelector('span').innerHTML = '<mjx-container><math><mi>x</mi></math></mjx-container>';
    document.querySelector('pre').innerHTML = '<svg id="mermaid-1"><text>Fill</text></svg>';`;
  const body = '<p>Let <span>\\(\\vec x\\)</span> be.</p><pre class="mermaid">graph LR; Fill</pre>';
  const { origin } = await site({ '/': `${body}<script>${draw}</script>` });
  expect((await client.fetch(origin)).markdown()).toBe('Let $\\vec x$ be.\n\n```mermaid\ngraph LR; Fill\n```');
});
