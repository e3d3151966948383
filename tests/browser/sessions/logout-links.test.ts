import { BrowserClient, Spider } from '../../../src/index.js';
import { answer, redirect } from '../../http/site.js';
import { expect, HTML, test } from '../support.js';

const PAGES = 8;

for (const [link, exit, render] of [
  ['/signout?from=', redirect('/login'), true],
  ['/index.php?do=logout&token=', answer(200, HTML, 'Goodbye'), false],
  ['/index.php?do=leave&from=', redirect('/login'), false],
] as const) {
  test(`learns that ${link}… ends the session`, async ({ site }) => {
    const state = { logins: 0, isIn: false };
    const { origin, routes, paths } = await site({
      '/login': 'Who are you?',
      '/enter': (response) => {
        Object.assign(state, { logins: state.logins + 1, isIn: true });
        response.writeHead(200, HTML).end();
      },
      '/index.php?do=view&id=staff': redirect('/login'),
    });
    for (let id = 0; id < PAGES; id++) {
      const links = [link + id, ...(id === 1 ? ['?do=view&id=staff'] : []), `?do=view&id=${(id + 1) % PAGES}`];
      routes[`/index.php?do=view&id=${id}`] = (response) =>
        state.isIn
          ? response
              .writeHead(200, HTML)
              .end(`<h1>${id}</h1>${links.map((href) => `<a href="${href}">x</a>`).join('')}`)
          : response.writeHead(302, { location: '/login' }).end();
      routes[link + id] = (response, request) => {
        state.isIn = false;
        exit(response, request);
      };
    }
    class Members extends Spider {
      *parse(response) {
        yield response.css('h1::text').get();
        yield* response.followAll('a', { render });
      }
    }
    const login = (page) => page.goto(`${origin}/enter`);
    const client = new BrowserClient({
      sessions: { default: { login, isLoggedOut: ({ url }) => url.endsWith('/login') } },
    });
    const spider = new Members({
      startUrls: [`${origin}/index.php?do=view&id=0`],
      client,
      concurrency: 1,
      logLevel: 'silent',
    });
    expect((await spider.collect()).join('')).toBe('01234567');
    expect(new Set(paths().filter((path) => path.startsWith(link))).size).toBeLessThanOrEqual(2);
    expect(spider.stats.requestsFailed).toBe(1);
  });
}
