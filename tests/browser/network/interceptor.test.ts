import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { answer, app, expect, HTML, heading, inTurn, redirect, SCRIPT, test } from '../support.js';

test('a file behind a link with no ending is requested once', async ({ site, client }) => {
  const bytes = randomBytes(3_000_000);
  const attachment = { 'content-disposition': 'attachment; filename=a' };
  const once = (headers, body = bytes) =>
    inTurn(answer(200, { 'content-length': body.length, ...headers }, body), answer(410));
  const shop = await site({
    '/pdf': once({ 'content-type': 'application/pdf', ...attachment }),
    '/untyped': once(attachment),
    '/packed': once({ 'content-type': 'text/csv', 'content-encoding': 'gzip' }, gzipSync(bytes)),
    '/chunked': inTurn(answer(200, { 'content-type': 'application/pdf', ...attachment }, bytes), answer(410)),
    '/shown': inTurn(answer(200, { 'content-type': 'text/plain' }, bytes), answer(410)),
    '/moved': redirect('/target'),
    '/target': once({ 'content-type': 'application/octet-stream' }),
    '/page': '<h1>page</h1>',
  });
  for (const path of ['/pdf', '/untyped', '/packed', '/chunked', '/shown', '/moved']) {
    const { status, error, body } = await client.fetch(shop.origin + path);
    expect([path, status, error, body.equals(bytes)]).toEqual([path, 200, undefined, true]);
    expect(heading(await client.fetch(`${shop.origin}/page`))).toBe('page');
  }
});

test('a file still comes where downloads are turned off', async ({ site, open }) => {
  const shop = await site({ '/': answer(200, { 'content-type': 'application/pdf' }, '%PDF') });
  expect((await open({ contextOptions: { acceptDownloads: false } }).fetch(shop.origin)).text).toBe('%PDF');
});

test('a download that a page starts by itself is cancelled', async ({ site, client }) => {
  let onClose: () => void;
  const closed = new Promise<void>((resolve) => (onClose = resolve));
  const shop = await site({
    '/': `<a href="/big" download></a><script>document.querySelector('a').click()</script>`,
    '/big': (response) =>
      response.on('close', onClose).writeHead(200, { 'content-type': 'application/zip' }).write(Buffer.alloc(9000)),
  });
  expect((await client.fetch(shop.origin, { actions: [() => closed] })).isSuccess).toBe(true);
});

test('a file that is cut short or too large is an error', async ({ site, open }) => {
  const send = (headers, size, end) => (response) =>
    response
      .writeHead(200, { 'content-type': 'application/pdf', ...headers })
      .write(Buffer.alloc(size), () => end && response.socket.end());
  const shop = await site({
    '/length': send({ 'content-length': 9000 }, 5000, true),
    '/chunked': send({}, 5000, true),
    '/endless': send({}, 2_000_000, false),
  });
  const client = open({ maxBodySize: 10_000 });
  const responses = await client.fetchMany(Object.keys(shop.routes).map((path) => shop.origin + path));
  expect(responses.map(({ error }) => error?.kind)).toEqual(['network', 'network', 'too-large']);
});

test('a second fetch gets the page and its data from the server, and its script from the cache', async ({
  site,
  open,
}) => {
  const old = { 'last-modified': 'Mon, 01 Jan 2001 00:00:00 GMT' };
  const page = (text) => answer(200, { ...HTML, ...old }, app(`show('${text}')`, '<script src="/app.js"></script>'));
  const shop = await site({
    '/': inTurn(page('first'), page('second')),
    '/app.js': answer(200, { ...SCRIPT, ...old }, `fetch('/price').then((answer) => answer.text()).then(done)`),
    '/price': inTurn(answer(200, old, '20'), answer(200, old, '18')),
  });
  const client = open();
  await client.fetch(shop.origin);
  const second = await client.fetch(shop.origin);
  expect([second.css('p::text').get(), heading(second)]).toEqual(['second', '18']);
  expect(shop.paths().filter((path) => path === '/app.js')).toHaveLength(1);
});
