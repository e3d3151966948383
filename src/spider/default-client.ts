import { BrowserClient } from '../browser/browser-client.js';
import type { BrowserClientOptions } from '../browser/options.js';
import type { Client } from '../core/contracts/client.js';

const defaults = new WeakSet<Client>();

/** The client of a spider that names none. */
export function defaultClient(options?: BrowserClientOptions): Client {
  const client = new BrowserClient(options);
  defaults.add(client);
  return client;
}

export function isDefaultClient(client: Client): boolean {
  return defaults.has(client);
}
