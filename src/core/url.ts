import { remembering } from '../util/lazy.js';

/** Longer URLs are refused: servers reject them, and they are the mark of a crawler trap. */
export const MAX_URL_LENGTH = 8192;
export const MAX_REDIRECTS = 20;

/** Why a URL cannot be fetched, or undefined when it can. */
export function urlProblem(href: unknown): string | undefined {
  if (typeof href !== 'string') return `A URL must be a string, not ${typeof href}.`;
  if (href.length > MAX_URL_LENGTH) {
    return `"${redact(href.slice(0, 80))}…" is longer than the limit of ${MAX_URL_LENGTH} characters.`;
  }
  if (isHttpUrl(href)) return undefined;
  return `"${redact(href)}" is not an HTTP URL. It must be absolute and start with http:// or https://.`;
}

export function isHttpUrl(href: string): boolean {
  if (lastSite && href.startsWith(lastSite.root)) return true;
  const protocol = URL.parse(href)?.protocol;
  return protocol === 'http:' || protocol === 'https:';
}

/** Hides the password of every URL in a text that is about to be shown. */
export function redact(text: string): string {
  return text.includes('@') ? text.replace(/(\/\/[^\s/:@"]*):[^\s/"]*@/g, '$1:***@') : text;
}

/** The URL without its user and password, and those as `login`: its origin with them in it. */
export function splitLogin(href: string): { url: string; login?: string } {
  const url = href.includes('@') ? URL.parse(href) : null;
  if (!url?.username && !url?.password) return { url: href };
  const login = new URL('/', url).href;
  return { url: Object.assign(url, { username: '', password: '' }).href, login };
}

/** The unit of pacing: a name and a port. */
export function hostOf(href: string): string {
  return siteOf(href).host;
}

export function originOf(href: string): string {
  return siteOf(href).origin;
}

interface Site {
  origin: string;
  host: string;
  /** Only the start of a URL, up to the slash that begins its path, decides its site and whether it is valid. */
  root: string;
}

let lastSite: Site | undefined;

/** Each request asks this many times over, mostly of the same site as the one before. */
function siteOf(href: string): Site {
  if (lastSite && href.startsWith(lastSite.root)) return lastSite;
  const { origin, hostname, port, protocol } = new URL(href);
  const site = { origin, host: `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`, root: `${origin}/` };
  if (protocol === 'http:' || protocol === 'https:') lastSite = site;
  return site;
}

/** The fragment if a single-page app routes by it, else nothing. */
export function routeOf(url: URL): string {
  return url.hash.startsWith('#/') || url.hash.startsWith('#!') ? url.hash : '';
}

export function withoutFragment(href: string): string {
  const start = href.indexOf('#');
  return start < 0 ? href : href.slice(0, start);
}

/** What pages made by one template are likely to share: `/product/kettle?ref=7` is `/product/*?ref`. */
export function kindOfUrl(href: string): string {
  // A path's last part is never a section, so the pages of one folder need only one parse.
  return kindOf(href.replace(/^(\w+:\/\/[^/?#]+\/(?:[^?#]*\/)?)\w[\w.-]*$/, '$1*'));
}

const kindOf = remembering((href) => {
  const url = new URL(href);
  const route = routeOf(url);
  const queryKeys = url.search && [...new Set(url.searchParams.keys())].sort().join('&');
  const path = route ? `${url.pathname}#${kindOfPath(route.slice(1).replace(/\?.*/, ''))}` : kindOfPath(url.pathname);
  return `${url.origin}${path}${queryKeys && `?${queryKeys}`}`;
});

function kindOfPath(path: string): string {
  const segments = path.split('/').filter(Boolean);
  // Ids have digits, and slugs have joined or escaped words.
  const isSection = (segment: string, index: number): boolean =>
    index < Math.min(segments.length - 1, 2) && !/[\d_%-]/.test(segment);
  return `/${segments.map((segment, index) => (isSection(segment, index) ? segment : '*')).join('/')}`;
}
