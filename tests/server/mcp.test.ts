import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { crawlReport } from '../../src/server/mcp/crawl-report.js';
import { Service } from '../../src/server/operations/service.js';
import { MAIN, type Project } from '../cli/project.js';
import { expect, held, linksTo, rendered, rendersOf, test } from './support.js';

async function connect(project: Project, ...flags: string[]) {
  const client = new Client({ name: 'test', version: '1' });
  const env = { ...process.env, ...project.env };
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [MAIN, 'mcp', ...flags],
      cwd: project.folder,
      stderr: 'ignore',
      env,
    }),
  );
  const call = async (name: string, given: Record<string, unknown>) => {
    const { content, isError = false } = await client.callTool({ name, arguments: given });
    return { ...content[0], isError };
  };
  return { client, call, [Symbol.asyncDispose]: () => client.close() };
}

test('an agent reads pages, maps a site and finds selectors', async ({ project, serveSite }) => {
  const paragraphs = Array.from(
    { length: 700 },
    (_, index) => `Paragraph ${index} of a long text, which goes on for some words more.`,
  );
  const cards = ['Kettle', 'Teapot', 'Mug'].map(
    (name, index) => `<li class="card"><h2>${name}</h2><b class="price">${index + 5}.00</b></li>`,
  );
  const site = await serveSite({
    '/': rendered(
      'Shop',
      `<ul>${cards.join('')}</ul>${linksTo('/long')}<button onclick="this.outerHTML = '<p id=more>More text</p>'">More</button>`,
    ),
    '/long': rendered('Long', paragraphs.map((text) => `<p>${text}</p>`).join('')),
  });
  const { url } = site;
  await using agent = await connect(project, '--allow-private');
  const scrape = (given) => agent.call('scrape', { url, ...given });

  expect((await agent.client.listTools()).tools.map(({ name }) => name)).toEqual([
    'scrape',
    'map',
    'crawl',
    'find_selectors',
  ]);
  expect((await scrape({})).text).toContain('## Teapot');
  expect((await scrape({ click: 'button', query: '#more' })).text).toBe('More text');
  expect((await scrape({ query: '//li[2]/h2', format: 'html' })).text).toBe('<h2>Teapot</h2>');
  expect((await scrape({ format: 'links' })).text).toBe(`${url}/long`);
  expect(await scrape({ format: 'screenshot' })).toMatchObject({
    type: 'image',
    data: expect.stringMatching(/^iVBOR/),
  });
  expect((await agent.call('map', { url, search: 'long' })).text).toBe(`${url}/long`);

  const learnt = JSON.parse(
    (await agent.call('find_selectors', { url, examples: { name: 'Kettle', price: '5.00' } })).text,
  );
  expect(learnt).toMatchObject({
    items: expect.any(String),
    fields: { name: expect.any(String), price: expect.any(String) },
  });

  const parts: string[] = [];
  for (let offset = 0; parts.length < 5 && !Number.isNaN(offset); ) {
    const [part, next] = (await scrape({ url: `${url}/long`, offset })).text.split('\n\noffset: ');
    parts.push(part);
    offset = Number(next);
    site.routes['/long'] = rendered('Edited between the parts');
  }
  expect(parts).toHaveLength(3);
  expect(parts.join('')).toBe(['# Long', ...paragraphs].join('\n\n'));

  expect(await scrape({ url: `${url}/missing` })).toMatchObject({
    isError: true,
    text: expect.stringContaining('404'),
  });
  expect(await scrape({ query: '.none' })).toMatchObject({ isError: true, text: expect.stringContaining('".none"') });
  expect(await scrape({ url: import.meta.url })).toMatchObject({
    isError: true,
    text: expect.stringContaining('http://'),
  });
});

test('crawl tells what is new, changed and gone, also after a restart', async ({ project, serveSite }) => {
  const lead = 'Words that stay the same. '.repeat(30);
  const site = await serveSite({
    '/': rendered('Home', linksTo('/a', '/b', '/c', '/skip/me')),
    '/a': rendered('A'),
    '/b': rendered('B', `<p>${lead}It costs 20.</p>`),
    '/c': rendered('C'),
  });
  async function crawl() {
    await using agent = await connect(project, '--allow-private', '--state', 'state');
    const { text } = await agent.call('crawl', { url: `${site.url}/`, exclude: ['/skip/*'] });
    return text.replaceAll(site.url, '').split('\n');
  }
  expect(await crawl()).toEqual(['Pages: 4 new.', 'new  /  Home', 'new  /a  A', 'new  /b  B', 'new  /c  C']);

  site.routes['/b'] = rendered('B', `<p>${lead}It costs 18.</p>`);
  delete site.routes['/c'];
  site.requests.length = 0;

  expect(await crawl()).toEqual([
    'Pages: 1 changed, 1 gone, 2 unchanged.',
    'changed  /b  B',
    expect.stringMatching(/^ {4}-….{60}20\.$/),
    expect.stringMatching(/^ {4}\+….{60}18\.$/),
    'gone  /c  C',
    'unchanged  /  Home',
    'unchanged  /a  A',
  ]);
  expect(rendersOf(site)).toEqual(['/b']);

  site.routes['/'] = rendered('Home', linksTo('/b'));
  expect((await crawl()).filter((line) => /^\w+ {2}/.test(line))).toEqual([
    'changed  /  Home',
    'gone  /a  A',
    'unchanged  /b  B',
  ]);
});

test('without --allow-private, no tool reaches a private address, and the server ends with its input', async ({
  project,
  serveSite,
}) => {
  const site = await serveSite({ '/': rendered('Internal') });
  await using agent = await connect(project);

  for (const [name, more] of Object.entries({
    scrape: {},
    map: {},
    crawl: {},
    find_selectors: { examples: { name: 'Internal' } },
  }))
    expect(await agent.call(name, { url: site.url, ...more }), name).toMatchObject({
      isError: true,
      text: expect.stringContaining('--allow-private'),
    });
  expect(site.requests).toEqual([]);

  const alone = project.start('mcp');
  alone.child.stdin.end();
  expect(await alone.ended).toEqual({ status: 0, stdout: '', stderr: '' });
});

test('a crawl that has read no page when its time is up is a failure', async ({ serveSite }) => {
  const slow = held();
  const site = await serveSite({ '/': slow.route });
  const service = new Service({ allowPrivate: true, concurrency: 1 });
  const deadline = new AbortController();
  const wish = { url: site.url, include: [], exclude: [], limit: 5 };
  const report = crawlReport(service, wish, deadline.signal, new AbortController().signal);
  await slow.untilWaiting(1);
  deadline.abort(new Error('No answer in time.'));

  await expect(report.finally(() => service.close())).rejects.toThrow('No answer in time.');
});
