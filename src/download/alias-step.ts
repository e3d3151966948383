import type { Download, Step, Visit } from '../core/contracts/download.js';
import type { Frontier } from '../core/contracts/frontier.js';
import type { Logger } from '../core/contracts/logger.js';
import type { Request } from '../core/request.js';
import { urlProblem, withoutFragment } from '../core/url.js';
import type { PageNames } from '../frontier/page-names.js';
import { hasRoute, type RouteAnchors } from './route-anchors.js';

/** The page that a request has the right to read, and the fingerprint of that page's own URL. */
export interface Landing {
  page: string;
  key: string;
}

/** What a re-crawl adds: a page keeps its record, whichever link reaches it first. */
export interface AliasMemory {
  /** Whether the request led to a page that another had, when it was last made. */
  wasDuplicate(visit: Visit): Promise<boolean>;
  /** Whether the request's record was made by reading this page. */
  holds(visit: Visit, page: string): Promise<boolean>;
  takeOver(visit: Visit, landing: Landing, download: Download): Promise<void>;
  /** For a request that leads to a page which another has. */
  giveUp(visit: Visit, page: string): Promise<void>;
}

export interface AliasStepOptions {
  frontier: Frontier;
  names: PageNames;
  keyOf(request: Request): string;
  anchors: RouteAnchors;
  memory: AliasMemory | undefined;
  logger: Logger;
}

/** Runs a callback once for a page that several followed links lead to, directly or through redirects. */
export function aliasStep({ frontier, names, keyOf, anchors, memory, logger }: AliasStepOptions): Step {
  async function claim({ request, lease }: Pick<Visit, 'request' | 'lease'>, key: string): Promise<boolean> {
    const pages = new Set([names.whenQueued(request, key), names.of(request, key)]);
    for (const page of pages) if (page && !(await frontier.claimPage(page, lease))) return false;
    return true;
  }

  function duplicate(visit: Visit): Download {
    visit.count('requestsFiltered');
    logger.debug(`${visit.request.url} leads to a page that another link has reached.`);
    return { kind: 'duplicate' };
  }

  /** The download, and the fingerprint of the page that it ended at. */
  async function follow(
    visit: Visit,
    own: string,
    next: () => Promise<Download>,
  ): Promise<[Download, string | undefined]> {
    const { request, lease } = visit;
    let lastHop: string | undefined;
    visit.hopGuards.push((hop) => {
      lastHop = withoutFragment(hop);
      return undefined;
    });
    const download = await next();
    const response = 'response' in download ? download.response : undefined;
    if (!response || !(response.isSuccess || download.kind === 'unchanged')) return [download, undefined];
    // A script that only rewrites its page's URL has not left that page.
    const hasMoved = response.url !== request.url && (!response.rendered || withoutFragment(response.url) === lastHop);
    // A check asks for the document alone, and a browser would have kept the route.
    const route = response.url.includes('#') || !hasRoute(request.url) ? '' : new URL(request.url).hash;
    const reached = hasMoved && !urlProblem(response.url) ? response.url + route : request.url;
    // A fragment that a redirect added stays, as it is the same for every link.
    const url = hasRoute(reached) ? await anchors.pageOf(reached) : reached;
    const key = url === request.url ? lease.key : keyOf(request.replace({ url }));
    // A check does not see where the page's scripts went on to, so only the record can tell that it is that page.
    const page = key !== lease.key && download.kind === 'unchanged' && names.of(request, key);
    if (page && !(await memory?.holds(visit, page))) return [download, lease.key];
    visit.landing = key === lease.key ? own : names.of(request, key);
    visit.isTemporaryRedirect &&= hasMoved;
    const isAnchor = url !== reached && download.kind === 'response';
    return [isAnchor ? { kind: 'response', response: response.with({ url }) } : download, key];
  }

  return async (visit, onward) => {
    const next = async (): Promise<Download> => {
      const download = await onward();
      if (download.kind === 'response') await anchors.learnFrom(download.response);
      return download;
    };
    const { request, lease, options } = visit;
    const own = names.of(request, lease.key);
    visit.hopGuards.push((_hop, status) => {
      visit.isTemporaryRedirect ||= status !== 301 && status !== 308;
      return undefined;
    });
    // A start page is read whatever leads to it, but its own anchors add nothing.
    if (request.lineage.role === 'start' && hasRoute(request.url))
      await claim({ request: request.placed({ depth: 0 }), lease }, lease.key);
    if (!own) return next();
    visit.landing = own;
    if (names.goesByDepth && !(await frontier.claimPage(own, lease))) return duplicate(visit);
    const isTaken = async (key = lease.key): Promise<boolean> => {
      if (key === lease.key || (await claim(visit, key))) return false;
      const page = names.of(request, key) as string;
      visit.landing = page;
      await memory?.giveUp(visit, page);
      return true;
    };

    // It may have been shown to be an anchor while it waited.
    const url = hasRoute(request.url) ? await anchors.pageOf(request.url) : request.url;
    if (url !== request.url && (await isTaken(keyOf(request.replace({ url }))))) return duplicate(visit);
    if (await memory?.wasDuplicate(visit)) {
      // Seeing that it still is one needs no browser.
      visit.options = { ...options, render: false };
      const [download, key] = await follow(visit, own, next);
      if (download.kind === 'deferred') return download;
      if (await isTaken(key)) return duplicate(visit);
      visit.options = options;
    }
    const [download, key] = await follow(visit, own, next);
    if (key === undefined) return download;
    if (key !== lease.key && (await isTaken(key))) return duplicate(visit);
    await memory?.takeOver(visit, { page: key === lease.key ? own : visit.landing, key }, download);
    return download;
  };
}
