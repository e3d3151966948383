import { app, expect, heading, test } from '../support.js';

/** A site whose every page spends the refresh token. Spending one twice ends the session. */
async function club(site) {
  let valid: string | undefined = 'token-0';
  let issued = 0;
  const page = app(`const kept = JSON.parse(localStorage.auth);
    show(localStorage.cache);
    localStorage.cache = 'filled';
    fetch('/refresh', { method: 'POST', body: 'refresh_token=' + kept.token }).then(async (answer) => {
      if (answer.ok) localStorage.auth = JSON.stringify({ token: await answer.text() });
      done(answer.ok ? 'member' : 'logged out');
    });`);
  const served = await site({
    '/': page,
    '/refresh': (response) => {
      valid = served.requests.at(-1).body === `refresh_token=${valid}` ? `token-${++issued}` : undefined;
      response.writeHead(valid ? 200 : 401).end(valid);
    },
  });
  const localStorage = [
    { name: 'auth', value: '{"token":"token-0"}' },
    { name: 'cache', value: 'empty' },
  ];
  return {
    url: served.origin,
    sessions: { default: { storageState: { origins: [{ origin: served.origin, localStorage }] } } },
  };
}

test('a renewed token reaches later pages and the next run, and a cache does not', async ({ site, open }) => {
  const { url, sessions } = await club(site);
  const [first, next] = [open({ sessions }), open({ sessions })];
  const pages = await first.fetchMany([url, url, url], { concurrency: 3, context: { record: true } });
  next.crawlCapabilities.restoreCookies(structuredClone(first.crawlCapabilities.saveCookies()));
  pages.push(await next.fetch(url));
  expect(pages.map((page) => [heading(page), page.css('p::text').get()])).toEqual(Array(4).fill(['member', 'empty']));
});
