import { digest } from './fingerprint.js';
import type { HeaderMap } from './headers.js';

/** What tells whether a resource is still the same. */
export interface Validators {
  etag?: string;
  lastModified?: string;
  /** A digest of the decompressed body. */
  hash?: string;
}

/** A response that the browser used, and the request that would ask for it again. */
export interface Dependency extends Validators {
  url: string;
  method: string;
  headers: HeaderMap;
  body?: Uint8Array;
  /** For a request to another origin: no cookies, or those that a browser sends there from the page. */
  cookies?: 'omit' | 'include';
  finalUrl: string;
  status: number;
  /** The answer depends on which page asks, so one check cannot serve several. */
  variesByPage?: boolean;
  /** It is a script or a style sheet. */
  isCode?: boolean;
}

/** A reason why checking the dependencies would not be enough. */
export interface Doubt {
  /** The request at fault, without its query, so that many pages can share it. */
  cause: string;
  problem: string;
  /** The setting that would mend it, if there is one. */
  remedy?: string;
  /** The request failed, so the page may lack some of what it really has. */
  hasFailed?: boolean;
}

/** What a render rested on. */
export interface Evidence {
  /** The document comes first. */
  dependencies: Dependency[];
  /** The server's bytes of the document, frames and data responses. They may hold secrets, and are never stored. */
  bodies?: ReadonlyMap<Dependency, Uint8Array>;
  doubts: Doubt[];
  /** Set when the page was not loaded in full: the key in the `Notebook` of the trust that allowed that. */
  shortcut?: string;
  /** Every request that the page made, for people to read. */
  requests: { method: string; url: string; type: string; status?: number; role: string }[];
}

/** A request as a doubt names it: without its query and ids. */
export function causeOf(method: string, url: string): string {
  const { protocol, host, pathname } = new URL(url);
  return `${method} ${protocol}//${host}${pathname.replace(/\/\d+(?=[/.]|$)/g, '/*')}`;
}

/** A status that tells of the server's state, not the resource's. */
export function isPassingFailure(status: number): boolean {
  return status === 408 || status === 429 || status >= 500;
}

export function describeDoubt({ cause, problem }: Doubt): string {
  return cause ? `${cause}: ${problem}` : problem;
}

/**
 * A change within the second that Last-Modified names would not move it, so it counts only once that second is over.
 * The same goes for nginx's ETag, which is that second and the size.
 */
export function validatorsOf(headers: Readonly<HeaderMap>): Validators {
  const { etag, 'last-modified': lastModified, date } = headers;
  const modifiedAt = Date.parse(lastModified ?? '');
  const isSecondOver = modifiedAt < (date ? Date.parse(date) : Date.now() - 1000);
  const validators: Validators = {};
  if (etag && (isSecondOver || !etag.includes(`"${(modifiedAt / 1000).toString(16)}-`))) validators.etag = etag;
  if (isSecondOver) validators.lastModified = lastModified;
  return validators;
}

export function conditionalHeaders({ etag, lastModified }: Validators): HeaderMap {
  const headers: HeaderMap = {};
  if (etag) headers['if-none-match'] = etag;
  if (lastModified) headers['if-modified-since'] = lastModified;
  return headers;
}

/** A request as a dependency, with what its answer is compared by in place of anything that an earlier one left. */
export function answeredWith(
  { etag: _etag, lastModified: _lastModified, hash: _hash, ...request }: Omit<Dependency, 'finalUrl' | 'status'>,
  answer: { url: string; status: number; isSuccess: boolean; headers: Readonly<HeaderMap>; body: Uint8Array },
): Dependency {
  const validators = answer.isSuccess && { ...validatorsOf(answer.headers), hash: digest(answer.body) };
  return { ...request, finalUrl: answer.url, status: answer.status, ...validators };
}
