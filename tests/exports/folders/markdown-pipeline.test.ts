import { appendFileSync, existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { HttpClient, MarkdownPipeline, Spider } from '../../../src/index.js';
import { tagged } from '../../cli/project.js';
import { answer } from '../../http/site.js';
import { filesIn, test } from './support.js';

class Docs extends Spider {
  override *parse(response) {
    yield { url: response.url, title: 'T', markdown: response.css('p::text').get() };
    yield* response.followAll('a');
  }
}

const page = (text, ...links) => tagged(`<p>${text}</p>${links.map((href) => `<a href="${href}"></a>`).join('')}`);
const bodiesIn = (folder) =>
  Object.fromEntries(Object.entries(filesIn(folder)).map(([path, text]) => [path, text.split('\n').at(-2)]));

function crawl({ origin }, folder, options = {}) {
  const pipelines = [new MarkdownPipeline(folder)];
  const stateDir = join(folder, '../state');
  return new Docs({
    startUrls: [origin],
    client: new HttpClient(),
    logLevel: 'silent',
    stateDir,
    pipelines,
    ...options,
  }).crawl();
}

function writeByHand(folder, items) {
  const pipeline = new MarkdownPipeline(folder);
  for (const item of items) pipeline.processItem({ markdown: item.url, ...item });
  pipeline.closeSpider();
}

for (const options of [{}, { conditionalRequests: true }, { conditionalRequests: true, replayItems: true }]) {
  test(`touches only what changed, with ${JSON.stringify(options)}`, async ({ site, folder }) => {
    const docs = await site({
      '/': page('home', '/a.html', '/old/b', '/c'),
      '/a.html': page('a'),
      '/old/b': page('b'),
      '/c': page('c'),
    });
    await crawl(docs, folder, options);
    writeFileSync(join(folder, 'mine.md'), 'mine\n');
    const { ino, mtimeMs } = statSync(join(folder, 'index.md'));

    Object.assign(docs.routes, { '/': page('home', '/a.html', '/c'), '/a.html': page('edited'), '/c': answer(404) });
    await crawl(docs, folder, options);
    expect(bodiesIn(folder)).toEqual({ 'a.md': 'edited', 'index.md': 'home', 'mine.md': 'mine' });
    expect(statSync(join(folder, 'index.md'))).toMatchObject({ ino, mtimeMs });
    expect(existsSync(join(folder, 'old'))).toBe(false);
  });

  test(`a failed run's edits wait for an accepted one, with ${JSON.stringify(options)}`, async ({ site, folder }) => {
    const docs = await site({ '/': page('home', '/a', '/b'), '/a': page('a'), '/b': page('b') });
    await crawl(docs, folder, options);

    Object.assign(docs.routes, { '/a': page('edited'), '/b': answer(404) });
    expect((await crawl(docs, folder, { ...options, runChecks: { minItems: 9 } })).outcome).toBe('failed');
    expect(bodiesIn(folder)).toEqual({ 'a.md': 'a', 'b.md': 'b', 'index.md': 'home' });

    await crawl(docs, folder, options);
    expect(bodiesIn(folder)).toEqual({ 'a.md': 'edited', 'index.md': 'home' });
  });

  test(`keeps what a failure may hide, with ${JSON.stringify(options)}`, async ({ site, folder }) => {
    const docs = await site({ '/': page('home', '/a'), '/a': page('a', '/b'), '/b': page('b') });
    await crawl(docs, folder, options);
    docs.routes['/a'] = answer(500);
    expect((await crawl(docs, folder, options)).outcome).toBe('partial');
    expect(Object.keys(filesIn(folder))).toEqual(['a.md', 'b.md', 'index.md']);
  });
}

test('every URL gets a file of its own within the folder, whatever the disk', ({ folder }) => {
  const paths = [
    '/Guide',
    '/guide',
    '/guide.html',
    '/guide/',
    '/guide?page=2',
    '/guide.md/x',
    '/#/guide/y',
    '/con',
    '/%2e%2e%2f%2e%2e%2fx',
    '/.git/config',
    '/a%00%5Cb:',
    `/${'é'.repeat(300)}`,
    '/x'.repeat(900),
  ];
  const urls = paths.map((path) => new URL(path, 'https://docs.example').href);
  mkdirSync(folder);
  writeFileSync(join(folder, '_con.md'), 'mine\n');
  writeByHand(
    folder,
    urls.map((url) => ({ url })),
  );

  const bodies = bodiesIn(folder);
  expect(Object.values(bodies).sort()).toEqual([...urls, 'mine'].sort());
  expect(new Set(Object.keys(bodies).map((path) => path.toLowerCase())).size).toBe(urls.length + 1);
  expect(Object.keys(bodies)).toEqual(expect.arrayContaining(['Guide.md', 'guide/index.md', 'guide/y.md']));

  writeByHand(
    folder,
    urls.toReversed().map((url) => ({ url })),
  );
  expect(bodiesIn(folder)).toEqual(bodies);
});

test('a title stays text, and files are known again without the journal', ({ folder }) => {
  const item = { url: 'https://me:secret@docs.example/a#top', title: 'A: "b"\n---', markdown: '# A' };
  writeByHand(folder, [item]);
  rmSync(join(folder, '.reprise-markdown'), { recursive: true });
  writeByHand(folder, [item]);
  expect(filesIn(folder)).toEqual({
    'a.md': '---\nurl: "https://docs.example/a"\ntitle: "A: \\"b\\"\\n---"\n---\n\n# A\n',
  });
});

test('a journal that was cut short is read, and one that points outside the folder is refused', ({ folder }) => {
  const journal = join(folder, '.reprise-markdown/journal');
  writeByHand(folder, [{ url: 'https://docs.example/a' }]);
  appendFileSync(journal, '\n["https://docs.exa');
  writeByHand(folder, [{ url: 'https://docs.example/b' }]);
  expect(Object.keys(filesIn(folder))).toEqual(['a.md', 'b.md']);
  appendFileSync(journal, '\n["https://docs.example/c",{"path":"../c.md","pages":[]}]');
  expect(() => new MarkdownPipeline(folder).openSpider()).toThrow('is damaged');
});

test("a page whose folder is named like a user's file goes beside that file", ({ folder }) => {
  mkdirSync(folder);
  writeFileSync(join(folder, 'LICENSE'), 'mine\n');

  writeByHand(folder, [{ url: 'https://docs.example/LICENSE/a/terms' }]);

  expect(Object.keys(filesIn(folder))).toEqual(['LICENSE', expect.stringMatching(/^terms-\w+\.md$/)]);
});
