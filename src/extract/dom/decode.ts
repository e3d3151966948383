import { lazyPackage } from '../../util/lazy.js';

const sniffer = lazyPackage<typeof import('encoding-sniffer')>('encoding-sniffer');

/** The types that can declare their own encoding. In any other, a `<meta charset>` is only text. */
const MARKUP = /^\s*($|text\/html|[^;]*[/+]xml)/i;

/** Decodes a body by its byte order mark, its content type's charset or its own declaration, and else as UTF-8. */
export function decodeText(bytes: Uint8Array, contentType = ''): string {
  const charset = contentType.match(/;\s*charset\s*=\s*["']?([^\s"';,]+)/i)?.[1];
  return sniffer().decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), {
    transportLayerEncodingLabel: charset ?? (MARKUP.test(contentType) ? undefined : 'utf-8'),
    defaultEncoding: 'utf-8',
  });
}
