import { usageError } from '../../core/errors.js';
import { redact } from '../../core/url.js';

/** Whether a URL is on one of the domains or under it, on any port. An empty list allows all. */
export function domainFilter(domains: readonly string[]): (url: string) => boolean {
  if (domains.length === 0) return () => true;
  const allowed = new Set(domains.map(domainOf));
  return (url: string): boolean => {
    let name = URL.parse(url)?.hostname.replace(/\.$/, '') ?? '';
    while (!allowed.has(name)) {
      const dot = name.indexOf('.');
      if (dot < 0) return false;
      name = name.slice(dot + 1);
    }
    return true;
  };
}

/** The URL parser brings letter case, international names and IP addresses to the form that links have. */
export function domainOf(entry: string): string {
  const host = entry.trim().replace(/^([a-z]+:\/\/)?(\*?\.)?/i, '');
  const url = URL.parse(`http://${host}`) ?? URL.parse(`http://[${host}]`);
  const name = url?.hostname.replace(/\.$/, '');
  if (name && !/[*,;]/.test(name)) return name;
  throw usageError(
    `Invalid setting "allowedDomains": "${redact(entry)}" is not a host name. Write one an entry, such as "shop.example".`,
  );
}
