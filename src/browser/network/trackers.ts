import { createRequire } from 'node:module';
import { isIP } from 'node:net';

const TRACKING_CATEGORIES = new Set(['ad', 'analytics', 'tag-manager']);

/** The list files these under analytics or ads, yet they serve reviews, search results, logins or whole pages. */
const CONTENT_SERVICES = new Set([
  ...['Bazaarvoice', 'PowerReviews', 'Feefo.com', 'Reevoo', 'Reviews.co.uk', 'Reviews.io', 'Stamped.io', 'eKomi'],
  ...['Trust Pilot', 'Net Reviews', 'Searchanise', 'Clerk.io ApS', 'Nosto', 'BloomReach', 'Reflektion', 'Certona'],
  ...['RichRelevance', 'Apptus eSales', 'epoq internet services', 'Flixmedia', 'Sellpoints', 'Flipp', 'HERE'],
  ...['Okta', 'Gigya', 'Janrain', 'LoginRadius', 'Google AMP', 'Salesforce', 'Unbounce', 'Wayfair', 'The Guardian'],
]);

type ThirdParties = typeof import('third-party-web');
let thirdParties: ThirdParties | undefined;

/** Whether a URL belongs to a known analytics, ad or tag service other than the page's own owner. */
export function isTracker(url: string, pageUrl: string): boolean {
  const hostname = URL.parse(url)?.hostname;
  if (!hostname || hostname === new URL(pageUrl).hostname || isIP(hostname)) return false;
  thirdParties ??= createRequire(import.meta.url)('third-party-web/nostats-subset') as ThirdParties;
  const owner = thirdParties.getEntity(hostname);
  if (!owner || !TRACKING_CATEGORIES.has(owner.category) || CONTENT_SERVICES.has(owner.name)) return false;
  return thirdParties.getEntity(new URL(pageUrl).hostname) !== owner;
}
