import type { Download, EndHook, Visit } from '../../core/contracts/download.js';
import type { StateChange, Store } from '../../core/contracts/store.js';
import { type RequestData, requestFromData } from '../../core/portable.js';
import type { AliasMemory, Landing } from '../../download/alias-step.js';
import type { PageNames } from '../../frontier/page-names.js';
import type { PageMemories } from './page-memory.js';
import { PAGES, type PageRecord, VISITS, type VisitNote } from './records.js';

/** For each page that was read through a redirect, the record that holds it. */
const LANDINGS = 'landings';
/** The requests that have lost their records to a redirect, until the exports have been told. */
const VACATED = 'vacated';

interface Holder {
  key: string;
  /** The crawl that stored the record. One that was stored again since is of whatever its URL led to then. */
  crawl: string;
}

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
    return (await this.#options.store.get<Holder>(LANDINGS, page))?.key === visit.key;
  }

  async takeOver(visit: Visit, landing: Landing, download: Download): Promise<void> {
    const { memories, crawl } = this.#options;
    const { key } = visit;
    const hasMoved = landing.key !== visit.lease.key;
    const memory = memories.get(visit);
    if (!memory || (memory.record && !hasMoved)) return;
    const others = await this.#recordsOf(landing, key);
    memory.record ??= others[0]?.[1];
    const holder: Holder = { key, crawl: (download.kind === 'unchanged' && memory.record?.crawl) || crawl };
    visit.hooks.push({
      async finishing(outcome, work): Promise<void> {
        const { changes } = work;
        const hasItsItems = (outcome === 'parsed' || outcome === 'unchanged') && (await work.flush());
        for (const [other, { request }] of others) changes.push(...vacate(other, hasItsItems ? request : undefined));
        if (hasMoved) changes.push({ space: LANDINGS, key: landing.page, value: holder });
        else if (others.length > 0) changes.push({ space: LANDINGS, key: landing.page, value: undefined });
      },
    });
  }

  /** A record of the page itself is left for the other request to take over. Any other is of a page that is no more. */
  async giveUp(visit: Visit, page: string): Promise<void> {
    if (await this.holds(visit, page)) return;
    // Read anew, since the other request may have taken it over by now.
    const record = await this.#options.store.get<PageRecord>(PAGES, visit.key);
    if (!record) return;
    visit.hooks.push({ finishing: (_outcome, { changes }) => void changes.push(...vacate(visit.key, record.request)) });
  }

  /** For accepted runs. Exports know rows and files by their pages, and drop those that no other page has given. */
  readonly release: EndHook = async (commit) => {
    const { store } = this.#options;
    for await (const [key, data] of store.entries<RequestData>(VACATED)) {
      const [record, note] = await Promise.all([store.get(PAGES, key), store.get<VisitNote>(VISITS, key)]);
      // It could not be read, so it may be a page again.
      if (!record && note?.sparesLinks) continue;
      await commit({ key, request: requestFromData(data) }, async (work) => {
        if (!record) work.markGone();
        work.changes.push({ space: VACATED, key, value: undefined });
      });
    }
  };

  /** The page's records under other keys: that of the redirect which last read it, and that of its own URL. */
  async #recordsOf({ page, key }: Landing, ownKey: string): Promise<[key: string, record: PageRecord][]> {
    const { store, names } = this.#options;
    const recordAt = async (at = ownKey): Promise<PageRecord | undefined> =>
      at === ownKey ? undefined : store.get<PageRecord>(PAGES, at);
    const holder = await store.get<Holder>(LANDINGS, page);
    const [held, direct] = [await recordAt(holder?.key), await recordAt(key)];
    const records: [string, PageRecord][] = [];
    if (held && held.crawl === holder?.crawl) records.push([holder.key, held]);
    // A start page is read whatever links lead to it, and keeps its record.
    if (direct?.request.lineage?.depth && names.of(requestFromData(direct.request), key) === page)
      records.push([key, direct]);
    return records;
  }
}

/** Without `request`, the exports keep the page's rows. */
function vacate(key: string, request: RequestData | undefined): StateChange[] {
  return [
    { space: PAGES, key, value: undefined },
    { space: VACATED, key, value: request },
  ];
}
