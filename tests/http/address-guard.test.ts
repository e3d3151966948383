import { expect } from '@playwright/test';
import { HttpClient, isPrivateAddress } from '../../src/index.js';
import { redirect, test } from './site.js';

test('tells private addresses from public ones, in every spelling', () => {
  const private4 = '0.0.0.0 10.1.2.3 100.64.0.1 127.9.9.9 169.254.1.1 172.31.255.255 192.168.0.1 255.255.255.255';
  const private6 = ':: ::1 fd00::1 fe80::1%eth0 ff02::1 ::ffff:10.0.0.1 ::ffff:7f00:1 64:ff9b::a00:1 2002:c0a8:101::1';
  const open = '8.8.8.8 100.128.0.1 172.32.0.1 192.169.0.1 2606:4700::1 ::ffff:8.8.8.8 64:ff9b::808:808 2002:808:808::';
  expect(`${private4} ${private6}`.split(' ').filter((address) => !isPrivateAddress(address))).toEqual([]);
  expect(open.split(' ').filter(isPrivateAddress)).toEqual([]);
});

test('allowsAddress is asked about the URL itself, its redirects, and what names resolve to', async ({
  site,
  resolver,
}) => {
  const closed = await site({ '/': 'secret' });
  const { port } = new URL(closed.origin);
  resolver.names['inner.test'] = ['127.0.0.1'];
  const open = await site({ '/': 'fine', '/away': redirect(`http://inner.test:${port}/`) });
  const client = new HttpClient({ allowsAddress: (_address, asked) => asked !== Number(port) });
  const hosts = ['127.0.0.1', '2130706433', '0x7f.1', 'localhost', 'a.localhost.', 'inner.test'];
  const responses = await client.fetchMany([...hosts.map((host) => `http://${host}:${port}/`), `${open.origin}/away`]);

  expect(responses.map(({ error }) => error?.kind)).toEqual(Array(7).fill('refused'));
  expect(responses[5].error?.message).toContain('inner.test (127.0.0.1)');
  expect(closed.requests).toEqual([]);
  expect((await client.fetch(open.origin)).text).toBe('fine');
});

test('a name is looked up once, and only its allowed addresses are dialled', async ({ site, resolver }) => {
  const shop = await site({ '/': 'on the refused address' });
  resolver.names['both.test'] = ['127.0.0.1', '127.0.0.2'];
  const client = new HttpClient({ allowsAddress: (address) => address !== '127.0.0.1' });
  const { error } = await client.fetch(`http://both.test:${new URL(shop.origin).port}/`);
  expect(error?.message).toContain('ECONNREFUSED');
  expect([resolver.asked, shop.requests]).toEqual([['both.test'], []]);
});
