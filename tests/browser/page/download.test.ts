import { download } from '../../../src/index.js';
import { answer, app, expect, heading, test } from '../support.js';

const ATTACHED = { 'content-type': 'text/csv', 'content-disposition': 'attachment; filename="rows.csv"' };
const chunked = (response) => response.writeHead(200, ATTACHED).write('a,', () => response.end('b'));
const FROM_BLOB = `Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['a,b'])), download: 'rows.csv' }).click()`;

const WAYS = {
  'a link': '<a id="get" href="/streamed">Get</a>',
  'a link that is marked as a download': '<a id="get" href="/rows.csv" download>Get</a>',
  'a link to a file that the browser would show': '<a id="get" href="/rows.csv">Get</a>',
  'a new tab': '<a id="get" href="/streamed" target="_blank">Get</a>',
  'a form': '<form method="post" action="/streamed"><button id="get">Get</button></form>',
  'a script, a while later': `<button id="get" onclick="setTimeout(() => ${FROM_BLOB}, 50)">Get</button>`,
};

for (const [way, markup] of Object.entries(WAYS)) {
  test(`takes the file of ${way}, and still reads the page`, async ({ site, client }) => {
    const { origin } = await site({
      '/': app('done()', markup),
      '/streamed': chunked,
      '/rows.csv': answer(200, { 'content-type': 'text/plain', 'content-length': '3' }, 'a,b'),
    });
    const response = await client.fetch(origin, { actions: [download('#get')] });
    expect(response.error).toBeUndefined();
    expect(response.downloads).toEqual([{ name: 'rows.csv', body: Buffer.from('a,b') }]);
    expect([response.status, heading(response)]).toEqual([200, 'done']);
  });
}

test('a file that is too large, cut short or not given fails the page', async ({ site, open }) => {
  const { origin } = await site({
    '/': '<a href="/endless">1</a><a href="/cut">2</a><button>3</button>',
    '/endless': (response) => response.writeHead(200, ATTACHED).write('x'.repeat(100_000)),
    '/cut': (response) => response.writeHead(200, ATTACHED).write('x'.repeat(2000), () => response.destroy()),
  });
  const client = open({ maxBodySize: 5000, maxRetries: 0 });
  const errorOf = async (selector, timeout?) =>
    (await client.fetch(origin, { actions: [download(selector)], timeout })).error;
  expect((await errorOf('[href="/endless"]'))?.kind).toBe('too-large');
  expect((await errorOf('[href="/cut"]'))?.message).toContain('broke off');
  expect((await errorOf('button', 2000))?.kind).toBe('timeout');
});

test('a re-crawl may not skip a page whose file it cannot check', async ({ site, client }) => {
  const { origin } = await site({ '/': WAYS['a script, a while later'] });
  const { renderReport } = await client.fetch(origin, { actions: [download('#get')], context: { record: true } });
  expect(renderReport.evidence?.doubts).toMatchObject([{ problem: expect.stringContaining('hands over') }]);
});
