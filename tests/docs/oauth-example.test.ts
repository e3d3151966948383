import { expect, test } from 'reprise-crawler/test';
import { Invoices, oauth } from '../../examples/oauth-middleware.js';

test('requests that meet an expired token together share one refresh, and none is lost', async ({ site, crawl }) => {
  let issued = 0;
  let valid = '';
  const page =
    (body: object, thenExpires = false) =>
    (request, response) => {
      if (request.headers.authorization !== `Bearer ${valid}`) return response.writeHead(401).end();
      if (thenExpires) valid = 'expired';
      return response.end(JSON.stringify(body));
    };
  const api = await site({
    '/oauth/token': (_request, response) => {
      valid = `token-${++issued}`;
      response.end(JSON.stringify({ access_token: valid }));
    },
    '/robots.txt': page({}, true),
    ...Object.fromEntries([1, 2, 3].map((id) => [`/${id}`, page({ invoices: [{ id }] })])),
  });
  const { items } = await crawl(Invoices, {
    startUrls: [1, 2, 3].map((id) => `${api.url}/${id}`),
    middlewares: [oauth(api.url, { client_id: 'reports', client_secret: 'hunter2' })],
  });

  expect(new Set(items)).toEqual(new Set([{ id: 1 }, { id: 2 }, { id: 3 }]));
  expect(issued).toBe(2);
});
