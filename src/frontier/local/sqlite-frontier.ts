import type { FrontierOptions, RequestCodec } from '../../core/contracts/frontier.js';
import type { StateFile } from '../../storage/sqlite/state-file.js';
import type { Ticket } from './host-queues.js';
import { LocalFrontier } from './local-frontier.js';
import { SqliteQueue } from './sqlite-queue.js';

export { discardUnfinishedCrawl } from './sqlite-queue.js';

export class SqliteFrontier extends LocalFrontier<Ticket> {
  constructor(options: FrontierOptions, state: StateFile, codec: RequestCodec) {
    super(options, new SqliteQueue(state, codec));
  }
}
