import { usageError } from '../../core/errors.js';
import { digest } from '../../core/fingerprint.js';
import { readUrl } from '../../spider/seeds/url-list/urls.js';

/** A URL as it was typed, where the scheme may be left out. */
export function typedUrl(text: string): string {
  const read = readUrl(text.trim(), false);
  if ('problem' in read) throw usageError(text.trim() === '' ? 'A URL is empty.' : read.problem);
  return read.url;
}

/** The same for the same start URLs, in any order and whatever their passwords. */
export function nameOfCrawl(urls: readonly string[]): string {
  const plain = urls.map((url) => Object.assign(new URL(url), { password: '' }).href);
  const sorted = [...new Set(plain)].sort();
  const host = URL.parse(sorted[0] ?? '')?.hostname ?? 'crawl';
  return `${host.replace(/[^\w.-]/g, '_').slice(0, 50)}-${digest(sorted.join('\n')).slice(0, 8)}`;
}
