import type { FetchContext, NetworkLimit } from '../core/contracts/client.js';
import type { Logger } from '../core/contracts/logger.js';
import { FetchError } from '../core/errors.js';
import type { Dependency, Evidence } from '../core/evidence.js';
import { type HeaderMap, mergeHeaders } from '../core/headers.js';
import type { Request } from '../core/request.js';
import type { HttpResponse } from '../core/response.js';
import { withoutFragment } from '../core/url.js';

const URL_IN_TEXT = /https?:\/\/[^\s"]*[^\s".,:;)]/g;

/**
 * What a middleware changed in a request. It is undone in all that comes back, as a signature or a token would
 * otherwise reach logs and items, and be stale in the page's record. A later check gets a fresh one on its own way out.
 */
export class Rewrite {
  readonly #asked: URL;
  readonly #sent: URL;
  readonly #askedHeaders: HeaderMap;
  readonly #sentHeaders: HeaderMap;

  constructor(asked: Request, sent: Request) {
    this.#asked = new URL(asked.url);
    this.#sent = new URL(sent.url);
    this.#askedHeaders = mergeHeaders(asked.headers);
    this.#sentHeaders = mergeHeaders(sent.headers);
  }

  /** The context for the changed request, through which the crawl hears only of the URLs that it knows. */
  contextFor(context: FetchContext): FetchContext {
    if (this.#asked.href === this.#sent.href) return context;
    const { logger, allowsHop, pageOrigin, networkLimit } = context;
    return {
      ...context,
      networkLimit: networkLimit && this.#exemptingOwnHost(networkLimit),
      logger: logger && this.#undoingLogger(logger),
      allowsHop: allowsHop && ((url, status) => allowsHop(this.#undoUrl(url), status)),
      pageOrigin: pageOrigin === this.#asked.origin ? this.#sent.origin : pageOrigin,
    };
  }

  undoIn(response: HttpResponse): HttpResponse {
    const { evidence, busy, failedLoad } = response.renderReport;
    const undone = evidence ? response.with({ evidence: this.#undoEvidence(evidence) }) : response;
    if (this.#asked.href === this.#sent.href) return undone;
    const { error } = response;
    return undone.with({
      url: this.#undoUrl(response.url),
      error: error && new FetchError(error.kind, this.#undoText(error.message), { cause: error.cause }),
      busy: busy && this.#undoText(busy),
      failedLoad: failedLoad && this.#undoText(failedLoad),
    });
  }

  /** A host that a middleware puts in, such as a local mirror, is the user's choice and not a page's. */
  #exemptingOwnHost(limit: NetworkLimit): NetworkLimit {
    if (this.#sent.hostname === this.#asked.hostname) return limit;
    const own = this.#sent.hostname.replace(/^\[|\]$/g, '');
    return { ...limit, key: `${limit.key} ${own}`, exempts: (host) => host === own || limit.exempts(host) };
  }

  #undoEvidence(evidence: Evidence): Evidence {
    const undone = new Map<Dependency, Dependency>();
    for (const dependency of evidence.dependencies) {
      const [url, finalUrl] = [this.#undoUrl(dependency.url), this.#undoUrl(dependency.finalUrl)];
      undone.set(dependency, { ...dependency, url, finalUrl, headers: this.#undoHeaders(dependency.headers) });
    }
    return {
      ...evidence,
      dependencies: [...undone.values()],
      bodies: evidence.bodies && new Map([...evidence.bodies].map(([of, body]) => [undone.get(of) ?? of, body])),
      doubts: evidence.doubts.map((doubt) => ({
        ...doubt,
        cause: this.#undoText(doubt.cause),
        problem: this.#undoText(doubt.problem),
      })),
    };
  }

  #undoHeaders(headers: HeaderMap): HeaderMap {
    const undone: HeaderMap = {};
    for (const [name, value] of Object.entries(headers)) {
      const before = value === this.#sentHeaders[name] ? this.#askedHeaders[name] : value;
      if (before !== undefined) undone[name] = name === 'referer' ? this.#undoUrl(before) : before;
    }
    return undone;
  }

  /** Redirects and a page's scripts carry the added parameters, and a swapped origin, on to other URLs. */
  #undoUrl(href: string): string {
    const [asked, sent, url] = [this.#asked, this.#sent, URL.parse(href)];
    if (!url || asked.href === sent.href) return href;
    if (placeOf(url) === placeOf(sent))
      return url.hash === sent.hash ? asked.href : withoutFragment(asked.href) + url.hash;
    const isAdded = (pair: string): boolean =>
      [...new URLSearchParams(pair)].some(
        ([name, value]) => sent.searchParams.has(name, value) && !asked.searchParams.has(name, value),
      );
    const pairs = url.search.slice(1).split('&');
    if (pairs.some(isAdded)) url.search = pairs.filter((pair) => !isAdded(pair)).join('&');
    const isOnMirror = url.origin === sent.origin && sent.origin !== asked.origin && sent.pathname === asked.pathname;
    return isOnMirror ? asked.origin + url.pathname + url.search + url.hash : url.href;
  }

  #undoText(text: string): string {
    return text.replace(URL_IN_TEXT, (url) => this.#undoUrl(url));
  }

  #undoingLogger(logger: Logger): Logger {
    const method = (level: keyof Logger) => (first: string | object, message?: string) => {
      if (typeof first === 'string') return logger[level](this.#undoText(first));
      const url = 'url' in first && typeof first.url === 'string' ? { url: this.#undoUrl(first.url) } : undefined;
      return logger[level]({ ...first, ...url }, message && this.#undoText(message));
    };
    return { debug: method('debug'), info: method('info'), warn: method('warn'), error: method('error') };
  }
}

function placeOf({ origin, pathname, search }: URL): string {
  return origin + pathname + search;
}
