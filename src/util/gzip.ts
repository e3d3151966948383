import { gunzipSync, type InflateRaw, inflateRawSync } from 'node:zlib';

const [HAS_HEADER_CRC, HAS_EXTRA, HAS_NAME, HAS_COMMENT] = [2, 4, 8, 16];
const FIXED_HEADER_BYTES = 10;
const TRAILER_BYTES = 8;

/**
 * Unpacks a gzip stream, whatever follows its end, such as a cache's comment: browsers ignore that, and zlib calls it
 * damage. Undefined if the stream itself is damaged, or unpacks to more than `maxOutputLength`.
 */
export function gunzipIntact(gzip: Buffer, maxOutputLength: number): Buffer | undefined {
  try {
    return gunzipSync(withoutTrailingBytes(gzip, maxOutputLength));
  } catch {
    return undefined;
  }
}

function withoutTrailingBytes(gzip: Buffer, maxOutputLength: number): Buffer {
  let end = 0;
  let room = maxOutputLength;
  do {
    const flags = gzip.readUInt8(end + 3);
    end += FIXED_HEADER_BYTES;
    if (flags & HAS_EXTRA) end += 2 + gzip.readUInt16LE(end);
    for (const text of [HAS_NAME, HAS_COMMENT]) if (flags & text) end = gzip.indexOf(0, end) + 1 || gzip.length;
    if (flags & HAS_HEADER_CRC) end += 2;
    // With `info`, zlib tells how much of its input it has used.
    const inflated = inflateRawSync(gzip.subarray(end), { info: true, maxOutputLength: room });
    const { buffer, engine } = inflated as unknown as { buffer: Buffer; engine: InflateRaw };
    room -= buffer.length;
    end += engine.bytesWritten + TRAILER_BYTES;
  } while (gzip[end] === 0x1f && gzip[end + 1] === 0x8b);
  return gzip.subarray(0, end);
}
