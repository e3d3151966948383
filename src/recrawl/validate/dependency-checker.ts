import pLimit from 'p-limit';
import type { Client, FetchOptions } from '../../core/contracts/client.js';
import { conditionalHeaders, type Dependency, isPassingFailure, type Validators } from '../../core/evidence.js';
import { digest } from '../../core/fingerprint.js';
import { failureOf, type HttpResponse } from '../../core/response.js';
import { fetchSafely } from '../../core/safe-fetch.js';
import { originOf } from '../../core/url.js';
import { extended } from '../../util/extended.js';

/** As many as a browser asks of one host at a time. */
const CHECKS_AT_ONCE = 6;
const MOST_ANSWERS_KEPT = 50_000;

export interface Difference {
  dependency: Dependency;
  /** Ends the sentence that the dependency's URL begins. */
  what: string;
  /** Set when the answer may be the host turning us away. */
  refusal?: HttpResponse;
  /** No usable answer came, so it is worth asking again for another page. */
  isPassing?: boolean;
}

/** The fragment counts: a redirect may choose a single-page app's route with it. */
export function isSameUrl(one: string, other: string): boolean {
  const spell = (href: string): string => new URL(href).href.replace(/#$/, '');
  return one === other || spell(one) === spell(other);
}

/** A file put back to an older version is "not modified since" the stored date too, and only its own date tells. */
export function confirms({ etag, lastModified }: Validators, { status, headers }: HttpResponse): boolean {
  if (status !== 304) return false;
  return Boolean(etag) || Date.parse(headers['last-modified'] ?? lastModified ?? '') === Date.parse(lastModified ?? '');
}

/** Asks over plain HTTP whether what a page loaded is still the same. */
export class DependencyChecker {
  readonly #http: Client;
  readonly #answers = new Map<string, Promise<Difference | undefined>>();

  constructor(http: Client) {
    this.#http = http;
  }

  /** Asks for one dependency again. `page` holds the session, signal and time-out of the page it belongs to. */
  ask(dependency: Dependency, pageUrl: string, page: FetchOptions): Promise<HttpResponse> {
    const { url, method, body } = dependency;
    const headers = extended(dependency.headers, method === 'POST' ? {} : conditionalHeaders(dependency));
    const { session, signal, timeout } = page;
    const context = extended(page.context, { pageOrigin: originOf(pageUrl), auxiliary: true });
    return fetchSafely(this.#http, url, { method, headers, body, session, signal, timeout, render: false, context });
  }

  /** The first dependency that is not as it was. One that pages share is asked about once a run. */
  async findDifference(dependencies: Dependency[], url: string, page: FetchOptions): Promise<Difference | undefined> {
    let difference: Difference | undefined;
    const origin = originOf(url);
    const unasked: [string, Dependency][] = [];
    for (const dependency of dependencies) {
      const key = keyOf(dependency, origin, page.session);
      const known = this.#answers.get(key);
      if (known) difference ??= await known;
      else unasked.push([key, dependency]);
    }
    const check = async ([key, dependency]: [string, Dependency]): Promise<void> => {
      if (difference) return;
      const found = await (this.#answers.get(key) ?? this.#check(key, dependency, url, page));
      difference ??= found;
    };
    await (unasked.length > CHECKS_AT_ONCE
      ? pLimit(CHECKS_AT_ONCE).map(unasked, check)
      : Promise.all(unasked.map(check)));
    return difference;
  }

  #check(key: string, dependency: Dependency, url: string, page: FetchOptions): Promise<Difference | undefined> {
    const answer = this.ask(dependency, url, page).then((response) => {
      const difference = compare(dependency, response);
      if (difference?.isPassing) this.#answers.delete(key);
      return difference;
    });
    if (this.#answers.size >= MOST_ANSWERS_KEPT) this.#answers.clear();
    this.#answers.set(key, answer);
    return answer;
  }
}

function keyOf(dependency: Dependency, pageOrigin: string, session: string | undefined): string {
  const { url, method, headers, body, finalUrl, status, etag, lastModified, hash, variesByPage } = dependency;
  const sent = variesByPage ? headers : { ...headers, referer: '' };
  const asked = [url, method, sent, body && digest(body), pageOrigin, session];
  return digest(JSON.stringify([asked, finalUrl, status, etag, lastModified, hash]));
}

export function compare(dependency: Dependency, response: HttpResponse): Difference | undefined {
  const { status, headers } = response;
  if (response.error || isPassingFailure(status)) {
    const refusal = status === 429 || (status === 503 && 'retry-after' in headers) ? response : undefined;
    return { dependency, what: `could not be checked. ${failureOf(response)}`, refusal, isPassing: true };
  }
  if (!isSameUrl(response.url, dependency.finalUrl)) return { dependency, what: `now leads to ${response.url}` };
  if (status === 304) return confirms(dependency, response) ? undefined : { dependency, what: 'changed' };
  if (status !== dependency.status) return { dependency, what: `now answers ${status}` };
  const hasNothingToCompare = status === 204 || status === 404 || status === 410;
  const hasSameStrongTag = dependency.etag?.startsWith('W/') === false && headers.etag === dependency.etag;
  if (dependency.hash ? dependency.hash === digest(response.body) : hasNothingToCompare || hasSameStrongTag) {
    return undefined;
  }
  return { dependency, what: 'changed' };
}
