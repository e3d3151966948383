import { click, screenshot } from '../../../src/index.js';
import { app, expect, heading, test } from '../support.js';

const MEASURES = app(
  `new IntersectionObserver(([corner]) => requestAnimationFrame(() => done(JSON.stringify([
    innerWidth, innerHeight, outerWidth, outerHeight, visualViewport.width, visualViewport.height,
    matchMedia('(min-width: 1200px)').matches, corner.isIntersecting, corner.rootBounds.height,
    document.elementFromPoint(1270, 710).localName, document.visibilityState,
    document.querySelector('section b').checkVisibility({ contentVisibilityAuto: true }),
    Boolean(document.createElement('canvas').getContext('webgl')),
  ])))).observe(document.querySelector('button'));`,
  `<button style="position: fixed; right: 0; bottom: 0; width: 50px; height: 50px" onclick="show('clicked')"></button>
   <section style="content-visibility: auto; margin-top: 400px"><b>late</b></section>`,
);

test('a page that is only read sees the window of one that is clicked and pictured', async ({ site, launch }) => {
  const shop = await site({ '/': MEASURES });
  const client = launch();
  const first = await client.fetch(shop.origin);
  const elsewhere = await client.fetch(shop.origin.replace('127.0.0.1', 'other.localhost'));
  const used = await client.fetch(shop.origin, { actions: [click('button'), screenshot()] });
  const last = await client.fetch(shop.origin);

  expect(JSON.parse(heading(used))).toEqual([
    1280,
    720,
    1280,
    720,
    1280,
    720,
    true,
    true,
    720,
    'button',
    'visible',
    true,
    true,
  ]);
  expect([first, elsewhere, last].map(heading)).toEqual(Array(3).fill(heading(used)));
  expect(used.css('p::text').get()).toBe('clicked');
  const picture = used.results[1] as Buffer;
  expect([picture.readUInt32BE(16), picture.readUInt32BE(20)]).toEqual([1280, 720]);
});
