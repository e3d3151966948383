import { hash } from 'node:crypto';
import { createServer } from 'node:http';
import { listen } from '../../fixtures/servers/loopback.js';

/** Serves a path only with the same signature in the query and in a header, once. A function gives a redirect's target. */
export async function guardedSite(pages: Record<string, string | ((search: string) => string)>) {
  const used = new Set<string>();
  const server = createServer(({ url = '', headers }, response) => {
    const { pathname, search, searchParams } = new URL(url, 'http://localhost');
    const page = pages[pathname];
    if (searchParams.getAll('signature').join() !== headers.authorization || used.has(url))
      return void response.writeHead(403).end();
    used.add(url);
    if (page === undefined) return void response.writeHead(404).end();
    if (typeof page === 'function') return void response.writeHead(302, { location: page(search) }).end();
    const etag = `"${hash('sha1', page)}"`;
    const type = pathname.endsWith('.xml') ? 'text/xml' : 'text/html';
    response.writeHead(headers['if-none-match'] === etag ? 304 : 200, { etag, 'content-type': type }).end(page);
  });
  const { url, close } = await listen(server);
  return { origin: url.slice(0, -1), pages, close };
}
