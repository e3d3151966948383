import { once } from 'node:events';
import { createServer } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { HttpClient } from '../../../src/index.js';
import { expect, test } from '../../browser/support.js';

const OK = 'HTTP/1.1 200 OK\r\n';
const REST = 'Content-Type: text/html\r\nContent-Length: 13\r\n\r\n<h1>open</h1>';
const replies = {
  folded: `${OK}X-Note: one\r\n\t two\r\n${REST}`,
  'space-before-colon': `${OK}X-Note : one two\r\n${REST}`,
  'control-character': `${OK}X-Other: a\x01b\x7f\r\n${REST}`,
  continue: `HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n${OK}${REST}`,
  'bare-line-feeds': `${OK}${REST}`.replaceAll('\r', ''),
  'no-colon': `${OK}PHP Warning\r\nBad Name: 1\r\n${REST}`,
  'length-twice': `${OK}Content-Length: 13\r\n${REST}`,
  'length-and-chunks': `${OK}Transfer-Encoding: chunked\r\n${REST.replace(/<h1.*/, 'd\r\n$&\r\n0\r\n\r\n')}`,
  'stray-line-break': `\r\nHTTP/1.1 200\r\n${REST}`,
};

/** Answers each path with its bytes, on a connection that stays open. `?slowly` sends them a few at a time. */
async function rawSite(routes: Record<string, string>) {
  const paths: string[] = [];
  const server = createServer({ noDelay: true }, (socket) => {
    socket.unref().on('error', () => {});
    socket.on('data', async (request) => {
      const [, name, slowly] = / \/([^ ?]*)(\?)?/.exec(String(request)) ?? [];
      paths.push(name);
      const reply = routes[name] ?? 'HTTP/1.1 404 No\r\nContent-Length: 0\r\n\r\n';
      for (const piece of slowly ? (reply.match(/.{1,3}/gs) ?? []) : [reply]) {
        socket.write(piece, 'latin1');
        await setImmediate();
      }
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { origin: `http://127.0.0.1:${server.address().port}`, paths };
}

test('plain HTTP reads the sloppy replies that the browser reads, and asks once', async ({ client }) => {
  const { origin, paths } = await rawSite(replies);
  const plain = new HttpClient();
  const gist = ({ status, error, headers, text }) => [status, error, headers['x-note'], text.includes('<h1>open')];
  for (const name of Object.keys(replies)) {
    const rendered = gist(await client.fetch(`${origin}/${name}`));
    expect(rendered[3], name).toBe(true);
    paths.length = 0;
    expect(gist(await plain.fetch(`${origin}/${name}`)), name).toEqual(rendered);
    expect(gist(await plain.fetch(`${origin}/${name}?slowly`)), name).toEqual(rendered);
    expect(paths).toEqual([name, name]);
  }
});

test('lengths that disagree and other protocols are refused, and a body is never taken for a head', async () => {
  const quoted = `${OK}X : y\r\n\r\n`;
  const { origin } = await rawSite({
    lengths: `${OK}Content-Length: 4\r\n${REST}`,
    ssh: 'SSH-2.0-OpenSSH_9.2p1 Debian\r\n',
    quoted: `${OK}Content-Length: ${quoted.length}\r\n\r\n${quoted}`,
  });
  const plain = new HttpClient();
  expect((await plain.fetch(`${origin}/lengths`)).error?.kind).toBe('network');
  expect((await plain.fetch(`${origin}/ssh`)).error?.kind).toBe('network');
  expect((await plain.fetch(`${origin}/quoted?slowly`)).text).toBe(quoted);
});
