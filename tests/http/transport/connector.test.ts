import { execFile, execFileSync } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import net from 'node:net';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { listen } from '../../../fixtures/servers/loopback.js';
import { HttpClient } from '../../../src/index.js';
import { test } from '../site.js';

test('completes a chain that lacks intermediates, but only up to a root that is trusted', async ({ site }, {
  outputDir,
}) => {
  mkdirSync(outputDir, { recursive: true });
  const authority = await site({});
  const pem = (name: string) => readFileSync(`${outputDir}/${name}.pem`, 'utf8');
  const issue = (name: string, issuer?: string, host?: string) => {
    const extensions = [
      `basicConstraints=CA:${!host}`,
      ...(host ? [`subjectAltName=DNS:${host}`] : []),
      ...(issuer ? [`authorityInfoAccess=caIssuers;URI:${authority.origin}/${issuer}`] : []),
    ];
    const signer = issuer ? `-CA ${issuer}.pem -CAkey ${issuer}.key` : '';
    const order = `req -config empty -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} ${signer}
      -keyout ${name}.key -out ${name}.pem ${extensions.map((extension) => `-addext ${extension}`).join(' ')}`;
    execFileSync('openssl', order.split(/\s+/), { cwd: outputDir, stdio: 'pipe' });
    authority.routes[`/${name}`] = new X509Certificate(pem(name)).raw;
  };
  writeFileSync(`${outputDir}/empty`, '');
  for (const [name, issuer] of [['root'], ['upper', 'root'], ['lower', 'upper'], ['stranger'], ['middle', 'stranger']])
    issue(name, issuer);
  const cases = [
    { issuer: 'upper', sent: [], result: 'read' },
    { issuer: 'lower', sent: [], result: 'read' },
    { issuer: 'lower', sent: ['lower'], result: 'read' },
    { issuer: 'upper', sent: [], host: 'other.test', result: 'refused' },
    { issuer: 'stranger', sent: [], result: 'refused' },
    { issuer: 'middle', sent: [], result: 'refused' },
  ];
  const servers = [];
  for (const [index, { issuer, sent, host = 'localhost' }] of cases.entries()) {
    issue(`leaf${index}`, issuer, host);
    const identity = {
      key: readFileSync(`${outputDir}/leaf${index}.key`),
      cert: [`leaf${index}`, ...sent].map(pem).join(''),
    };
    servers.push(
      await listen(
        createServer(identity, (_request, response) => response.writeHead(200, { connection: 'close' }).end('read')),
      ),
    );
  }
  // Node reads its trusted roots as it starts. Each server is asked twice, as the second time may resume a session.
  const script = `import { HttpClient } from 'reprise-crawler';
    const client = new HttpClient();
    for (const port of ${JSON.stringify(servers.flatMap(({ port }) => [port, port]))}) {
      const { text, error } = await client.fetch('https://localhost:' + port);
      console.log(error?.message.includes('cannot be trusted') ? 'refused' : (error?.message ?? text));
    }`;
  const env = { NODE_EXTRA_CA_CERTS: `${outputDir}/root.pem` };
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], { env });
  await Promise.all(servers.map(({ close }) => close()));
  expect(stdout.trim().split('\n')).toEqual(cases.flatMap(({ result }) => [result, result]));
});

test('a first address that is slow to answer is still used when the next is dead', async ({ site, resolver }) => {
  const shop = await site({ '/': 'slow' });
  resolver.names['shop.test'] = ['127.0.0.1', '127.0.0.2'];
  // Loopback cannot be slow, so the first address is dialled only once the second has failed.
  const { connect } = net.Socket.prototype;
  let dialFirst = () => {};
  net.Socket.prototype.connect = function (order) {
    if (order[0].host === '127.0.0.1') dialFirst = () => connect.call(this, order);
    else connect.call(this, order).once('close', () => dialFirst());
    return this;
  };
  const response = await new HttpClient().fetch(shop.origin.replace('127.0.0.1', 'shop.test'));
  net.Socket.prototype.connect = connect;
  expect(response.text).toBe('slow');
});

test('goes on with a TLS 1.2 server that does not know secure renegotiation', async () => {
  // No TLS library will still play that part, so this is only its first message: a ServerHello without extensions.
  const hello = Buffer.from(`160303002a020000260303${'07'.repeat(32)}00c02f00`, 'hex');
  const server = net.createServer((socket) => socket.on('error', () => {}).once('data', () => socket.end(hello)));
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  const { error } = await new HttpClient().fetch(`https://127.0.0.1:${(server.address() as net.AddressInfo).port}/`);
  server.close();
  // It waited for the certificate, and did not break off with "unsafe legacy renegotiation disabled".
  expect(error?.message).toContain('ECONNRESET');
});
