import type { Refusal, Step } from '../../core/contracts/download.js';
import { hostOf } from '../../core/url.js';

/** Sites commonly redirect between http and https, and between a name and its "www.". */
function siteOf(href: string): string {
  const { hostname, port } = new URL(href);
  return `${hostname.replace(/^www\./, '')}:${port}`;
}

/** The names and ports that a crawl stays on. */
export class StartHosts {
  readonly hosts: ReadonlySet<string>;
  readonly #sites: ReadonlySet<string>;

  constructor(urls: readonly string[]) {
    this.hosts = new Set(urls.map(hostOf));
    this.#sites = new Set(urls.map(siteOf));
  }

  /** The page's own host counts too, as it may be where a start host redirected to. */
  allowsLink(link: string, page: string): boolean {
    const host = hostOf(link);
    return this.hosts.has(host) || host === hostOf(page);
  }

  /** Refuses redirects, and what sitemaps list, beyond the start hosts. */
  readonly step: Step = async (visit, next) => {
    const { url } = visit.request;
    visit.hopGuards.push((hop) => this.#refusal(hop, `${url} redirects to ${hop}, which`));
    return this.#refusal(url, url) ?? next();
  };

  #refusal(href: string, subject: string): Refusal | undefined {
    if (this.#sites.has(siteOf(href))) return undefined;
    const reason = `${subject} is not on a start host. To go there, start from it or set allowedDomains.`;
    return { kind: 'refused', counter: 'requestsDropped', reason };
  }
}
