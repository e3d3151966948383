import type { FrontierOptions } from '../../core/contracts/frontier.js';
import type { OpenStore } from '../../core/contracts/store.js';
import type { Ticket } from './host-queues.js';
import { LocalFrontier } from './local-frontier.js';
import { MemoryQueue } from './memory-queue.js';

export class MemoryFrontier extends LocalFrontier<Ticket> {
  constructor(options: FrontierOptions, openStore: OpenStore) {
    super(options, new MemoryQueue(openStore) as never);
  }
}
