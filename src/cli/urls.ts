import { usageError } from '../core/errors.js';
import { digest } from '../core/fingerprint.js';
import { readAddress } from '../spider/seeds/url-list/urls.js';

/** An address as it was typed, where the scheme may be left out. */
export function typedAddress(text: string): string {
  const address = readAddress(text.trim(), false);
  if ('problem' in address) throw usageError(text.trim() === '' ? 'An address is empty.' : address.problem);
  return address.url;
}

/** The same for the same start addresses, in any order and whatever their passwords. */
export function nameOfCrawl(addresses: readonly string[]): string {
  const plain = addresses.map((address) => Object.assign(new URL(address), { password: '' }).href);
  const sorted = [...new Set(plain)].sort();
  const host = URL.parse(sorted[0] ?? '')?.hostname ?? 'crawl';
  return `${host.replace(/[^\w.-]/g, '_').slice(0, 50)}-${digest(sorted.join('\n')).slice(0, 8)}`;
}
