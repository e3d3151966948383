import { isIP } from 'node:net';
import { registrableDomain } from '../../http/sessions/cookie.js';
import { lazyPackage } from '../../util/lazy.js';

const TRACKING_CATEGORIES = new Set(['ad', 'analytics', 'tag-manager']);

/** The list files these under analytics or ads, yet they serve reviews, search results, logins or whole pages. */
const CONTENT_SERVICES = new Set([
  ...['Bazaarvoice', 'PowerReviews', 'Feefo.com', 'Reevoo', 'Reviews.co.uk', 'Reviews.io', 'Stamped.io', 'eKomi'],
  ...['Trust Pilot', 'Net Reviews', 'Searchanise', 'Clerk.io ApS', 'Nosto', 'BloomReach', 'Reflektion', 'Certona'],
  ...['RichRelevance', 'Apptus eSales', 'epoq internet services', 'Flixmedia', 'Sellpoints', 'Flipp', 'HERE'],
  ...['Okta', 'Gigya', 'Janrain', 'LoginRadius', 'Google AMP', 'Salesforce', 'Unbounce', 'Wayfair', 'The Guardian'],
]);

/** These sell nothing that a page would show. Any other may also host its content or its search. */
const COLLECTORS = new Set([
  ...['Google Analytics', 'Google Tag Manager', 'Google/Doubleclick Ads', 'Bing Ads', 'Yandex Metrica', 'Hotjar'],
  ...['Baidu Analytics', 'Segment', 'Mixpanel', 'Amplitude Mobile Analytics', 'Heap', 'FullStory', 'Snowplow'],
  ...['Matomo', 'Plausible', 'Fathom Analytics', 'Mouseflow', 'Smartlook', 'TrackJS', 'Loggly', 'Dynatrace'],
]);

type ThirdParties = typeof import('third-party-web');
const thirdParties = lazyPackage<ThirdParties>('third-party-web/nostats-subset');

/**
 * Whether a URL belongs to a known analytics, ad or tag service other than the page's own owner. Given its `type`, a
 * request for data counts only if the service could not be answering with content.
 */
export function isTracker(url: string, pageUrl: string, type?: string): boolean {
  const hostname = URL.parse(url)?.hostname;
  const pageHost = new URL(pageUrl).hostname;
  if (!hostname || hostname === pageHost || isIP(hostname)) return false;
  const owner = ownerOf(hostname);
  if (!owner || !TRACKING_CATEGORIES.has(owner.category) || CONTENT_SERVICES.has(owner.name)) return false;
  if ((type === 'fetch' || type === 'xhr') && !COLLECTORS.has(owner.name)) return false;
  return ownerOf(pageHost) !== owner;
}

/** The list names some public suffixes, such as `*.net.pl`, under which every site has an owner of its own. */
function ownerOf(hostname: string): ReturnType<ThirdParties['getEntity']> {
  const owner = thirdParties().getEntity(hostname);
  const site = owner && registrableDomain(hostname);
  return owner?.domains.some((domain) => `.${domain}`.endsWith(`.${site}`)) ? owner : undefined;
}
