import { lazyPackage } from '../../util/lazy.js';

const sniffer = lazyPackage<typeof import('encoding-sniffer')>('encoding-sniffer');

/** Decodes a body by its byte order mark, its content type's charset or its own declaration, and else as UTF-8. */
export function decodeText(bytes: Uint8Array, contentType?: string): string {
  return sniffer().decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), {
    transportLayerEncodingLabel: contentType?.match(/;\s*charset\s*=\s*["']?([^\s"';,]+)/i)?.[1],
    defaultEncoding: 'utf-8',
  });
}
