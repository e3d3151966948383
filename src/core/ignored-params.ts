import { fingerprint } from './fingerprint.js';
import type { Request } from './request.js';

const SESSION_IDS = /^(jsessionid|phpsessid|aspsessionid\w*|cfid|cftoken|oscsid|zenid)$/i;
const CLICK_TRACKERS =
  /^(utm_\w+|gclid|gclsrc|gad_source|[gw]braid|dclid|srsltid|_ga|_gl|fbclid|igshid|msclkid|yclid|ttclid|twclid|mc_[ce]id|mkt_tok|_hsenc|_hsmi)$/i;

type IsIgnored = (name: string) => boolean;

/** The query and `;path` parameters that do not make a page another one. A URL is still sent as it was written. */
export class IgnoredParams {
  readonly #withinRun: IsIgnored;
  readonly #betweenRuns: IsIgnored;

  constructor(given?: readonly (string | RegExp)[]) {
    const patterns = given?.map(toPattern);
    const isListed: IsIgnored | undefined = patterns && ((name) => patterns.some((one) => name.search(one) >= 0));
    this.#withinRun = isListed ?? ((name) => SESSION_IDS.test(name));
    this.#betweenRuns = isListed ?? ((name) => SESSION_IDS.test(name) || CLICK_TRACKERS.test(name));
  }

  /** What a URL is known by from one run to the next. */
  readonly plainUrl = (href: string): string => withoutParams(href, this.#betweenRuns);

  /** The same for a URL in an item, which must not hold a password either. */
  readonly itemUrl = (href: string): string => this.plainUrl(href.replace(/^(https?:\/\/)[^/?#]*@/, '$1'));

  /** Equal for requests that are duplicates within a run. */
  readonly requestKey = (request: Request): string => fingerprint(request, withoutParams(request.url, this.#withinRun));

  /** Equal for requests of one page in any run. `key`, the request's within this run, spares a digest where it is the same. */
  readonly pageKey = (request: Request, key?: string): string => {
    const plain = this.plainUrl(request.url);
    return key && plain === request.url ? key : fingerprint(request, plain);
  };
}

function toPattern(given: string | RegExp): RegExp {
  if (typeof given !== 'string') return given;
  return new RegExp(`^${given.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*')}$`, 'i');
}

function withoutParams(href: string, isIgnored: IsIgnored): string {
  if (!href.includes('?') && !href.includes(';')) return href;
  const [, path = '', query, fragment] = /^([^?#]*)(?:\?([^#]*))?(.*)$/s.exec(href) as RegExpExecArray;
  const keptPath = path.replace(/;([^;/=]+)=[^;/]*/g, (param, name: string) => (isIgnored(name) ? '' : param));
  const params = query?.split('&') ?? [];
  const kept = params.filter((param) => !isIgnored(new URLSearchParams(param).keys().next().value ?? ''));
  if (keptPath === path && kept.length === params.length) return href;
  return `${keptPath}${kept.length > 0 ? `?${kept.join('&')}` : ''}${fragment}`;
}
