import { urlGlob } from '../../core/url-glob.js';
import { isTracker } from './trackers.js';

/** One of a page's requests, as a matcher function sees it. */
export interface MatchedRequest {
  /** Absolute, with its query. */
  url: string;
  /** In upper case. */
  method: string;
  /** Empty when the request has none. */
  body: string;
}

/** A resource type, `'trackers'`, a URL glob, a RegExp, or a function of the request. */
export type RequestMatcher = string | RegExp | ((request: MatchedRequest) => boolean);

export type Matches = (request: MatchedRequest & { type: string }, pageUrl: string) => boolean;

/** By Playwright's name, the DevTools protocol's. */
export const RESOURCE_TYPES: Record<string, string> = {
  image: 'Image',
  media: 'Media',
  font: 'Font',
  stylesheet: 'Stylesheet',
  script: 'Script',
  document: 'Document',
  xhr: 'XHR',
  fetch: 'Fetch',
  eventsource: 'EventSource',
  ping: 'Ping',
  other: 'Other',
};

/** The resource type that a matcher names, in the singular or the plural. */
export function resourceTypeOf(matcher: RequestMatcher): string | undefined {
  const name = typeof matcher === 'string' ? matcher.toLowerCase().replace(/s$/, '') : '';
  return Object.hasOwn(RESOURCE_TYPES, name) ? name : undefined;
}

export function compileMatchers(matchers: readonly RequestMatcher[]): Matches {
  const tests = matchers.map(compile);
  return (request, pageUrl) => tests.some((test) => test(request, pageUrl));
}

function compile(matcher: RequestMatcher): Matches {
  if (typeof matcher === 'function') return ({ url, method, body }) => matcher({ url, method, body });
  if (matcher instanceof RegExp) return ({ url }) => url.search(matcher) >= 0;
  if (matcher === 'trackers') return ({ url, type }, pageUrl) => isTracker(url, pageUrl, type);
  const resourceType = resourceTypeOf(matcher);
  if (resourceType) return ({ type }) => type === resourceType;
  const isMatch = urlGlob(matcher);
  return ({ url }) => isMatch(url);
}
