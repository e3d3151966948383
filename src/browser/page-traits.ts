import { digest } from '../core/fingerprint.js';
import type { Content, QueryTrace } from '../extract/index.js';

const TAG = /<([a-z][^\s/<>]*)([^<>]*)>/gi;
const ATTRIBUTE = /([^\s=/"']+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']*)))?/g;
const LITERAL = /"[^"\n]*"|'[^'\n]*'|\d+/g;

/**
 * What a plain page is built of, apart from its text: its scripts, the names in its markup, and which of the callback's
 * queries find nothing in it. A page that needs a browser nearly always has a trait that whole pages lack. Undefined
 * when no query finds anything.
 */
export function traitsOf(html: string, content: Content, probes: Iterable<QueryTrace>): Set<string> | undefined {
  const traits = new Set<string>();
  let scriptEnd = 0;
  for (const { 0: tag, 1: name = '', 2: attributes = '', index } of html.matchAll(TAG)) {
    if (index < scriptEnd) continue;
    const isScript = name.toLowerCase() === 'script';
    traits.add(name);
    for (const [, attribute = '', ...values] of attributes.matchAll(ATTRIBUTE)) {
      const isName = attribute === 'class' || attribute === 'id' || (isScript && attribute === 'src');
      const words = isName ? values.join('').replace(/\d+/g, '').split(/\s+/) : [''];
      for (const word of words) traits.add(`${name} ${attribute} ${word}`);
    }
    if (!isScript) continue;
    const close = html.indexOf('</script', index);
    scriptEnd = close < 0 ? html.length : close;
    if (!/json/i.test(attributes)) traits.add(digest(html.slice(index + tag.length, scriptEnd).replace(LITERAL, '')));
  }
  const asked = [...probes];
  const unanswered = asked.filter((probe) => !probe.isFoundIn(content)).map(({ query }) => query);
  return unanswered.length === asked.length ? undefined : traits.add(`nothing for ${unanswered.sort()}`);
}
