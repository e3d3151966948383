import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import type { Browser } from 'playwright';
import { messageOf, SetupError } from '../../core/errors.js';
import { closedClient } from '../job.js';
import type { ConnectOptions } from '../options.js';
import { playwright } from './executable.js';
import type { OpenBrowser } from './launch.js';
import { ignoreFailure, within } from './timeout.js';

const RETRY_DELAY_MS = 250;
/** So that the last try can fail for its real cause, not for want of time. */
const SHORTEST_TRY_MS = 1000;
/** Bad credentials, or a Playwright server of another version: waiting would not help. */
const REFUSAL = /(?:response>.*|status) (401|403|428)\b/;

/** Tries until `timeout`, as the browser may be starting or restarting. Closing the result only disconnects. */
export async function connectBrowser(
  options: ConnectOptions,
  timeout: number,
  signal: AbortSignal,
): Promise<OpenBrowser> {
  const endsAt = performance.now() + timeout;
  while (!signal.aborted) {
    try {
      const browser = await connectOnce(options, Math.max(endsAt - performance.now(), SHORTEST_TRY_MS));
      return { browser, close: () => within(browser.close()) };
    } catch (error) {
      // The rest of the URL, and so Playwright's error, may hold a token.
      const { host } = new URL(options.ws ?? options.cdp);
      const message = stripVTControlCharacters(messageOf(error));
      const status = REFUSAL.exec(message)?.[1];
      if (status) {
        const advice = status === '428' ? 'Run the same version of Playwright at both ends.' : 'Check "connect".';
        throw new SetupError(`The browser at ${host} refused the connection with status ${status}. ${advice}`);
      }
      if (performance.now() >= endsAt) {
        const cause = message.split('\n', 1)[0]?.replace(/\b(ws|http)s?:\/\/\S+/g, host);
        throw new SetupError(`The browser at ${host} could not be reached within ${timeout / 1000} s (${cause}).`);
      }
    }
    await sleep(RETRY_DELAY_MS);
  }
  throw closedClient();
}

async function connectOnce({ ws, cdp, headers }: ConnectOptions, timeout: number): Promise<Browser> {
  const { chromium } = playwright();
  const options = { headers, timeout };
  const browser = await (ws === undefined
    ? chromium.connectOverCDP(String(cdp), options)
    : chromium.connect(String(ws), options));
  try {
    // A browser that is shutting down still accepts connections.
    await within(browser.newContext().then((context) => context.close()));
    return browser;
  } catch (error) {
    await within(browser.close()).catch(ignoreFailure);
    throw error;
  }
}
