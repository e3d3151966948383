import { click, fill, paginate } from '../../../src/index.js';
import { app, expect, heading, test } from '../support.js';

const ACCEPT = `onclick="show('consented')"`;
const CONTROLS = `<input oninput="this.title = this.value"><button id="t" style="margin-top: 2000px"
  onclick="done(document.querySelector('input').title + ' clicked')">Go</button>`;
const OVERLAYS: Record<string, [source: string, markup: string]> = {
  'a fixed overlay': ['', `<div style="position: fixed; inset: 0" ${ACCEPT}></div>`],
  'a modal dialog': [`document.querySelector('dialog').showModal()`, `<dialog ${ACCEPT}><input></dialog>`],
  'a frame': ['', '<iframe style="position: fixed; inset: 0; width: 100%; height: 100%" srcdoc="Accept?"></iframe>'],
  'a body that takes no pointer events': [`document.body.style.pointerEvents = 'none'`, ''],
};

for (const [name, [source, markup]] of Object.entries(OVERLAYS)) {
  test(`fills and clicks under ${name}, and gives no consent`, async ({ site, client }) => {
    const { origin } = await site({ '/': app(source, CONTROLS + markup) });
    const response = await client.fetch(origin, { actions: [fill('input', 'kettle'), click('#t')] });
    expect([response.error, heading(response), response.css('p::text').get()]).toEqual([
      undefined,
      'kettle clicked',
      '',
    ]);
  });
}

test('follows covered links from page to page', async ({ site, client }) => {
  const page = (row: string, next = '') => `<b>${row}</b>${next}<div style="position: fixed; inset: 0"></div>`;
  const { origin } = await site({ '/': page('1', '<a href="/2">Next</a>'), '/2': page('2') });
  const response = await client.fetch(origin, { actions: [paginate('a', { collect: 'b' })] });
  expect(response.collected.css('::text').getAll()).toEqual(['1', '2']);
});

test('clicks with the mouse what is not covered', async ({ site, client }) => {
  const { origin } = await site({ '/': app('', '<button onclick="done(event.isTrusted)"><b>Go</b></button>') });
  expect(heading(await client.fetch(origin, { actions: [click('button')] }))).toBe('true');
});
