import type { Browser } from 'playwright';
import type { BrowserClient } from '../browser/browser-client.js';
import { requestRules } from '../browser/network/rules.js';
import { BUILT_IN } from '../core/built-in.js';
import type { Client, FetchOptions } from '../core/contracts/client.js';
import { usageError } from '../core/errors.js';
import { noAnswer } from '../core/response.js';
import type { HttpClient } from '../http/http-client.js';
import type { Gate } from './gate.js';
import { GatedBrowser } from './gated-browser.js';

export interface GatedClient {
  client: Client;
  /** Leaves the spider's client as it was. */
  release(): Promise<void>;
}

export interface Surroundings {
  gate: Gate;
  openBrowser(): Promise<Browser>;
  /** Gives the folder for pictures of failed pages, given the client's own. */
  pictureFolder(own: string | undefined): string;
}

/** Crawls that run at once on one client share its browser and sockets, and so the first one's gate. */
const inUse = new WeakMap<Client, { gate: Gate; users: number; undo(): Promise<void> }>();

/** Puts the gate and the runner's browser under the spider's own client, whose options and overrides stand. */
export async function gateClient(client: Client, surroundings: Surroundings): Promise<GatedClient> {
  const { gate } = surroundings;
  if (!(BUILT_IN in (client.constructor ?? Object)))
    return { client: gateOwnClient(client, gate), release: async () => {} };
  const http = client.crawlCapabilities?.http as HttpClient;
  const use = inUse.get(client) ?? { gate, users: 0, undo: fit(client, http, surroundings) };
  inUse.set(client, use);
  // A browser that it had already started would be out of the gate's reach.
  if (use.users++ === 0) await client.close?.();
  const release = async (): Promise<void> => {
    if (--use.users === 0) {
      inUse.delete(client);
      await use.undo();
    }
    if (use.gate !== gate) use.gate.signal.throwIfAborted();
  };
  return { client, release };
}

function fit(
  client: Client,
  http: HttpClient,
  { gate, openBrowser, pictureFolder }: Surroundings,
): () => Promise<void> {
  let browser: GatedBrowser | undefined;
  http.hopHandler = gate.hopHandler;
  http.isOffline = !gate.isOpen;
  const restore = (client as Partial<BrowserClient>).overlayOptions?.((own) => {
    browser = new GatedBrowser(async () => own.browser ?? openBrowser(), gate, requestRules(own).ignores);
    return { browser: browser as unknown as Browser, screenshotOnFailure: pictureFolder(own.screenshotOnFailure) };
  });
  return async () => {
    http.hopHandler = undefined;
    http.isOffline = false;
    restore?.();
    await browser?.release();
  };
}

/** Of any other client, only the URLs that it is asked for can be seen, and the redirects that it asks about. */
function gateOwnClient(client: Client, gate: Gate): Client {
  if (gate.recorder || gate.player) {
    throw usageError('A recording needs a BrowserClient or an HttpClient, or a subclass of one, as the client.');
  }
  if (gate.isOpen) return client;
  const passes = (url: string, method = 'GET'): boolean => !gate.answer({ method, url, headers: {}, body: '' });
  const fetch: Client['fetch'] = async (url, options: FetchOptions = {}) => {
    if (!passes(url, options.method)) return noAnswer(url, 'network', 'The test gave it no answer.');
    const allowsHop = async (hop: string, status?: number): Promise<boolean> =>
      (await options.context?.allowsHop?.(hop, status)) !== false && passes(hop);
    return client.fetch(url, { ...options, context: { ...options.context, allowsHop } });
  };
  return { fetch, close: async () => client.close?.() };
}
