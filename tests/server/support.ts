import { request as httpRequest } from 'node:http';
import { text } from 'node:stream/consumers';
import { Firecrawl } from '@mendable/firecrawl-js';
import { expect } from '@playwright/test';
import { type Site, type SiteRoute, serveSite } from '../../src/testing/site.js';
import { test as base, Project } from '../cli/project.js';

export { expect };

export type Server = Awaited<ReturnType<typeof serve>>;

/** Starts `reprise serve` on a free port, and points the real SDK at it. */
export async function serve(project: Project, ...flags: string[]) {
  const process = project.start('serve', '--port', '0', ...flags);
  const said = () => process.output.stdout + process.output.stderr;
  await expect.poll(said, { timeout: 60_000 }).toMatch(/Listening on \S+\n/);
  const url = /Listening on (\S+)/.exec(said())[1];
  return {
    ...process,
    url,
    sdk: new Firecrawl({ apiUrl: url, apiKey: 'secret' }),
    /** By node:http, since fetch() would not send a Host of ours. */
    call: (method: string, path: string, body?: unknown, { headers = {}, signal = undefined } = {}) =>
      new Promise<{ status: number; headers: object; bytes: number; body }>((resolve, reject) => {
        const request = httpRequest(new URL(path, url), { method, headers, signal }, async (response) => {
          const json = await text(response);
          resolve({
            status: response.statusCode,
            headers: response.headers,
            bytes: Buffer.byteLength(json),
            body: JSON.parse(json),
          });
        });
        request.on('error', reject).end(typeof body === 'string' ? body : JSON.stringify(body));
      }),
  };
}

/** A page that has nothing until its script has run, and that tells `/rendered` when it has. */
export const rendered = (title: string, html = `<p>The text of ${title}.</p>`) =>
  `<!doctype html><html lang="en"><title>${title}</title><body><script>
    document.body.innerHTML = ${JSON.stringify(`<main><h1>${title}</h1>${html}</main>`).replaceAll('</', '<\\/')};
    navigator.sendBeacon('/rendered?' + location.pathname);
  </script>`;

export const linksTo = (...hrefs: string[]) => hrefs.map((href) => `<p><a href="${href}">Link</a></p>`).join('');

export const sitemapOf = (urls: string[]) =>
  `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`;

export const rendersOf = (site: Site) =>
  site.requests
    .filter(({ path }) => path === '/rendered')
    .map(({ url }) => url.slice('/rendered?'.length))
    .sort();

export const pathsOf = (pages) =>
  pages.map((page) => (page.metadata?.sourceURL ?? page.url).replace(/^http:\/\/[^/]+/, '')).sort();

/** A route that answers only once it is let go. */
export function held(html = rendered('Held')) {
  const waiting = new Set<() => void>();
  let isOpen = false;
  const route: SiteRoute = (_request, response) => {
    const answer = () => void response.writeHead(200, { 'content-type': 'text/html' }).end(html);
    if (isOpen) return answer();
    waiting.add(answer);
    response.on('close', () => waiting.delete(answer));
  };
  return {
    route,
    untilWaiting: (count: number) => expect.poll(() => waiting.size, { timeout: 60_000 }).toBe(count),
    letGo() {
      isOpen = true;
      for (const answer of waiting) answer();
    },
  };
}

export const test = base.extend<
  { serveSite: (routes: Record<string, SiteRoute>) => Promise<Site> },
  { server: Server }
>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  serveSite: async ({}, use) => {
    const closers: (() => Promise<void>)[] = [];
    await use(async (routes) => {
      const { site, close } = await serveSite({ '/rendered': { status: 204 }, ...routes }, console.error);
      closers.push(close);
      return site;
    });
    await Promise.all(closers.map((close) => close()));
  },
  /** One server, and so one browser, for the tests that need no flags of their own. */
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const project = new Project();
      const server = await serve(project, '--allow-private');
      await use(server);
      server.child.kill('SIGTERM');
      await server.ended;
      project.remove();
    },
    { scope: 'worker' },
  ],
});
