import { withoutQuery } from '../extract/dom/urls.js';
import { lazyPackage } from '../util/lazy.js';

const picomatch = lazyPackage<typeof import('picomatch')>('picomatch');

/** A glob may leave out the query, and one that starts with a slash the origin. Without `**`, a star crosses slashes. */
export function urlGlob(glob: string): (url: string) => boolean {
  const isMatch = picomatch()(glob, { dot: true, bash: !glob.includes('**'), nonegate: true, noextglob: true });
  return (url) => {
    const href = glob.startsWith('/') ? url.replace(/^\w+:\/\/[^/]*/, '') : url;
    // A slash in the query parts no folders.
    const flattened = href.replace(/\?.*/, (query) => query.replaceAll('/', '%2F'));
    return isMatch(href) || isMatch(flattened) || isMatch(withoutQuery(href));
  };
}
