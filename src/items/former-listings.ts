import type { StateChange, Store } from '../core/contracts/store.js';
import { Journal } from '../storage/journal.js';
import type { Dataset, DatasetRow } from './dataset.js';

/** Format 1 had only the keys. In format 2, `keys` is a JSON array. */
type Listing = string[] | { keys: string; url?: string };

/** A visit of a run that format 2 had not accepted. `contents` has the items that differed from the accepted ones. */
interface VisitRow {
  page: string;
  listing?: Listing;
  contents?: Map<string, unknown>;
}

/** Moves into a data set the lists of each page's item keys that state formats 1 and 2 kept under `name`. */
export async function adoptListings<Row>(
  store: Store,
  name: string,
  dataset: Dataset<Row>,
  rowOf: (key: string, page: string, content: unknown) => Promise<DatasetRow<Row> | undefined>,
): Promise<void> {
  if (dataset.head) return;
  await new Journal(store, `${name}-journal`).apply();
  const adopt = async ({ page, listing, contents }: VisitRow, isAccepted: boolean): Promise<void> => {
    if (!listing) return;
    const { keys, url = '' } = Array.isArray(listing) ? { keys: JSON.stringify(listing) } : listing;
    const rows = await Promise.all((JSON.parse(keys) as string[]).map((key) => rowOf(key, page, contents?.get(key))));
    await dataset.adopt(
      page,
      url,
      rows.filter((row) => row !== undefined),
      isAccepted,
    );
  };
  const done: StateChange[] = [];
  for await (const [page, listing] of store.entries<Listing>(`${name}-pages`)) {
    await adopt({ page, listing }, true);
    done.push({ space: `${name}-pages`, key: page, value: undefined });
  }
  for await (const [key, visit] of store.entries<VisitRow>(`${name}-visits`)) {
    await adopt(visit, false);
    done.push({ space: `${name}-visits`, key, value: undefined });
  }
  await store.write(done);
}
