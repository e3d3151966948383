import { BrowserClient, type BrowserClientOptions } from '../../src/index.js';
import { answer, test as base, type Route } from '../http/site.js';

export { expect } from '@playwright/test';
export { answer, inTurn, type Route, redirect } from '../http/site.js';

export const HTML = { 'content-type': 'text/html' };
export const SCRIPT = { 'content-type': 'text/javascript' };

/** A page with an empty heading, which `done()` fills. */
export const app = (script: string, markup = ''): string => `<!doctype html><h1></h1><p></p><script>
  const done = (text = 'done') => { document.querySelector('h1').textContent = text; };
  const show = (text) => { document.querySelector('p').textContent = text; };
  const sleep = (delay) => new Promise((resolve) => setTimeout(resolve, delay));
</script>${markup}<script>${script}</script>`;

export const late =
  (delay: number, body: string, headers: Record<string, string> = HTML): Route =>
  (response) =>
    setTimeout(() => response.writeHead(200, headers).end(body), delay);

export const hang: Route = () => {};
export const script = (source: string): Route => answer(200, SCRIPT, source);
export const heading = (response: { css(query: string): { get(): string | undefined } }) =>
  response.css('h1::text').get();

/** A crawl's side of a fetch, to hear its warnings. */
export function listener() {
  const warnings: string[] = [];
  const quiet = () => {};
  const warn = (_facts: unknown, message: string) => warnings.push(message);
  return { warnings, context: { logger: { debug: quiet, info: quiet, error: quiet, warn } as never } };
}

type Open = (options?: BrowserClientOptions) => BrowserClient;

export const test = base.extend<{ open: Open; launch: Open }, { client: BrowserClient }>({
  /** As users get it: the defaults, on a browser that it launched itself. */
  client: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const client = new BrowserClient();
      await use(client);
      await client.close();
    },
    { scope: 'worker' },
  ],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  launch: async ({}, use) => {
    const clients: BrowserClient[] = [];
    await use((options) => clients[clients.push(new BrowserClient(options)) - 1] as BrowserClient);
    await Promise.all(clients.map((client) => client.close()));
  },
  /** A client on the runner's browser. */
  open: ({ launch, browser }, use) => use((options) => launch({ browser, ...options })),
  launchOptions: [
    async ({ launchOptions }, use) => {
      const { findBrowser } = await import('../../src/browser/chromium/executable.js');
      await use({ ...launchOptions, executablePath: (await findBrowser()).path });
    },
    { scope: 'worker' },
  ],
});
