import { digest } from '../../core/fingerprint.js';
import { shortDigest } from '../noise/values.js';

const SCRIPT = /<script\b([^<>]*)>(.*?)(?:<\/script\s*>|$)/gis;
const CODE_TAG =
  /<link\b(?=[^<>]*\brel=["']?(?:stylesheet|modulepreload|preload|prefetch))[^<>]*>|<style\b.*?(?:<\/style\s*>|$)|<!--.*?(?:-->|$)|<meta name="(?:generator|version|build|release)[^<>]*>/gis;
/** In a script's text: the name of a file of code, and what frameworks call a build. */
const CODE_NAME = /(?<![\w.~-])[\w.~-]+\.(?:m?js|css)\b|\b(?:buildId|b|release|commit)\\?":\\?"[\w.-]+/g;

/** Digests of a document's parts, which tell whether a later one differs only in its code. */
export interface DocumentParts {
  /** Its markup, with the data in its JSON scripts. */
  content: string;
  /** Its styles, and all that names a script or a build. */
  code: string;
  /** Each other inline script, which may be code or the page's own data. */
  inline: string[];
}

/** Nothing is left out but the nonce. What is wrongly taken for code only makes the page unlike all others. */
export function partsOf(html: string): DocumentParts {
  const code: string[] = [];
  const inline: string[] = [];
  const asCode = (piece: string): string => {
    code.push(piece);
    return '';
  };
  const nonce = /\snonce="([^"]{8,})"/.exec(html)?.[1];
  const content = (nonce ? html.replaceAll(nonce, '') : html)
    .replace(SCRIPT, (script, attributes: string, text: string) => {
      if (/\ssrc\s*=|importmap/i.test(attributes)) return asCode(script);
      const rest = attributes + text.replace(CODE_NAME, asCode);
      if (/json/i.test(attributes)) return digest(rest);
      inline.push(shortDigest(rest));
      return '';
    })
    .replace(CODE_TAG, asCode);
  // A build that has one more script also has one more line.
  return { content: digest(content.replace(/>\s*\n\s*</g, '>\n<')), code: digest(code.join()), inline };
}

/** Equal for pages whose documents changed in the same way. Undefined when more than the code has changed. */
export function codeChangeOf(old: DocumentParts, fresh: DocumentParts): string | undefined {
  const only = (one: DocumentParts, other: DocumentParts): string[] =>
    one.inline.filter((script) => !other.inline.includes(script));
  const scripts = [only(old, fresh), only(fresh, old)];
  // An inline script that changes while all other code stays is more likely to hold data.
  if (old.content !== fresh.content || (old.code === fresh.code && scripts.flat().length > 0)) return undefined;
  return JSON.stringify([old.code, fresh.code, scripts]);
}
