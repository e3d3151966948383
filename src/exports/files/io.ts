import { closeSync, openSync, readSync, writeSync } from 'node:fs';

const CHUNK_BYTES = 256 * 1024;

export function withFile<T>(path: string, flags: string, use: (descriptor: number) => T): T {
  const descriptor = openSync(path, flags);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function readAt(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
}

/** Gives the position after what it wrote. */
export function writeAt(descriptor: number, position: number, data: string | Buffer): number {
  const bytes = typeof data === 'string' ? Buffer.from(data) : data;
  for (let written = 0; written < bytes.length; ) {
    written += writeSync(descriptor, bytes, written, bytes.length - written, position + written);
  }
  return position + bytes.length;
}

export function* chunksOf(descriptor: number, start = 0): Generator<[chunk: Buffer, position: number]> {
  for (let position = start; ; ) {
    const chunk = readAt(descriptor, position, CHUNK_BYTES);
    if (chunk.length === 0) return;
    yield [chunk, position];
    position += chunk.length;
  }
}

/** The start of a file as text, without a byte order mark. */
export function headOf(descriptor: number): string {
  return new TextDecoder().decode(readAt(descriptor, 0, CHUNK_BYTES));
}

export function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
