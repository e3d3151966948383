import { type Dependency, isPassingFailure, type Validators } from '../../core/evidence.js';
import { digest } from '../../core/fingerprint.js';
import { failureOf, type HttpResponse } from '../../core/response.js';
import { withoutTokens } from '../noise/tokens.js';

/** How an answer differs from the one that a page was rendered with. */
export interface Difference {
  dependency: Dependency;
  /** Ends the sentence that the dependency's URL begins. */
  what: string;
  /** Set when only the body differs. */
  response?: HttpResponse;
  /** Set when the answer may be the host turning us away. */
  refusal?: HttpResponse;
  /** No usable answer came, so it is worth asking again for another page. */
  isPassing?: boolean;
  isDocument?: boolean;
  /** The place in the body, such as `at span.price`, and what stands there now. */
  where?: string;
  excerpt?: string;
  /** It looks like noise, but renders have not yet shown it to be. */
  mayBeNoise?: boolean;
}

/** Why a page is rendered, in words that hold no token. */
export function describeDifference({ dependency, isDocument, what, where, excerpt, mayBeNoise }: Difference): string {
  const said = withoutTokens(`${isDocument ? 'its document' : dependency.url} ${what}`);
  const place = `${where ? ` ${where}` : ''}${excerpt ? `: ${excerpt}` : ''}`;
  return `${said}${place}${mayBeNoise ? ', which is not yet known to be noise' : ''}`;
}

/** The fragment counts: a redirect may choose a single-page app's route with it. */
export function isSameUrl(one: string, other: string, plainUrl: (href: string) => string): boolean {
  const spell = (href: string): string => plainUrl(new URL(href).href).replace(/#$/, '');
  return one === other || spell(one) === spell(other);
}

/** A file put back to an older version is "not modified since" the stored date too, and only its own date tells. */
export function confirms({ etag, lastModified }: Validators, { status, headers }: HttpResponse): boolean {
  if (status !== 304) return false;
  return Boolean(etag) || Date.parse(headers['last-modified'] ?? lastModified ?? '') === Date.parse(lastModified ?? '');
}

export function compare(
  dependency: Dependency,
  response: HttpResponse,
  plainUrl: (href: string) => string,
): Difference | undefined {
  const { status, headers, url } = response;
  if (response.error || isPassingFailure(status)) {
    const refusal = status === 429 || (status === 503 && 'retry-after' in headers) ? response : undefined;
    return { dependency, what: `could not be checked. ${failureOf(response)}`, refusal, isPassing: true };
  }
  if (!isSameUrl(url, dependency.finalUrl, plainUrl)) return { dependency, what: `now leads to ${url}` };
  if (status === 304) return confirms(dependency, response) ? undefined : { dependency, what: 'changed' };
  if (status !== dependency.status) return { dependency, what: `now answers ${status}` };
  const hasNothingToCompare = status === 204 || status === 404 || status === 410;
  const hasSameStrongTag = dependency.etag?.startsWith('W/') === false && headers.etag === dependency.etag;
  const isSame = dependency.hash ? dependency.hash === digest(response.body) : hasNothingToCompare || hasSameStrongTag;
  return isSame ? undefined : { dependency, what: 'changed', response };
}
