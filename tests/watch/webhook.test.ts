import { text } from 'node:stream/consumers';
import { expect } from '@playwright/test';
import { Webhook } from 'standardwebhooks';
import { test as base, brief, DOWN, page } from './support.js';

const priced = (price: number, name = 'Kettle') => page([{ id: 'a', name, price }]);

const test = base.extend({
  /** Answers with each of `statuses` in turn, and then with the last. */
  receiver: async ({ site }, use) => {
    const receiver = { url: '', statuses: [204], posts: [], paths: () => server.requests.map(({ path }) => path) };
    const server = await site({
      '/t0ken': async (request, response) => {
        const body = await text(request);
        receiver.posts.push({ ...JSON.parse(body), body, headers: request.headers });
        const status = receiver.statuses.length > 1 ? receiver.statuses.shift() : receiver.statuses[0];
        response.writeHead(status, { location: '/elsewhere' }).end();
      },
    });
    receiver.url = `${server.url}/t0ken`;
    await use(receiver);
  },
});

test('posts the changes of each run but the first, signed', async ({ site, watch, receiver }) => {
  const secret = `whsec_${Buffer.from('a secret of the two of us').toString('base64')}`;
  const changeWebhook = { url: receiver.url.replace('//', '//me:p%40ss@'), secret, headers: { 'X-Team': 'prices' } };
  const shop = await site({ '/': priced(20) });
  await watch(shop, { changeWebhook });
  await watch(shop, { changeWebhook });
  shop.routes['/'] = priced(18);
  const { changes } = await watch(shop, { changeWebhook });

  expect(receiver.posts).toHaveLength(1);
  const [{ body, headers }] = receiver.posts;
  expect(new Webhook(secret).verify(body, headers)).toEqual({
    id: headers['webhook-id'],
    spider: 'shop',
    outcome: 'complete',
    problems: [],
    text: 'shop: 1 change (1 changed).\n• Kettle (a): price: 20 → 18',
    changes,
  });
  expect(headers).toMatchObject({ 'x-team': 'prices', authorization: `Basic ${btoa('me:p@ss')}` });
});

test('keeps a post that is not taken, and sends it first in a later run', async ({ site, watch, receiver }) => {
  const options = { changeWebhook: receiver.url };
  const shop = await site({ '/': priced(20) });
  await watch(shop, options);
  receiver.statuses = [302];
  shop.routes['/'] = priced(19);
  const { stats, log } = await watch(shop, options);
  expect(stats.outcome).toBe('complete');
  expect(log).toContain('The webhook did not take a post (status 302)');
  expect(log).not.toContain('t0ken');

  receiver.statuses = [503, 200];
  shop.routes['/'] = priced(18);
  await watch(shop, options);
  await watch(shop, options);
  expect(receiver.posts.map(({ changes }) => changes[0].after.price)).toEqual([19, 19, 19, 18]);
  expect(new Set(receiver.posts.slice(0, 3).map(({ body }) => body)).size).toBe(1);
  expect(receiver.paths()).not.toContain('/elsewhere');
});

test('a post that is rejected holds up no other, and is then set aside', async ({ site, watch, receiver }) => {
  const shop = await site({ '/': priced(20) });
  const night = async (price: number, ...statuses: number[]) => {
    [shop.routes['/'], receiver.statuses] = [priced(price), statuses];
    const { log } = await watch(shop, { changeWebhook: receiver.url });
    return { log, sent: receiver.posts.splice(0).map(({ changes }) => changes[0].after.price) };
  };
  await night(20, 204);
  expect(await night(19, 400)).toEqual({ sent: [19], log: expect.stringContaining('rejected 1 post (status 400)') });
  expect(await night(18, 400, 204)).toEqual({ sent: [19, 18], log: expect.stringContaining('so it is set aside') });
  expect((await night(17, 401)).sent).toEqual([17]);
  // The token has been mended.
  expect((await night(17, 204)).sent).toEqual([17]);
  const sent = [];
  for (let run = 0; run < 4; run++) sent.push(...(await night(16, 422)).sent);
  expect(sent).toEqual([16, 16, 16]);
});

const essay = (words: number, edit: string) => `${'kettle '.repeat(words)}is ${edit} today ${'lid '.repeat(words)}`;

test('long values are cut to their diff, and the summary to 2,000 characters', async ({ site, watch, receiver }) => {
  const items = (edit: string) =>
    page(
      Array.from({ length: 10 }, (_, id) => ({
        id,
        name: '<&>'.repeat(30),
        text: essay(6000, edit),
        same: essay(500, ''),
      })),
    );
  const shop = await site({ '/': items('red') });
  await watch(shop, { changeWebhook: receiver.url });
  shop.routes['/'] = items('blue');
  await watch(shop, { changeWebhook: receiver.url });

  const [{ text, changes, body }] = receiver.posts;
  expect([changes.length, body.length < 20_000, text.length <= 2000]).toEqual([10, true, true]);
  expect(text).toMatch(/… and \d more$/);
  expect(changes[0]).toMatchObject({ before: { text: /is red today/ }, after: { text: /is blue today/ } });
  expect(changes[0].shortened.sort()).toEqual(['same', 'text']);
});

