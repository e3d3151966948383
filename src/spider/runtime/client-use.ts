import type { Client } from '../../core/contracts/client.js';

const crawlsUsing = new WeakMap<Client, number>();

/** Gives the call that ends this use. The last crawl to leave a client closes it. */
export function beginUsing(client: Client): () => Promise<void> {
  if (client.crawlCapabilities) return client.crawlCapabilities.holdOpen(client);
  crawlsUsing.set(client, (crawlsUsing.get(client) ?? 0) + 1);
  return async () => {
    const others = (crawlsUsing.get(client) ?? 1) - 1;
    crawlsUsing.set(client, others);
    if (others === 0) await client.close?.();
  };
}
