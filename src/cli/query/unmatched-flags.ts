import type { Step } from '../../core/contracts/download.js';
import { counted } from '../../core/wording.js';
import { urlMatcher } from '../../download/politeness/scope.js';
import type { Spider } from '../../spider/spider.js';

/** Finds the patterns and queries of a crawl that no page has matched, since a mistyped one only gives less output. */
export class UnmatchedFlags {
  readonly #patterns: Map<string | RegExp, (url: string) => boolean>;
  /** By a query's flag as it was typed, how many pages it was tried on; 0 once it has matched. */
  readonly #misses = new Map<string, number>();

  constructor(includeUrls: readonly (string | RegExp)[]) {
    this.#patterns = new Map(includeUrls.map((pattern) => [pattern, urlMatcher('includeUrls', [pattern])]));
  }

  /** A step sees the pages that are skipped as unchanged too. */
  readonly step: Step = (visit, next) => {
    for (const [pattern, matches] of this.#patterns) if (matches(visit.request.url)) this.#patterns.delete(pattern);
    return next();
  };

  note(flag: string, hasMatched: boolean): void {
    const misses = this.#misses.get(flag);
    this.#misses.set(flag, hasMatched || misses === 0 ? 0 : (misses ?? 0) + 1);
  }

  *warnings({ notModifiedCount, changes, pagesFailed, pagesSucceeded }: Spider['stats']): Iterable<string> {
    // In an outage the flags are not at fault.
    if (pagesFailed > pagesSucceeded) return;
    for (const pattern of this.#patterns.keys())
      yield `--include "${pattern}" matched no link. It must match a whole path, as "/docs/*" does.`;
    // A query may well have matched on the pages that were skipped.
    if (notModifiedCount > 0) return;
    // A re-crawl has the last run's cookies, so a banner that was closed then is not shown again.
    const isRecrawl = changes.changed + changes.unchanged > 0;
    for (const [flag, misses] of this.#misses) {
      if (misses > 0 && !(isRecrawl && flag.startsWith('--click')))
        yield `${flag} matched nothing on any page (${counted(misses, 'page')} read). See one with "reprise fetch".`;
    }
  }
}
