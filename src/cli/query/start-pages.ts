import type { Download, Step } from '../../core/contracts/download.js';
import { normalise } from '../../core/fingerprint.js';

/**
 * Keeps a link from reading a start page again under another address, as when the start URL or the link redirects. A spider
 * of one's own gets both, but here they would only be the same items twice.
 */
export function startPagesStep(): Step {
  const startPages = new Set<string>();
  return async (visit, next) => {
    const { url, lineage, meta, key } = visit.request;
    // A fragment that may be a route is told from its page by its content.
    if (key !== undefined) return next();
    const pageAt = (href: string): string => `${normalise(href)} ${JSON.stringify(meta)}`;
    const duplicate = (): Download => {
      visit.count('requestsFiltered');
      return { kind: 'duplicate' };
    };
    if (!lineage.role && startPages.has(pageAt(url))) return duplicate();
    // A script that only rewrites its page's URL has not left that page.
    let hasMoved = false;
    visit.hopGuards.push(() => {
      hasMoved = true;
      return undefined;
    });
    const download = await next();
    const response = 'response' in download ? download.response : undefined;
    if (!response || !(response.isSuccess || download.kind === 'unchanged')) return download;
    if (lineage.role === 'start') startPages.add(pageAt(response.url));
    return !lineage.role && hasMoved && startPages.has(pageAt(response.url)) ? duplicate() : download;
  };
}
