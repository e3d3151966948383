import { once } from 'node:events';
import { createServer } from 'node:http';

const shell = `<h1></h1><script>fetch('/api/kettle').then((answer) => answer.text())
  .then((text) => document.querySelector('h1').append(text))</script>`;

/** Serves the site that the sample was crawled from, at the same loopback URL. */
export async function serveSampleSite() {
  const pages = {
    '/': '<h1>Shop</h1><a href="/kettle">Kettle</a><a href="/about?utm_source=home">About</a><a href="/#top">Top</a>',
    '/kettle': shell,
    '/api/kettle': '20',
    '/about': '<h1>About</h1>',
  };
  const server = createServer((request, response) => {
    const body = pages[request.url.replace(/\?.*/, '')];
    response.writeHead(body ? 200 : 404, { 'content-type': 'text/html' }).end(body);
  });
  await once(server.listen(27011, '127.0.11.1'), 'listening');
  return { pages, close: () => server.close().closeAllConnections() };
}
