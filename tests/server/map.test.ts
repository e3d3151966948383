import { expect, linksTo, pathsOf, rendered, rendersOf, sitemapOf, test } from './support.js';

async function docsSite(serveSite) {
  const site = await serveSite({
    '/': `${rendered('Home', linksTo('/guide#top', '/dead', '/old', 'http://127.0.0.1:1/'))}<a href="/plain">Plain</a>`,
    '/guide': rendered('Installing', linksTo('/deep', '/dead')),
    '/deep': rendered('Deep'),
    '/old': { status: 301, headers: { location: '/deep' } },
    '/orphan': rendered('Orphan'),
    '/plain': '<p>Plain</p>',
  });
  site.routes['/sitemap.xml'] = sitemapOf([`${site.url}/orphan`, `${site.url}/guide`]);
  return site;
}

test("maps a site from its sitemap and its pages' rendered links", async ({ server, serveSite }) => {
  const site = await docsSite(serveSite);
  const map = async (options = {}) => pathsOf((await server.sdk.map(site.url, options)).links);

  expect(await map({ sitemap: 'only' })).toEqual(['/guide', '/orphan']);
  expect(rendersOf(site)).toEqual([]);
  expect(await map()).toEqual(['/', '/deep', '/guide', '/orphan', '/plain']);
  expect(await map({ sitemap: 'skip', search: 'INSTALL' })).toEqual(['/guide']);
  expect(await map({ limit: 2 })).toEqual(['/', '/orphan']);
});

test('reprise map prints a URL a line, and with --no-browser renders nothing', async ({ project, serveSite }) => {
  const site = await docsSite(serveSite);
  const map = async (...flags) => {
    const { status, stdout, stderr } = await project.reprise('map', site.url, ...flags);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return stdout.replaceAll(site.url, '');
  };

  expect(await map('--no-browser')).toBe('/\n/orphan\n/guide\n/plain\n');
  expect(await map('--no-browser', '--max-pages', '2')).toBe('/\n/orphan\n');
  expect(rendersOf(site)).toEqual([]);
  expect(await map('--search', 'deep')).toBe('/deep\n');

  site.routes = {};
  expect(await project.reprise('map', site.url, '--no-browser')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('404'),
  });
});
