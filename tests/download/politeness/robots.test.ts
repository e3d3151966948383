import { expect } from '@playwright/test';
import { SetupError } from '../../../src/core/errors.js';
import { HostDelays } from '../../../src/download/politeness/host-delays.js';
import { RobotsRules, robotsStep } from '../../../src/download/politeness/robots.js';
import { RobotsFile } from '../../../src/download/politeness/robots-file.js';
import { HttpClient } from '../../../src/http/http-client.js';
import { answer, inTurn, test } from '../../http/site.js';
import { answering, errorOf, silent, visitOf } from './visits.js';

const allows = (text: string | Buffer, path: string) =>
  new RobotsFile(Buffer.from(text), 'Reprise/1').allows(`https://shop.example${path}`);

function setUp(client = new HttpClient()) {
  const time = { now: 0 };
  const clock = () => time.now;
  const paces = [];
  const rules = new RobotsRules({
    client,
    agent: 'reprise',
    headersFor: () => ({}),
    context: {},
    logger: silent,
    clock,
  });
  const delays = new HostDelays(async (_host, pace) => void paces.push(pace));
  const step = robotsStep({ rules, delays, logger: silent, clock });
  return { time, paces, rules, step, ask: (url: string, tries?) => step(visitOf(url, tries), answering(url)) };
}

test('reads the file however it was saved', () => {
  const text = '\uFEFFUser-Agent : *\r\nDISALLOW: / # all of it\r\n';
  for (const encoding of ['utf8', 'utf16le'] as const) expect(allows(Buffer.from(text, encoding), '/a')).toBe(false);
  expect(allows(text, '/robots.txt')).toBe(true);
});

test('skips a partial byte order mark, and compares rules by their bytes', () => {
  const bytes = (text: string) => Buffer.from(text, 'latin1');
  for (const mark of ['\xef', '\xef\xbb', '\xbb\xbf'])
    expect(allows(bytes(`${mark}User-agent: *\nDisallow: /`), '/a')).toBe(false);
  const mixed = bytes('User-agent: *\nDisallow: /caf\xe9\nDisallow: /voil\xc3\xa0\nDisallow: /*?q=\x96\x7b');
  const paths = ['/caf%E9', '/voilà', '/s?q=%96%7b', '/café', '/voilá'];
  expect(paths.map((path) => allows(mixed, path))).toEqual([false, false, false, true, true]);
  expect(allows('# <meta charset="shift_jis">\nUser-agent: *\nDisallow: /本', '/%E6%9C%AC')).toBe(false);
});

test('finds the groups that name the agent', () => {
  expect(allows('User-agent: *\nDisallow: /\nUser-agent: reprise', '/a')).toBe(true);
  expect(allows('User-agent: REPRISE 2.0\nSitemap: /s.xml\nUser-agent: b\nDisallow: /', '/a')).toBe(false);
  expect(allows('User-agent: reprise\nDisallow: /a\nUser-agent: reprise/2\nDisallow: /b', '/a')).toBe(false);
  expect(allows('User-agent: reprise-news\nDisallow: /', '/a')).toBe(true);
});

test('matches paths whatever their escapes', () => {
  const forbidden = [
    ['/~ann', '/%7eann'],
    ['/%7Eann', '/~ann'],
    ['/café', '/caf%c3%a9'],
    ['/*?f[a]=|', '/x?f[a]=|'],
    ["/?q='", "/?q='"],
    ['/file-%2A', '/file-*'],
    ['/a$b', '/a$b'],
    ['/*.pdf$', '/x/y.pdf'],
    ['/*?', '/a?'],
  ];
  for (const [rule, path] of forbidden) expect(allows(`User-agent: *\nDisallow: ${rule}`, path), rule).toBe(false);
  expect(allows('User-agent: *\nDisallow: /a%2Fb', '/a/b')).toBe(true);
  expect(allows('User-agent: *\nDisallow: /\nAllow: /open', '/open/1')).toBe(true);
});

test('an oversized file counts up to its last whole line, and a costly match is refused', () => {
  const head = 'User-agent: *\nDisallow: /a\n#';
  const text = `${head.padEnd(500 * 1024 - '\nDisallow: /'.length)}\nDisallow: /late\n`;
  expect([allows(text, '/a'), allows(text, '/b')]).toEqual([false, true]);
  const wildcards = `User-agent: *\n${`Disallow: /${'*a'.repeat(200)}b\n`.repeat(1000)}`;
  expect(() => allows(wildcards, `/${'a'.repeat(8000)}`)).toThrow('too many wildcard rules');
});

test('fetches once a day, paces the host and guards the hops', async ({ site }) => {
  const shop = await site({ '/robots.txt': 'User-agent: *\nDisallow: /private\nCrawl-delay: 1.5\nSitemap: /map.xml' });
  const { ask, step, paces, time } = setUp();
  const visit = visitOf(shop.origin);
  const [, refusal] = await Promise.all([step(visit, answering(shop.origin)), ask(`${shop.origin}/private`)]);

  expect(refusal).toMatchObject({ kind: 'refused', reason: expect.stringMatching(/\/private .*obeyRobots: false/) });
  expect(await visit.hopGuards[0](`${shop.origin}/private`)).toEqual(refusal);
  expect([paces, shop.requests.length]).toEqual([[{ delay: 1500 }], 1]);

  time.now += 24 * 3600_000;
  delete shop.routes['/robots.txt'];
  expect((await ask(`${shop.origin}/private`)).kind).toBe('response');
  expect(paces.at(-1)).toEqual({ delay: 0 });
});

test('an outage fails requests after one retry, and a later try finds it over', async ({ site }) => {
  const shop = await site({ '/robots.txt': inTurn(answer(503), answer(503), '') });
  const { ask, time } = setUp();
  for (const path of ['/a', '/b']) {
    const error = errorOf(await ask(shop.origin + path));
    expect([error?.kind, error?.message]).toEqual(['robots', expect.stringMatching(/robots\.txt.*503/)]);
  }
  expect(shop.requests).toHaveLength(2);

  expect(await ask(shop.origin, { failed: 1 })).toEqual({
    kind: 'deferred',
    delay: 1000,
    tries: { failed: 1, blocked: 0 },
  });
  time.now += 1000;
  expect(await ask(shop.origin, { failed: 1 })).toMatchObject({ response: { status: 200 } });
});

test('a slow robots.txt holds one slot only', async ({ site }) => {
  const held = [];
  const shop = await site({ '/robots.txt': (response) => held.push(response) });
  const { ask, time } = setUp();
  const first = ask(shop.origin);
  time.now += 2000;
  expect((await ask(`${shop.origin}/b`)).kind).toBe('deferred');
  await expect.poll(() => held.length).toBe(1);
  held[0].end();
  expect((await first).kind).toBe('response');
});

test('an absurd Crawl-delay fails the request', async ({ site }) => {
  const shop = await site({ '/robots.txt': 'User-agent: *\nCrawl-delay: 86400' });
  expect(errorOf(await setUp().ask(shop.origin))?.message).toContain('Crawl-delay of 1440 minutes');
});

test('a client that throws is an outage, unless it cannot work at all', async () => {
  const askWith = (error: Error) => setUp({ fetch: () => Promise.reject(error) } as never).ask('https://shop.example/');
  expect(errorOf(await askWith(new Error('jammed')))?.message).toMatch(/robots\.txt.*jammed/);
  await expect(askWith(new SetupError('no browser'))).rejects.toThrow('no browser');
});
