import type { Frontier, FrontierOptions } from '../../core/contracts/frontier.js';
import type { Logger } from '../../core/contracts/logger.js';
import type { OpenStore } from '../../core/contracts/store.js';
import { type NameOfCallback, requestCodec } from '../../core/portable.js';
import { LocalFrontier } from '../../frontier/local/local-frontier.js';
import { MemoryQueue } from '../../frontier/local/memory-queue.js';
import type { WorkerChannel } from '../../recrawl/stored-cookies.js';
import type { StateFile } from '../../storage/sqlite/state-file.js';
import type { SpiderSettings } from '../settings.js';

/** Where a crawl keeps its queue and what outlives it. */
export interface CrawlStorage {
  frontier: Frontier;
  openStore: OpenStore;
  /** The same store, for notes that move no crawl on. It does not count as asking for it. */
  borrowStore: OpenStore;
  /** Whether some part has asked for the store. A baseline alone is no reason to create a state folder. */
  keepsState(): boolean;
  /** Another process may take the crawl up, so nothing may wait in memory. */
  isHandedOver: boolean;
  /** Only in a shared crawl. */
  workerChannel?: WorkerChannel;
  close(): Promise<void> | void;
}

export interface CrawlStorageNeeds {
  settings: SpiderSettings;
  /** The spider's name, or failing that its class's. */
  name: string;
  stateDir: string;
  spiderVersion(): string;
  frontierOptions: FrontierOptions;
  nameOf: NameOfCallback;
  logger: Logger;
  /** Fires when the crawl is told to stop. */
  stop: AbortSignal;
}

/** Redis for a shared crawl, the state file for one that can resume, and otherwise memory. */
export async function openCrawlStorage(needs: CrawlStorageNeeds): Promise<CrawlStorage> {
  const { settings, name, frontierOptions: options, nameOf, logger, stop } = needs;
  const { redisUrl, resume } = settings;
  if (redisUrl) {
    const { connectSharedCrawl } = await import('../../frontier/redis/index.js');
    const codec = requestCodec(nameOf, 'redisUrl');
    const spiderVersion = needs.spiderVersion();
    const shared = await connectSharedCrawl({ redisUrl, name, spiderVersion, options, codec, logger, stop });
    const { frontier, store, workerChannel } = shared;
    return {
      frontier,
      workerChannel,
      openStore: async () => store,
      borrowStore: async () => store,
      keepsState: () => true,
      isHandedOver: true,
      close: () => shared.close(),
    };
  }

  let opening: Promise<StateFile> | undefined;
  let taking: Promise<StateFile> | undefined;
  const borrowStore = (): Promise<StateFile> => {
    opening ??= import('../../storage/sqlite/state-file.js').then(({ StateFile }) => StateFile.open(needs.stateDir));
    return opening;
  };
  const openStore = (): Promise<StateFile> => {
    taking ??= resume ? borrowStore() : borrowStore().then(withoutUnfinishedCrawl);
    return taking;
  };
  const close = async (): Promise<void> => (await opening?.catch(() => undefined))?.close();
  const state = { openStore, borrowStore, keepsState: () => taking !== undefined, isHandedOver: resume, close };
  if (!resume) return { frontier: new LocalFrontier(options, new MemoryQueue(openStore)), ...state };
  const { SqliteQueue } = await import('../../frontier/local/sqlite-queue.js');
  const queue = new SqliteQueue(await openStore(), requestCodec(nameOf, 'resume'));
  return { frontier: new LocalFrontier(options, queue), ...state };
}

/** Once another crawl has moved the records and exports on, the old queue no longer fits them. */
async function withoutUnfinishedCrawl(state: StateFile): Promise<StateFile> {
  const { discardUnfinishedCrawl } = await import('../../frontier/local/sqlite-queue.js');
  await discardUnfinishedCrawl(state);
  return state;
}
