import { fingerprint } from '../../core/fingerprint.js';
import type { Request } from '../../core/request.js';
import type { HttpResponse } from '../../core/response.js';
import { stableDigest } from '../../core/stable-digest.js';

/**
 * An anonymous callback or a class instance in `meta` can carry, unseen, anything that its parent page held. So the
 * record of such a request holds only while the pages that made it are the same too.
 */
export class Closures {
  readonly #makers = new Map<string, Set<string>>();

  /** Notes requests, by their fingerprints, as made from this page. */
  note(requests: readonly string[], shape: string, response: HttpResponse): void {
    if (requests.length === 0) return;
    const maker = stableDigest([shape, contentOf(response)]);
    for (const key of requests) this.#makers.set(key, (this.#makers.get(key) ?? new Set<string>()).add(maker));
  }

  makersOf(request: Request): ReadonlySet<string> | undefined {
    return this.#makers.size > 0 ? this.#makers.get(fingerprint(request)) : undefined;
  }
}

function contentOf(response: HttpResponse): unknown[] {
  const { url, results, frames, captured } = response;
  const init = response.toInit();
  return [url, init.body, init.collectedHtml, results, frames.map(contentOf), captured.map(contentOf)];
}
