import type { Download, Visit } from '../../core/contracts/download.js';
import type { Store } from '../../core/contracts/store.js';
import { requestFromData } from '../../core/portable.js';
import type { AliasMemory, Landing } from '../../download/alias-step.js';
import type { PageNames } from '../../frontier/page-names.js';
import { LANDINGS, PAGES, VISITS } from '../../storage/spaces.js';
import type { PageMemories } from './page-memory.js';
import type { PageRecord, VisitNote } from './records.js';

export interface AliasRecordsOptions {
  store: Store;
  crawl: string;
  memories: PageMemories;
  names: PageNames;
}

/** Moves a page's record to the link that reaches it first in this run, so that the page is neither new nor gone. */
export class AliasRecords implements AliasMemory {
  readonly #options: AliasRecordsOptions;

  constructor(options: AliasRecordsOptions) {
    this.#options = options;
  }

  async wasDuplicate(visit: Visit): Promise<boolean> {
    const { store, memories } = this.#options;
    if (memories.get(visit)?.record) return false;
    return (await store.get<VisitNote>(VISITS, visit.key))?.finding === 'seen before';
  }

  async holds(visit: Visit, page: string): Promise<boolean> {
    return (await this.#options.store.get(LANDINGS, page))?.key === visit.key;
  }

  async takeOver(visit: Visit, landing: Landing, download: Download): Promise<void> {
    const { memories, crawl } = this.#options;
    const { key } = visit;
    const hasMoved = landing.key !== visit.lease.key;
    const memory = memories.get(visit);
    if (!memory || (memory.record && !hasMoved)) return;
    const others = await this.#recordsOf(landing, key);
    memory.record ??= others[0]?.[1];
    // A record that is stored again since is of whatever its URL led to then, so the holder names the crawl too.
    const holder = { key, crawl: (download.kind === 'unchanged' && memory.record?.crawl) || crawl };
    memory.aliasChanges = others.map(([other]) => ({ space: PAGES, key: other, value: undefined }));
    if (hasMoved || others.length > 0) {
      memory.aliasChanges.push({ space: LANDINGS, key: landing.page, value: hasMoved ? holder : undefined });
    }
  }

  /** A record of the page itself is left for the other request to take over. Any other is of a page that is no more. */
  async giveUp(visit: Visit, page: string): Promise<void> {
    const memory = this.#options.memories.get(visit);
    if (!memory?.record || (await this.holds(visit, page))) return;
    memory.aliasChanges = [{ space: PAGES, key: visit.key, value: undefined }];
  }

  /** The page's records under other keys: that of the redirect which last read it, and that of its own URL. */
  async #recordsOf({ page, key }: Landing, ownKey: string): Promise<[key: string, record: PageRecord][]> {
    const { store, names } = this.#options;
    const recordAt = async (at = ownKey): Promise<PageRecord | undefined> =>
      at === ownKey ? undefined : store.get<PageRecord>(PAGES, at);
    const holder = await store.get(LANDINGS, page);
    const [held, direct] = [await recordAt(holder?.key), await recordAt(key)];
    const records: [string, PageRecord][] = [];
    if (held && held.crawl === holder?.crawl) records.push([holder.key, held]);
    // A start page is read whatever links lead to it, and keeps its record.
    if (direct?.request.lineage?.depth && names.of(requestFromData(direct.request), key) === page)
      records.push([key, direct]);
    return records;
  }
}
