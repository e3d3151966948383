import { randomUUID } from 'node:crypto';
import { expect } from '@playwright/test';
import { answer, redirect } from '../../http/site.js';
import { jsonLines, tagged, test } from '../project.js';

const polling = tagged('<h1>Shop</h1><script>fetch("/search", { method: "POST" }).then((r) => r.json())</script>');
const results = answer(200, { 'content-type': 'application/json' }, '[1]');

test('a URL alone gives its whole host as Markdown', async ({ site, project }) => {
  const other = await site({ '/': 'Elsewhere' });
  const links = ['/guide', '/manual.pdf', '/data', '/away', other.origin].map((href) => `<a href="${href}">x</a>`);
  const docs = await site({
    '/': `<title>Home</title>${links.join('')}`,
    '/guide': '<title>Guide</title><body><script>document.body.innerHTML = "<h1>Boil</h1>"</script>',
    '/data': results,
    '/away': redirect(other.origin),
  });
  const { status, stdout } = await project.reprise('crawl', docs.origin.replace('http://', ''));
  expect(status).toBe(0);
  expect(jsonLines(stdout)).toMatchObject([{ title: 'Home' }, { url: `${docs.origin}/guide`, markdown: '# Boil' }]);
  expect(other.paths()).toEqual([]);
  expect(docs.paths()).not.toContain('/manual.pdf');
});

test('pages of a list are skipped until a query changes', async ({ site, project }) => {
  const { origin } = await site({ '/': tagged('<ul><li><b>a</b><i>1</i><i>2</i></ul><a href="/more">x</a>') });
  project.write('list.csv', `page;image\r\n${origin}/;${origin}/a.png\r\n`);
  const command = 'crawl --urls list.csv --column page -s conditionalRequests=true -s timeout=60000 --items li';
  const crawl = async (flags: string) => jsonLines((await project.reprise(...`${command} ${flags}`.split(' '))).stdout);
  expect(await crawl('--field url=@url --field name=b::text')).toEqual([{ url: `${origin}/`, name: 'a' }]);
  expect(await crawl('--field url=@url --field name=b::text')).toEqual([]);
  expect(await crawl('--field sizes[]=./i/text()')).toEqual([{ sizes: ['1', '2'] }]);
  expect(await crawl('--field sizes[]=./i/text() --wait li')).toEqual([{ sizes: ['1', '2'] }]);
  const { stdout } = await project.reprise('changes', origin, '--json');
  expect(jsonLines(stdout)).toMatchObject([{ finding: 'unchanged', rendered: true, reason: expect.any(String) }]);
});

test('the summary names the request that keeps pages from being skipped', async ({ site, project }) => {
  const { origin } = await site({ '/a': polling, '/b': polling, '/search': results });
  const { stderr } = await project.reprise('crawl', `${origin}/a`, `${origin}/b`, '-s', 'conditionalRequests=true');
  expect(jsonLines(stderr).at(-1).advice).toEqual([expect.stringMatching(/^2 pages.*POST.*\/search.*readOnlyPosts/)]);
});

test('fetch prints the rendered page and takes its picture', async ({ site, project }) => {
  const { origin } = await site({ '/': '<body><script>document.write("<h" + "1>" + navigator.userAgent)</script>' });
  const { status, stdout } = await project.reprise('fetch', origin, '--screenshot', 'a.png', '-s', 'userAgent=Kettle');
  expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringContaining('<h1>Kettle</h1>') });
  expect(project.read('a.png').slice(1, 4)).toBe('PNG');
  expect(await project.reprise('fetch', `${origin}/missing.json`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('404'),
  });
});

test('fetch --requests says why a page cannot be skipped, and that the remedy works', async ({ site, project }) => {
  const { origin } = await site({ '/': polling, '/search': results });
  const before = await project.reprise('fetch', origin, '--requests');
  expect(before.stdout).toMatch(/POST +200 +fetch.*\/search\n.*cannot skip this page.*readOnlyPosts/s);
  const after = await project.reprise('fetch', origin, '--requests', '-s', 'readOnlyPosts=**/search');
  expect(after.stdout).toContain('can skip this page, after checking 2 requests');
});

test('fetch --requests judges by fetching again, and shows no token', async ({ site, project }) => {
  const tokens: string[] = [];
  const withToken = (text: () => string) => (response) => {
    tokens.push(randomUUID());
    response.writeHead(200, { 'content-type': 'text/html' }).end(`<p>${text()}</p><script>'${tokens.at(-1)}'</script>`);
  };
  const { origin } = await site({ '/': withToken(() => 'Kettle'), '/busy': withToken(() => `Visit ${tokens.length}`) });
  const noisy = await project.reprise('fetch', origin, '--requests');
  expect(noisy.stdout).toMatch(/can skip this page.*only in noise/s);
  const busy = await project.reprise('fetch', `${origin}/busy`, '--requests');
  expect(busy.stdout).toMatch(/cannot skip this page.*its document changed at body p: Visit \d+/s);
  for (const token of tokens) expect(noisy.stdout + busy.stdout).not.toContain(token);
});

test("a page's Markdown leaves out frames that are hidden, float above it or are another site's", async ({
  site,
  project,
}) => {
  const other = await site({ '/': '<p>We value your privacy</p>' });
  const { origin } = await site({
    '/': `<h1>Kettle</h1><iframe src="/shown"></iframe><iframe src="${other.origin}"></iframe>
      <iframe hidden src="/aside"></iframe><iframe width=1 height=1 src="/aside"></iframe>
      <iframe style="visibility: hidden" src="/aside"></iframe><iframe style="position: absolute; left: -999px" src="/aside"></iframe>
      <div style="position: fixed; inset: 0"><iframe src="/aside"></iframe></div>`,
    '/shown': '<p>Boils fast</p>',
    '/aside': '<p>Accept all</p><iframe srcdoc="<p>Partners</p>"></iframe>',
  });
  const { stdout } = await project.reprise('crawl', origin);
  expect(JSON.parse(stdout).markdown).toBe('# Kettle\n\nBoils fast');
});

test("a page's Markdown and links include those of its frames", async ({ site, project }) => {
  const { origin } = await site({
    '/': '<frameset cols="20%,*"><frame src="/parts/menu"><frame src="/parts/main"></frameset>',
    '/parts/menu': '<a href="guide">Guide</a>',
    '/parts/main': '<h1>Welcome</h1><iframe src="/missing"></iframe>',
    '/parts/guide': '<h1>Guide</h1><iframe srcdoc="<p>Boil</p>"></iframe>',
  });
  const { stdout } = await project.reprise('crawl', origin);
  expect(jsonLines(stdout).map(({ markdown }) => markdown)).toEqual([
    `[Guide](${origin}/parts/guide)\n\n# Welcome`,
    '# Guide\n\nBoil',
  ]);
});
