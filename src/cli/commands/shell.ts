import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { start } from 'node:repl';
import { PassThrough } from 'node:stream';
import { inspect } from 'node:util';
import { BrowserClient } from '../../browser/browser-client.js';
import type { FetchOptions, OpenPage } from '../../core/contracts/client.js';
import { usageError } from '../../core/errors.js';
import { Request } from '../../core/request.js';
import { failureOf, HttpResponse } from '../../core/response.js';
import { troublesOf } from '../../core/response-status.js';
import { SpiderResponse } from '../../core/spider-response.js';
import { printable } from '../../core/wording.js';
import { Selection } from '../../extract/index.js';
import { createLogger } from '../../spider/runtime/logging.js';
import { INTERRUPTED_STATUS } from '../../terminal/stop-signals.js';
import { browserOptionsOf, clientOptionsOf, type PageFlags } from '../flags/page-flags.js';
import { typedUrl } from '../flags/values.js';
import { DONE, FAILED } from '../output/exit-status.js';
import { textLines } from '../output/standard-output.js';
import { waitActions } from '../query/queries.js';

const HELP = [
  "  response      the page as a callback gets it: response.css('h1::text').get()",
  "  page          Playwright's page, still open: await page.click('button')",
  '  refresh()     read the open page into response again',
  '  fetch(url)    load another page',
  "The package's exports are here too. Leave with .exit or Ctrl-D.",
];

export async function shell(href: string, flags: PageFlags & { wait?: string }): Promise<number> {
  const url = typedUrl(href);
  const actions = waitActions(flags.wait);
  const client = new BrowserClient({ ...clientOptionsOf(flags), ...browserOptionsOf(flags) });
  process.on('SIGTERM', () => process.exit(INTERRUPTED_STATUS));
  try {
    const session = new ShellSession(client, url);
    await session.fetch(url, { actions });
    if (session.response?.status === 0) return FAILED;
    if (process.stdin.isTTY) say(HELP);
    const { fetch, refresh } = session;
    Object.assign(globalThis, await import('../../index.js'), { fetch, refresh });
    await runRepl(() => session.idle);
    return DONE;
  } finally {
    await client.close();
  }
}

/** Keeps the globals `response` and `page` at the latest page. */
class ShellSession {
  response: SpiderResponse | undefined;
  /** Resolves when the work asked for so far has ended, well or not. */
  idle: Promise<unknown> = Promise.resolve();
  readonly #client: BrowserClient;
  readonly #logger = createLogger('shell', 'info');
  #open: OpenPage | undefined;
  #base: string;

  constructor(client: BrowserClient, url: string) {
    this.#client = client;
    this.#base = url;
  }

  readonly fetch = (link: string | URL, options: FetchOptions = {}): Promise<SpiderResponse> =>
    this.#inTurn(async () => {
      const request = new Request(URL.parse(link, this.#base) ?? link);
      this.#open = undefined;
      const keepPage = (open: OpenPage): void => {
        this.#open = open;
      };
      const response = await this.#client.fetch(request.url, {
        ...options,
        context: { logger: this.#logger, keepPage },
      });
      const state = response.isSuccess ? String(response.status) : failureOf(response);
      say([`${response.url}: ${state}`, ...troublesOf(response).map((trouble) => `  ${trouble}`)]);
      return this.#show(response, request);
    });

  readonly refresh = (): Promise<SpiderResponse> =>
    this.#inTurn(async () => {
      if (!this.#open || !this.response) throw usageError('No page is open. Load one with fetch(url).');
      return this.#show(await this.#open.read(), this.response.request);
    });

  #show(response: HttpResponse, request: Request): SpiderResponse {
    this.response = new SpiderResponse(response, request);
    this.#base = response.url;
    Object.assign(globalThis, { response: this.response, page: this.#open?.page });
    return this.response;
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.idle.then(work);
    this.idle = Promise.allSettled([result]);
    return result;
  }
}

function say(lines: readonly string[]): void {
  process.stderr.write(textLines(lines));
}

/** Runs Node's REPL on the global scope until it is left. `idle` gives what a piped line must wait for. */
async function runRepl(idle: () => Promise<unknown>): Promise<void> {
  const options = { useGlobal: true, ignoreUndefined: true, writer: show };
  if (process.stdin.isTTY) {
    await once(start({ ...options, prompt: 'reprise> ' }), 'exit');
    return;
  }
  // Off a terminal, the REPL would start each line while the last still awaits. It asks for a prompt when one is done.
  const input = new PassThrough();
  const repl = start({ ...options, input, output: process.stdout, prompt: '', terminal: false });
  const left = once(repl, 'exit').then(() => 'left');
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY })) {
    const done = new Promise<void>((resolve) => {
      repl.displayPrompt = () => resolve();
    });
    input.write(`${line}\n`);
    if ((await Promise.race([done, left])) === 'left') break;
    await idle();
  }
  input.end();
  process.stdin.destroy();
}

/** Both classes keep what is worth seeing in private members. */
function show(value: unknown): string {
  const colors = process.stdout.isTTY && process.stdout.hasColors();
  if (value instanceof HttpResponse) return printable(`<response ${value.status} ${value.url}>`);
  if (value instanceof Selection) return `Selection ${inspect(value.getAll(), { colors, maxStringLength: 200 })}`;
  return inspect(value, { colors });
}
