import type { Lease } from '../../core/contracts/frontier.js';
import type { Store } from '../../core/contracts/store.js';
import type { IgnoredParams } from '../../core/ignored-params.js';
import { PAGES, SEEN } from '../../storage/spaces.js';

/** Gives the key of a lease's page from run to run. A page that was stored under its URL as written stays there. */
export function pageKeys(params: IgnoredParams, store?: Store): (lease: Lease) => string | Promise<string> {
  return (lease) => {
    const { request } = lease;
    if (params.plainUrl(request.url) === request.url) return lease.key;
    const [plain, written] = params.pageKeys(request) as [string, string];
    const stored = Promise.all([store?.get(PAGES, written), store?.get(SEEN, written)]);
    return stored.then((records) => (records.some(Boolean) ? written : plain));
  };
}
