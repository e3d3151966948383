import { gzipSync } from 'node:zlib';
import { answer, app, expect, type Route, script, test } from '../support.js';

test("a capture is the server's bytes, however the page reads them", async ({ open, site }) => {
  const latin = Buffer.from('café', 'latin1');
  const sent = {
    latin: [latin, 'text/plain; charset=iso-8859-1', 'answer.text()'],
    bare: [Buffer.from('café'), 'text/plain', 'answer.text()'],
    blob: [latin, 'application/octet-stream', 'answer.blob()'],
    stream: [latin, 'text/plain', 'answer.body.pipeTo(new WritableStream())'],
    large: [Buffer.alloc(30_000_000, 'ab'), 'text/plain', 'answer.arrayBuffer()'],
  } as const;
  const entries = Object.entries(sent);
  const reads = entries.map(([name, [, , read]]) => `await fetch('/data/${name}').then((answer) => ${read});`);
  const routes = entries.map(([name, [body, type]]) => [
    `/data/${name}`,
    answer(200, { 'content-type': type, 'cache-control': 'no-store' }, body),
  ]);
  const { origin } = await site({ '/': app(`(async () => { ${reads.join('')} })()`), ...Object.fromEntries(routes) });
  const { captured } = await open({ capture: ['/data/*'] }).fetch(origin);
  expect(captured.map(({ body }, at) => body.equals(entries[at][1][0]))).toEqual(entries.map(() => true));
  expect(captured[0].text).toBe('café');
});

test("a capture is the server's bytes, whoever asks for them", async ({ open, site }) => {
  const text = Buffer.from('\ufeffcafé', 'utf16le');
  const source = `const x = new XMLHttpRequest(); x.open('POST', '/data/xhr'); x.responseType = 'blob'; x.send('a');
    new Worker('/worker.js')`;
  const zipped = answer(200, { 'content-type': 'text/plain', 'content-encoding': 'gzip' }, gzipSync(text));
  const { origin } = await site({
    '/': app(source, '<iframe src=/frame></iframe>'),
    '/frame': app(`fetch('/data/frame').then((answer) => answer.text())`),
    '/worker.js': script(`fetch('/data/worker').then((answer) => answer.text()).then(postMessage)`),
    ...Object.fromEntries(['xhr', 'frame', 'worker'].map((name) => [`/data/${name}`, zipped])),
  });
  const { captured } = await open({ capture: ['/data/*'] }).fetch(origin);
  expect(captured.map(({ body }) => body)).toEqual([text, text, text]);
});

test('a capture that the page broke off is an error, not a shorter body', async ({ open, site }) => {
  const half: Route = (response) => response.writeHead(200, { 'content-type': 'application/json' }).write('[1,');
  const script = `fetch('/data').then(async ({ body }) => { const reader = body.getReader(); await reader.read(); reader.cancel(); })`;
  const { origin } = await site({ '/': app(script), '/data': half });
  const { captured } = await open({ capture: ['/data'] }).fetch(origin);
  expect(captured.map(({ error }) => error?.message)).toEqual([expect.stringContaining('could not be read')]);
});

test('bytes are still kept after another context has closed', async ({ open, site }) => {
  const latin = Buffer.from('café', 'latin1');
  const { origin } = await site({
    '/': app(`fetch('/data').then((answer) => answer.text())`),
    '/data': answer(200, { 'content-type': 'text/plain; charset=iso-8859-1' }, latin),
  });
  const [first, second] = [open({ capture: ['/data'] }), open({ capture: ['/data'] })];
  for (const client of [first, second]) await client.fetch(origin);
  await first.close();
  expect((await second.fetch(origin)).captured[0].body).toEqual(latin);
});
