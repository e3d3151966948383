import type { Step } from '../../core/contracts/download.js';
import type { Logger } from '../../core/contracts/logger.js';
import { urlMatcher } from '../../download/politeness/scope.js';

/** Finds the patterns of `--include` that no page has matched, since a mistyped one only gives a short crawl. */
export class UnmatchedPatterns {
  readonly #left: Map<string | RegExp, (url: string) => boolean>;

  constructor(patterns: readonly (string | RegExp)[]) {
    this.#left = new Map(patterns.map((pattern) => [pattern, urlMatcher('includeUrls', [pattern])]));
  }

  /** A step sees the pages that are skipped as unchanged too. */
  readonly step: Step = (visit, next) => {
    for (const [pattern, matches] of this.#left) if (matches(visit.request.url)) this.#left.delete(pattern);
    return next();
  };

  report(logger: Logger): void {
    for (const pattern of this.#left.keys())
      logger.warn(`--include "${pattern}" matched no link. It must match a whole path, as "/docs/*" does.`);
  }
}
