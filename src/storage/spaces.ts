// Every space of the store, with the type of its values. Each type is a stored format: a change to one that older
// values do not fit needs a migration, and a new number in sqlite/schema.ts and redis/redis-store.ts.

import type { Space } from '../core/contracts/store.js';
import type { ExportNote } from '../exports/dataset-export.js';
import type { PostponedPage } from '../frontier/postponed.js';
import type { DatasetHead, Reading } from '../items/dataset.js';
import type { Chunk, ItemRecord, RunRecord } from '../items/history/records.js';
import type { Findings, ItemSample } from '../items/item-sample.js';
import type { KindNote } from '../recrawl/audit/daily-audits.js';
import type { HeldPage } from '../recrawl/audit/held-pages.js';
import type { CachedPage } from '../recrawl/development.js';
import type { NotebookEntry } from '../recrawl/notebook.js';
import type { PageRecord, SkippedPages, VisitNote } from '../recrawl/records/records.js';
import type { StoredNoise } from '../recrawl/records/stored-form.js';
import type { SeenPage } from '../recrawl/skip-seen.js';
import type { Baseline } from '../run/judge.js';
import type { KnownPage, Sighting } from '../run/page-ledger.js';
import type { Post } from '../watch/webhook/posts.js';

/** By page key: what the last accepted run knew of the page. Kept in the state and beside each export. */
export const LEDGER: Space<KnownPage> = 'ledger';
/** By visit id: what a crawl has seen so far. */
export const SIGHTINGS: Space<Sighting> = 'ledger-sightings';
/** `accepted`: the last accepted run, and the counts that the next is compared with. */
export const LEDGER_HEAD: Space<{ id: string; at: number; baselines: Baseline[] }> = 'ledger-head';
export const LEDGER_JOURNAL = 'ledger-journal';
/** What the processes of one crawl tell each other: `begun`, `start requests`, `unseen` and `verdict`. */
export const OUTCOME = 'outcome';
/** `positions`: how far each export had come when a resumable crawl last stored a page. */
export const EXPORT_POSITIONS: Space<{ crawl: string; positions: Map<string, number> }> = 'export-checkpoints';
/** Only beside an export. `note`: what was last written to it. */
export const EXPORT_NOTE: Space<ExportNote> = 'export';
/** `accepted`, and `last` for the latest finished run: what `reprise mend` goes by. Kept where the ledger is. */
export const ITEM_SAMPLE: Space<ItemSample> = 'item-sample';
export const LAST_FINDINGS: Space<Findings> = 'last-findings';
export const POSTPONED: Space<PostponedPage> = 'postponed';

/** These five go by page key. */
export const PAGES: Space<PageRecord> = 'pages';
export const VISITS: Space<VisitNote> = 'visits';
export const NOISE: Space<StoredNoise> = 'noise';
export const SEEN: Space<SeenPage> = 'seen';
export const DEVELOPMENT: Space<CachedPage> = 'development';
/** The pages that the latest crawl skipped with nothing more to note, many to a value. They get no new `VisitNote`. */
export const SKIPPED: Space<SkippedPages> = 'skipped';
/** By page key: the SHA-256 of each file that the page named, by folder and URL. Empty for one that was left out. */
export const PAGE_FILES: Space<Record<string, string>> = 'page-files';
/** For each page that was read through a redirect, the record that holds it and the crawl that stored that. */
export const LANDINGS: Space<{ key: string; crawl: string }> = 'landings';
/** The names that were seen to be anchors within an app's route, not routes of their own. */
export const ANCHORS: Space<string> = 'anchors';
/** By lease key: the pages of the crawl under way whose skip an audit may yet take back. */
export const HELD: Space<HeldPage> = 'inferred';
/** By kind of URL and callback: when its pages were last audited. */
export const KINDS: Space<KindNote> = 'kinds';
/** What `render: 'auto'` has learnt of each kind of page. */
export const NOTEBOOK: Space<NotebookEntry> = 'notebook';
/** By host and callback: the places that vary without effect, and those that an audit has banned. */
export const NOISE_RULES = 'noise rules';
/** `last`, the latest re-crawl; the spider's `fields`; and the assumptions that audits have revoked. */
export const RUNS = 'runs';
/** In parts, so that a commit writes only the hosts whose cookies have changed. */
export const COOKIES = 'cookies';

/** `head`, and `owed`: the runs whose changes a receiver has not had. */
export const HISTORY = 'history';
export const HISTORY_RUNS: Space<RunRecord> = 'history-runs';
export const HISTORY_FAILED_RUNS: Space<RunRecord> = 'history-failed-runs';
export const HISTORY_ITEMS: Space<ItemRecord> = 'history-items';
export const HISTORY_CHANGES: Space<Chunk> = 'history-changes';
/** By item key, the spelling that the history stores and shows, where that is another: `["a",1]` for `["a","1"]`. */
export const HISTORY_WRITTEN_KEYS: Space<string> = 'history-written-keys';
/** By order of sending: what a webhook has yet to be told. */
export const POSTS: Space<Post> = 'webhook-posts';

/** What a `ChangedItemsPipeline` last passed on, by the digest of the item's key. */
export const changedItemsSpace = (options: string): Space<{ content: string }> => `changed-items-${options}`;

export interface DatasetSpaces {
  /** `head`. */
  head: Space<DatasetHead>;
  /** By page key: the readings that make up its accepted rows. */
  accepted: Space<Reading[]>;
  /** By visit id: readings that no run has accepted yet. */
  pending: Space<Reading>;
  /** By page key and digest: a reading's rows, serialised. */
  rows: Space<Uint8Array>;
  /** Behind a `ChangedItemsPipeline`, by its key: the row that the item last became. */
  sent: string;
  journal: string;
}

export function datasetSpaces(name: string): DatasetSpaces {
  const space = (part: keyof DatasetSpaces): string => `dataset ${name} ${part}`;
  return {
    head: space('head'),
    accepted: space('accepted'),
    pending: space('pending'),
    rows: space('rows'),
    sent: space('sent'),
    journal: space('journal'),
  };
}
