import type { Store } from '../core/contracts/store.js';
import { digest, normalise } from '../core/fingerprint.js';
import { Request } from '../core/request.js';
import type { HttpResponse } from '../core/response.js';
import { withoutFragment } from '../core/url.js';
import type { Selection } from '../extract/index.js';
import { ANCHORS } from '../storage/spaces.js';

const HEADINGS = ':is(h1, h2, h3, h4, h5, h6)[id]';
const MOST_ROUTES_KEPT = 50_000;

/** One way to read a URL: as a page, and a parameter of its route that names a place on it. */
interface Reading {
  page: string;
  name: string;
  value: string;
}

/**
 * Tells a place on a page from another page. `#install` and `#/guide#install` are always places. `#/guide?id=install` is
 * one only if the page of that very route has shown so, since `#/product?id=7` looks just the same.
 */
export class RouteAnchors {
  readonly #store: Store | undefined;
  /** The parameter that names a heading: by route, or by URL where that is known of one value alone. */
  readonly #parameters = new Map<string, string | undefined>();
  readonly #htmlDigests = new Map<string, string>();

  /** With a store, what was learned serves the runs in which the page is not rendered. */
  constructor(store: Store | undefined) {
    this.#store = store;
  }

  /** A followed link as it is queued. One that asks not to be merged with others stays as it is. */
  readonly withoutAnchor = async (request: Request): Promise<Request> => {
    if (!mayBeMerged(request)) return request;
    const url = await this.pageOf(request.url);
    return url === request.url ? request : new Request(url, request, request.lineage);
  };

  async pageOf(href: string): Promise<string> {
    const url = withoutPlainAnchor(href);
    for (const { page, name } of readingsOf(url)) {
      for (const key of [keyOf(page), `${keyOf(url)} alone`]) if ((await this.#parameterAt(key)) === name) return page;
    }
    return url;
  }

  async learnFrom(response: HttpResponse): Promise<void> {
    if (!response.rendered || !hasRoute(response.url)) return;
    // A copy, so that these reads do not count as the callback's.
    const shown = response.renderReport.observer ? response.with({ observer: undefined }) : response;
    if (!/<h[1-6] [^>]*\bid=/.test(shown.text)) return;
    const url = withoutPlainAnchor(response.url);
    const found = findAnchors(shown, url);
    if (found) return this.#learn(keyOf(found.page), found.name);

    const html = digest(shown.text);
    const isSamePage = ({ page, value }: Reading): boolean =>
      this.#htmlDigests.get(keyOf(page)) === html && shown.css(`${HEADINGS}::attr(id)`).getAll().includes(value);
    const same = readingsOf(url).find(isSamePage);
    if (same) return this.#learn(`${keyOf(url)} alone`, same.name);
    if (this.#htmlDigests.size < MOST_ROUTES_KEPT) this.#htmlDigests.set(keyOf(url), html);
  }

  async #learn(key: string, name: string): Promise<void> {
    if ((await this.#parameterAt(key)) === name) return;
    this.#parameters.set(key, name);
    await this.#store?.write([{ space: ANCHORS, key, value: name }]);
  }

  async #parameterAt(key: string): Promise<string | undefined> {
    if (!this.#parameters.has(key) && this.#store) {
      const stored = await this.#store.get<string>(ANCHORS, key);
      if (this.#parameters.size >= MOST_ROUTES_KEPT) this.#parameters.clear();
      this.#parameters.set(key, this.#parameters.get(key) ?? stored);
    }
    return this.#parameters.get(key);
  }
}

export function mayBeMerged(request: Request): boolean {
  return !request.dontFilter && request.key === undefined;
}

export function hasRoute(href: string): boolean {
  return /^[^#]*#[/!]/.test(href);
}

function keyOf(page: string): string {
  return digest(normalise(page));
}

function withoutPlainAnchor(href: string): string {
  const document = withoutFragment(href);
  const fragment = href.slice(document.length);
  return hasRoute(fragment) ? `${document}#${withoutFragment(fragment.slice(1))}` : document;
}

function readingsOf(href: string): Reading[] {
  const [, start, query] = /^([^#]*#[/!][^?]*)\?(.+)/.exec(href) ?? [];
  const pairs = query?.split('&') ?? [];
  return pairs.flatMap((pair) => {
    const rest = pairs.filter((other) => other !== pair).join('&');
    return [...new URLSearchParams(pair)].map(([name, value]) => ({ page: start + (rest && `?${rest}`), name, value }));
  });
}

/** The parameter by which a rendered page links to its own headings. */
function findAnchors(shown: HttpResponse, url: string): Reading | undefined {
  const asked = readingsOf(url);
  const ownPages = new Set([url, ...asked.map(({ page }) => page)]);
  const placesIn = (links: Selection): Reading[] =>
    links.links().flatMap((link) => readingsOf(link).filter(({ page }) => ownPages.has(page)));

  const ids = new Set<string>();
  for (const heading of shown.css(HEADINGS)) {
    const id = heading.xpath('@id').get() as string;
    // A number is a record's id.
    if (/^\d+$/.test(id)) continue;
    const permalink = placesIn(heading.css('a.anchor[href]')).find(({ value }) => value === id);
    if (permalink) return permalink;
    ids.add(id);
  }

  // A list's headings may lead to pages of their own, so less than a permalink counts only on the page that it led to.
  const reached = asked.find(({ value }) => ids.has(value));
  if (!reached) return undefined;
  const isSameKind = ({ page, name, value }: Reading): boolean =>
    page === reached.page && name === reached.name && ids.has(value);
  const linked = new Set(placesIn(shown.css('a[href]')).flatMap((place) => (isSameKind(place) ? [place.value] : [])));
  return linked.has(reached.value) && linked.size > 1 ? reached : undefined;
}
