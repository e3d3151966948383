import { isUtf8 } from 'node:buffer';
import type { SnifferOptions } from 'encoding-sniffer';
import { lazyPackage } from '../../util/lazy.js';

const sniffer = lazyPackage<typeof import('encoding-sniffer')>('encoding-sniffer');

/** The types that can declare their own encoding. In any other, a `<meta charset>` is only text. */
const MARKUP = /^\s*($|text\/html|[^;]*[/+]xml)/i;
const HTML = /^\s*($|text\/html|application\/xhtml)/i;

/** How far a page that is not UTF-8 is searched for its declaration. Browsers also go past the standard's 1,024 bytes. */
const LONGEST_HEAD = 65_536;

/** Decodes a body by its byte order mark, its content type's charset or its own declaration, and else by its bytes. */
export function decodeText(bytes: Uint8Array, contentType = ''): string {
  return sniffer().decodeBuffer(
    Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength),
    hintsOf(bytes, contentType),
  );
}

/** The encoding that `decodeText` goes by, for a body that is HTML. Any other's links are in UTF-8. */
export function pageEncodingOf(bytes: Uint8Array, contentType = ''): string | undefined {
  return HTML.test(contentType) ? sniffer().getEncoding(bytes, hintsOf(bytes, contentType)) : undefined;
}

function hintsOf(bytes: Uint8Array, contentType: string): SnifferOptions {
  const charset = contentType.match(/;\s*charset\s*=\s*["']?([^\s"';,]+)/i)?.[1];
  if (!charset && HTML.test(contentType) && !isMostlyUtf8(bytes))
    return { defaultEncoding: 'windows-1252', maxBytes: LONGEST_HEAD };
  return {
    transportLayerEncodingLabel: charset ?? (MARKUP.test(contentType) ? undefined : 'utf-8'),
    defaultEncoding: 'utf-8',
  };
}

/** A text that was cut within a character, or has a stray byte, is still UTF-8. */
function isMostlyUtf8(bytes: Uint8Array): boolean {
  if (isUtf8(bytes)) return true;
  let lead = 0;
  for (const [character] of new TextDecoder().decode(bytes).matchAll(/\P{ASCII}/gu))
    lead += character === '\uFFFD' ? -1 : 1;
  return lead >= 0;
}
