import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { HttpClient, Spider } from '../../src/index.js';
import { storedCookies } from '../../src/recrawl/stored-cookies.js';
import { StateFile } from '../../src/storage/sqlite/state-file.js';
import { answer, test } from '../http/site.js';

class Quiet extends Spider {
  override conditionalRequests = true;
  override obeyRobots = false;
  override *parse() {}
}

test('cookies that format 1 stored as one value are sent, and a deleted one stays deleted', async ({ site }) => {
  const shop = await site({ '/': answer(200, { 'set-cookie': 'theme=; Max-Age=0' }) });
  const stateDir = test.info().outputPath('state');
  const state = await StateFile.open(stateDir);
  const value = JSON.parse(readFileSync('tests/recrawl/samples/cookies-format-1.json', 'utf8'));
  await state.write([{ space: 'sessions', key: 'cookies', value }]);
  state.close();

  for (const _run of [1, 2]) await new Quiet({ startUrls: [shop.origin], client: new HttpClient(), stateDir }).crawl();
  expect(shop.requests.map(({ headers }) => headers.cookie)).toEqual(['id=7; theme=dark', 'id=7']);
});

test("a page's commit writes only the cookies of the hosts that it changed", async ({ site }) => {
  const shop = await site({ '/': answer(200, { 'set-cookie': 'id=7' }) });
  const state = await StateFile.open(test.info().outputPath('state'));
  const client = new HttpClient();
  const cookies = await storedCookies(state, client.crawlCapabilities, { restores: true });
  for (const host of ['a.localhost', 'b.localhost', 'c.localhost']) {
    await client.fetch(shop.origin.replace('127.0.0.1', host));
    const changes = await cookies.commitPage();
    expect(changes.flatMap(({ value }) => value.cookies.map(({ domain }) => domain))).toEqual([host]);
  }
  state.close();
});
