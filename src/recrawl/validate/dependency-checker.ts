import pLimit from 'p-limit';
import type { Client, FetchOptions } from '../../core/contracts/client.js';
import type { Dependency } from '../../core/evidence.js';
import { digest } from '../../core/fingerprint.js';
import type { HttpResponse } from '../../core/response.js';
import { fetchDependency } from '../../core/safe-fetch.js';
import { originOf } from '../../core/url.js';
import { compare, type Difference } from './difference.js';

/** As many as a browser asks of one host at a time. */
const CHECKS_AT_ONCE = 6;
const MOST_ANSWERS_KEPT = 20_000;
const MOST_BYTES_KEPT = 32 * 1024 * 1024;

/** The page that a dependency belongs to. `options` hold its session, signal and time-out. */
export interface Asker {
  url: string;
  options: FetchOptions;
}

export type Check = (dependency: Dependency) => Promise<Difference | undefined>;

/** Asks over plain HTTP whether what a page loaded is still the same. */
export class DependencyChecker {
  readonly plainUrl: (href: string) => string;
  readonly #http: Client;
  readonly #answers = new Map<string, Promise<Difference | undefined>>();
  #bytesKept = 0;

  constructor(http: Client, plainUrl: (href: string) => string) {
    this.#http = http;
    this.plainUrl = plainUrl;
  }

  ask(dependency: Dependency, page: Asker): Promise<HttpResponse> {
    return fetchDependency(this.#http, dependency, page);
  }

  /** One page's checks. A dependency that pages share is asked about once a run, or until `forget` is called. */
  checksFor(page: Asker): { check: Check; forget(): void } {
    const origin = originOf(page.url);
    const asked: string[] = [];
    let limit: ReturnType<typeof pLimit> | undefined;
    const check: Check = (dependency) => {
      const key = keyOf(dependency, origin, page.options.session);
      const known = this.#answers.get(key);
      if (known) return known;
      const ask = (): Promise<HttpResponse> => this.ask(dependency, page);
      // Most pages have too few requests of their own to need a queue.
      if (asked.push(key) > CHECKS_AT_ONCE / 2) limit ??= pLimit(CHECKS_AT_ONCE / 2);
      return this.#keep(key, dependency, limit ? limit(ask) : ask());
    };
    const forget = (): void => {
      for (const key of asked.splice(0)) this.#answers.delete(key);
    };
    return { check, forget };
  }

  #keep(key: string, dependency: Dependency, answer: Promise<HttpResponse>): Promise<Difference | undefined> {
    if (this.#answers.size >= MOST_ANSWERS_KEPT || this.#bytesKept >= MOST_BYTES_KEPT) {
      this.#answers.clear();
      this.#bytesKept = 0;
    }
    const compared = answer.then((response) => {
      const difference = compare(dependency, response, this.plainUrl);
      if (difference?.isPassing) this.#answers.delete(key);
      this.#bytesKept += difference?.response?.body.length ?? 0;
      return difference;
    });
    this.#answers.set(key, compared);
    return compared;
  }
}

function keyOf(dependency: Dependency, pageOrigin: string, session: string | undefined): string {
  const { url, method, headers, body, finalUrl, status, etag, lastModified, hash, variesByPage } = dependency;
  // No header or URL can hold a line break, so parts cannot run into each other.
  let key = `${method} ${url}\n${finalUrl}\n${status} ${etag} ${hash}\n${lastModified}\n`;
  for (const name in headers) if (variesByPage || name !== 'referer') key += `${name}: ${headers[name]}\n`;
  return `${key}\n${body && digest(body)} ${dependency.cookies} ${pageOrigin} ${session}`;
}
