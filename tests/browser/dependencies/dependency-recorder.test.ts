import { digest } from '../../../src/core/fingerprint.js';
import { click } from '../../../src/index.js';
import { answer, app, expect, HTML, hang, inTurn, type Route, SCRIPT, test } from '../support.js';

const record = async (client, url, options = {}) =>
  (await client.fetch(url, { ...options, context: { record: true } })).renderReport.evidence;
const rolesOf = ({ requests }, path) => requests.filter(({ url }) => url.includes(path)).map(({ role }) => role);
const bytes =
  (body: Buffer, headers = {}): Route =>
  (response) =>
    response.writeHead(200, headers).end(body);
const post = (body) =>
  `await (await fetch('/api', { method: 'POST', body: ${JSON.stringify(JSON.stringify(body))} })).text();`;
const run = (script) => app(`(async () => { ${script} })()`);

test("every dependency has the hash of the server's bytes, from the browser's cache too", async ({ client, site }) => {
  const revalidated =
    (body, headers): Route =>
    (response, request) =>
      request.headers['if-none-match']
        ? response.writeHead(304).end()
        : response.writeHead(200, { ...headers, etag: '"1"', 'cache-control': 'no-cache' }).end(body);
  const script = `await (await fetch('/bom')).text(); await (await fetch('/blob')).blob();
    for (let turn = 0; turn < 4; turn++) for await (const _ of (await fetch('/stream')).body);`;
  const sent = {
    '/': Buffer.from(`caf\xe9<script src=/kept.js></script><script src=/asked.js></script>${run(script)}`, 'latin1'),
    '/kept.js': Buffer.from('\ufeff// é'),
    '/asked.js': Buffer.from('// è'),
    '/bom': Buffer.from('\ufeff{}'),
    '/blob': Buffer.from([0xff, 0, 1]),
    '/stream': Buffer.from('é'),
  };
  const { origin: url } = await site({
    '/': revalidated(sent['/'], { 'content-type': 'text/html; charset=windows-1252' }),
    '/kept.js': bytes(sent['/kept.js'], { ...SCRIPT, 'cache-control': 'max-age=600' }),
    '/asked.js': revalidated(sent['/asked.js'], SCRIPT),
    '/bom': revalidated(sent['/bom'], { 'content-type': 'application/json' }),
    '/blob': bytes(sent['/blob']),
    '/stream': bytes(sent['/stream'], { 'cache-control': 'no-store' }),
  });
  for (const _ of [1, 2]) {
    const { dependencies, doubts, bodies } = await record(client, url);
    expect(doubts).toEqual([]);
    const found = dependencies.map((one) => [new URL(one.url).pathname, [one.hash, bodies.get(one)]]);
    const expected = Object.entries(sent).map(([path, body]) => [
      path,
      [digest(body), path.endsWith('.js') ? undefined : body],
    ]);
    expect(Object.fromEntries(found)).toEqual(Object.fromEntries(expected));
  }
});

test('a declared prefetch is a dependency only after an action or a move', async ({ client, site }) => {
  const prefetch = `await (await fetch('/next', { headers: { 'x-router-prefetch': '1' } })).text();`;
  const { origin: url } = await site({
    '/': run(prefetch),
    '/moves': run(`${prefetch} history.pushState(0, '', '/next')`),
    '/next': 'x',
  });
  expect(rolesOf(await record(client, url), '/next')).not.toContain('checked');
  expect(rolesOf(await record(client, url, { actions: [click('html')] }), '/next')).toEqual(['checked']);
  expect(rolesOf(await record(client, new URL('/moves', url).href), '/next')).toContain('checked');
});

const ABORTS = {
  'when other data comes': [
    `const stop = new AbortController(); fetch('/slow', stop); await (await fetch('/data')).text(); stop.abort()`,
    false,
  ],
  'as XHR': [
    `const x = new XMLHttpRequest(); x.open('GET', '/slow'); x.send(); await (await fetch('/data')).text(); x.abort()`,
    false,
  ],
  'by a signal that times out': [`fetch('/slow', { signal: AbortSignal.timeout(300) })`, true],
  'by a timer': [`const stop = new AbortController(); fetch('/slow', stop); await sleep(300); stop.abort()`, true],
  'by the time-out of XHR': [`const x = new XMLHttpRequest(); x.open('GET', '/slow'); x.timeout = 300; x.send()`, true],
  'in the middle of its body': [`await (await fetch('/half', { signal: AbortSignal.timeout(500) })).text()`, true],
} as const;

for (const [name, [script, isFailure]] of Object.entries(ABORTS)) {
  test(`a request aborted ${name} is ${isFailure ? 'a failure' : 'no dependency'}`, async ({ client, site }) => {
    const half: Route = (response) => response.writeHead(200, { etag: '"1"' }).write('half');
    const { origin: url } = await site({ '/': run(script), '/slow': hang, '/half': half, '/data': 'x' });
    const { doubts } = await record(client, url);
    expect(doubts.map(({ hasFailed }) => hasFailed)).toEqual(isFailure ? [true] : []);
  });
}

test('a POST that is read as a blob or a stream is no beacon', async ({ client, site }) => {
  const reads = ['answer.blob()', 'answer.body.getReader().read()', 'new Response(answer.body).text()'];
  const pages = reads.map((read, at) => [
    `/${at}`,
    run(`const answer = await fetch('/api', { method: 'POST' }); await ${read}`),
  ]);
  const { origin: url } = await site({ ...Object.fromEntries(pages), '/api': answer(200, HTML, 'x') });
  for (const [path] of pages) {
    expect(rolesOf(await record(client, new URL(path, url).href), '/api')).toEqual(['cannot be checked']);
  }
});

test('a persisted query is checked once its text has been seen', async ({ client, site }) => {
  const named = (sha256Hash) => ({ extensions: { persistedQuery: { version: 1, sha256Hash } } });
  const { origin: url } = await site({
    '/': run(post(named('a')) + post({ ...named('a'), query: '{ price }' })),
    '/later': run(post(named('a')) + post(named('b'))),
    '/api': inTurn(answer(200, {}, '{"errors":[{"message":"PersistedQueryNotFound"}]}'), answer(200, {}, '{}')),
  });
  expect(rolesOf(await record(client, url), '/api')).toEqual(['sent again', 'checked']);
  expect(rolesOf(await record(client, new URL('/later', url).href), '/api')).toEqual(['checked', 'cannot be checked']);
});
