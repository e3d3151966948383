import { BrowserClient, type Client, HttpClient, Spider, type SpiderOptions } from '../../src/index.js';
import type { SiteRoute } from '../../src/testing/index.js';

/** Gives a page's heading as an item, and follows its links. */
export class Headings extends Spider {
  override conditionalRequests = true;

  override *parse(response) {
    yield { path: new URL(response.request.url).pathname, text: response.css('h1::text').get() };
    yield* response.followAll('a');
  }

  override onGone(request, { reason }) {
    return { gone: new URL(request.url).pathname, reason };
  }
}

export const page = (text: string, ...links: string[]) =>
  `<h1>${text}</h1>${links.map((link) => `<a href="${link}">link</a>`).join('')}`;

/** A shell whose heading is what the body of an async function returns. */
export const app = (script: string) =>
  `<h1></h1><script>const get = (...args) => fetch(...args).then((answer) => answer.text());
  (async () => { ${script} })().then((text) => { document.querySelector('h1').innerHTML = text; });</script>`;

export const redirect = (location: string): SiteRoute => ({ status: 302, headers: { location } });

export const withoutValidators =
  (body: string, headers = {}): SiteRoute =>
  (_request, response) =>
    response.writeHead(200, { 'content-type': 'text/html', ...headers }).end(body);

export const overHttp = (site: { url: string }, options: SpiderOptions = {}): SpiderOptions => ({
  startUrls: [site.url],
  client: new HttpClient(),
  ...options,
});

export const CLIENTS: Record<string, () => Client> = {
  BrowserClient: () => new BrowserClient(),
  HttpClient: () => new HttpClient(),
  'a plain object': () => {
    const inner = new HttpClient();
    return {
      fetch: (url, { method, headers } = {}) => inner.fetch(url, { method, headers }),
      close: () => inner.close(),
    };
  },
};

export function listeningLogger() {
  const calls: unknown[][] = [];
  const note = (...call: unknown[]) => void calls.push(call);
  const text = () => calls.map((call) => call.at(-1)).join('\n');
  return { logger: { debug: note, info: note, warn: note, error: note }, calls, text };
}

export const texts = (items) => items.flatMap((item) => item.text ?? []).sort();
export const gone = (items) => items.flatMap((item) => (item.gone ? [`${item.gone} ${item.reason}`] : [])).sort();
