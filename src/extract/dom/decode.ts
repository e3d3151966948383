import type { SnifferOptions } from 'encoding-sniffer';
import { lazyPackage } from '../../util/lazy.js';

const sniffer = lazyPackage<typeof import('encoding-sniffer')>('encoding-sniffer');

/** The types that can declare their own encoding. In any other, a `<meta charset>` is only text. */
const MARKUP = /^\s*($|text\/html|[^;]*[/+]xml)/i;
const HTML = /^\s*($|text\/html|application\/xhtml)/i;

/** Decodes a body by its byte order mark, its content type's charset or its own declaration, and else as UTF-8. */
export function decodeText(bytes: Uint8Array, contentType = ''): string {
  return sniffer().decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), hintsOf(contentType));
}

/** The encoding that `decodeText` goes by, for a body that is HTML. Any other's links are in UTF-8. */
export function pageEncodingOf(bytes: Uint8Array, contentType = ''): string | undefined {
  return HTML.test(contentType) ? sniffer().getEncoding(bytes, hintsOf(contentType)) : undefined;
}

function hintsOf(contentType: string): SnifferOptions {
  const charset = contentType.match(/;\s*charset\s*=\s*["']?([^\s"';,]+)/i)?.[1];
  return {
    transportLayerEncodingLabel: charset ?? (MARKUP.test(contentType) ? undefined : 'utf-8'),
    defaultEncoding: 'utf-8',
  };
}
