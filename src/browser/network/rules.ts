import { LRUCache } from 'lru-cache';
import { type BrowserClientOptions, DEFAULT_BLOCK, DEFAULT_IGNORE } from '../options.js';
import { GraphqlQueries } from './graphql.js';
import type { Declined } from './prefetch.js';
import { compileMatchers, type Matches, resourceTypeOf } from './request-matcher.js';
import { isTracker } from './trackers.js';

const MOST_ORIGINS = 10_000;

/** What the client's options say about the requests that pages make. */
export interface RequestRules {
  blocks: Matches;
  ignores: Matches;
  /** Requests that are ignored only if a tracker's own code makes them. */
  suspects: Matches;
  captures: Matches;
  isReadOnlyPost: Matches;
  graphql: GraphqlQueries;
  /** By origin, what its pages have shown of the prefetches that need not be sent. Until then, those are the fetches. */
  declinedPrefetches: LRUCache<string, Declined>;
  /** The types that are blocked whatever their URL. */
  blockedTypes: string[];
  /** Whether every request must be looked at to apply `block`. */
  blocksByUrl: boolean;
  /** The browser was not launched with UTF-8 as its default encoding. */
  needsCharsets: boolean;
}

export function requestRules(options: BrowserClientOptions): RequestRules {
  const { block = DEFAULT_BLOCK, ignoreRequests = DEFAULT_IGNORE, capture = [], readOnlyPosts = [] } = options;
  const blockedTypes = block.flatMap((matcher) => resourceTypeOf(matcher) ?? []);
  return {
    blocks: compileMatchers(block),
    ignores: compileMatchers(ignoreRequests),
    suspects: ({ url }, pageUrl) => ignoreRequests.includes('trackers') && isTracker(url, pageUrl),
    captures: compileMatchers(capture),
    isReadOnlyPost: compileMatchers(readOnlyPosts),
    graphql: new GraphqlQueries(),
    declinedPrefetches: new LRUCache({ max: MOST_ORIGINS }),
    blockedTypes,
    blocksByUrl: blockedTypes.length < block.length,
    needsCharsets: Boolean(options.connect ?? options.browser),
  };
}