test('a post that is too large for its receiver is cut, then split', async ({ site, watch }) => {
  const taken = [];
  const hook = await site({
    '/': async (request, response) => {
      const body = await text(request);
      if (body.length < 2500) taken.push(...JSON.parse(body).changes.map(({ key }) => key));
      response.writeHead(body.length < 2500 ? 200 : 413).end();
    },
  });
  const wide = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`field${index}`, index]));
  const items = (edit: string) =>
    page([0, 1, 2, 3, 4, 5].map((id) => ({ id, text: essay(400, edit), ...(id === 2 && wide) })));
  const shop = await site({ '/': items('red') });
  await watch(shop, { changeWebhook: hook.url });
  shop.routes['/'] = items('blue');
  const { log } = await watch(shop, { changeWebhook: hook.url });
  expect(taken).toEqual(['0', '1', '3', '4', '5']);
  expect(log).toContain('rejected a post (status 413), so it is set aside');
});

test('when may be a JMESPath, which orders prices and dates that are text too', async ({ site, watch, receiver }) => {
  const changeWebhook = { url: receiver.url, when: 'after.price < before.price' };
  const prices = (...values: unknown[]) => page(values.map((price, id) => ({ id, price })));
  const shop = await site({ '/': prices(20, 20, '$1,100.00', '9,50 €', '2027-01-31', 'Ask us') });
  await watch(shop, { changeWebhook });
  shop.routes['/'] = prices(18, 21, '$950.00', '10,00 €', '2027-01-09', 'Sold out', 5);
  await watch(shop, { changeWebhook });
  expect(receiver.posts[0].changes.map(({ key }) => key)).toEqual(['0', '2', '4']);
  await expect(watch(shop, { changeWebhook: { ...changeWebhook, when: 'after.price < 20' } })).rejects.toThrow(
    'backticks',
  );
});

test('a condition that reads a field which no item has is warned of', async ({ site, watch, receiver }) => {
  const shop = await site({ '/': page([{ id: 1, price: 20, sizes: [{ stock: 1 }] }]) });
  const logOf = async (when: string) => (await watch(shop, { changeWebhook: { url: receiver.url, when } })).log;
  expect(await logOf('after.prise < before.price')).toContain('Unknown field "prise". Did you mean "price"?');
  expect(await logOf("type == 'changed' && after.sizes[?stock > `0`] | length(@) > `0`")).not.toContain('Unknown');
});

test('posts a failed run with its problems', async ({ site, watch, receiver }) => {
  const { stats } = await watch(await site({ '/': DOWN }), { changeWebhook: receiver.url });
  expect(receiver.posts).toMatchObject([{ outcome: 'failed', problems: stats.problems, changes: [] }]);
  expect(receiver.posts[0].text).toBe(`shop: the run failed.\n${stats.problems[0]}`);
});

test('splits a large set, of the changes that when() chooses', async ({ site, watch, receiver }) => {
  const changeWebhook = { url: receiver.url, when: ({ before, after }) => after.price < before.price };
  const list = (step: number) =>
    page(Array.from({ length: 2400 }, (_, id) => ({ id, price: 5 + (id % 2 ? step : -step) })));
  const shop = await site({ '/': list(0) });
  await watch(shop, { changeWebhook });
  shop.routes['/'] = list(1);
  const { changes } = await watch(shop, { changeWebhook });

  expect(receiver.posts.flatMap((post) => post.changes)).toEqual(changes.filter(changeWebhook.when));
  expect(receiver.posts.map((post) => post.text.split('\n')[0])).toEqual([
    'shop: 1,200 changes (1,200 changed), in 3 posts.',
    'shop: part 2.',
    'shop: part 3.',
  ]);
});

test('crawled text cannot mention a channel or make a link', async ({ site, watch, receiver }) => {
  const shop = await site({ '/': priced(20) });
  await watch(shop, { changeWebhook: receiver.url });
  shop.routes['/'] = priced(20, '<!channel> @here\n<https://a.test|bank> [bank](https://a.test)');
  await watch(shop, { changeWebhook: receiver.url });
  const [{ text, changes }] = receiver.posts;
  expect(text).not.toMatch(/[<>]|@here|\]\(/);
  expect(text.split('\n')).toHaveLength(2);
  expect(brief(changes)).toEqual(['changed a name']);
});

test('refuses a webhook that it cannot use, without showing it', async ({ site, watch }) => {
  const shop = await site({ '/': priced(20) });
  await expect(watch(shop, { changeWebhook: 'hooks.example/t0ken' })).rejects.toThrow(
    /starts with https:\/\/ or http:\/\/ \(got a string\)/,
  );
  await expect(watch(shop, { changeWebhook: shop.url, itemKey: undefined })).rejects.toThrow('Give --key');
});

for (const conditionalRequests of [false, true]) {
  test(`a page that fails when the key changes gives only true posts later (conditionalRequests: ${conditionalRequests})`, async ({
    site,
    watch,
    receiver,
  }) => {
    const mugs = (price: number) =>
      page([
        { id: 'mug', sku: 'M1', price: 1 },
        { id: 'mug', sku: 'M2', price },
        { id: 'saucer', price: 3 },
      ]);
    const shop = await site({ '/': page([{ id: 'kettle', sku: 'K1', price: 9 }], '/mugs'), '/mugs': mugs(2) });
    const options = { changeWebhook: receiver.url, conditionalRequests };
    await watch(shop, options);
    for (const answer of [DOWN, DOWN, mugs(5)]) {
      shop.routes['/mugs'] = answer;
      await watch(shop, { ...options, itemKey: 'sku' });
    }
    expect(receiver.posts.map(({ changes }) => brief(changes))).toEqual([['changed M2 price']]);
  });
}
