import type { Frontier, FrontierOptions, RequestCodec } from '../../core/contracts/frontier.js';
import type { Logger } from '../../core/contracts/logger.js';
import type { Store } from '../../core/contracts/store.js';
import { loadPeers } from '../../storage/redis/peers.js';
import { keyBaseOf, RedisStore } from '../../storage/redis/redis-store.js';
import { Server } from '../../storage/redis/server.js';
import { migrate } from './migration.js';
import { RedisFrontier } from './redis-frontier.js';

export interface SharedCrawlOptions {
  redisUrl: string;
  /** Processes that give the same name share a crawl and a store. */
  name: string;
  /** `frontier.open` refuses a worker whose version differs from that of the living ones. */
  spiderVersion: string;
  options: FrontierOptions;
  codec: RequestCodec;
  logger: Logger;
  /** Once it has fired, a Redis that does not answer is no longer waited for. */
  stop?: AbortSignal;
}

export interface SharedCrawl {
  frontier: Frontier;
  store: Store;
  workerChannel: RedisFrontier['workerChannel'];
  /** Ends the connections. A frontier that is still open is closed as unfinished. */
  close(): Promise<void>;
}

export async function connectSharedCrawl({ redisUrl, name, stop, ...parts }: SharedCrawlOptions): Promise<SharedCrawl> {
  const peers = await loadPeers();
  const server = new Server(peers, redisUrl);
  const base = keyBaseOf(name);
  const store = new RedisStore(server, base);
  try {
    await server.connect(parts.logger, stop);
    await store.checkFormat();
    await migrate(server, base);
  } catch (error) {
    server.close();
    throw error;
  }
  const frontier = new RedisFrontier({ ...parts, peers, server, store, base });
  return {
    frontier,
    store,
    workerChannel: frontier.workerChannel,
    async close(): Promise<void> {
      // Whoever closed the frontier first has been told of its failure.
      await frontier.close(false).catch(() => {});
      server.close();
    },
  };
}
