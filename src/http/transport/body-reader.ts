import type { Transform } from 'node:stream';
import { createBrotliDecompress, createGunzip, createInflate, createInflateRaw, type ZlibOptions } from 'node:zlib';
import { FetchError } from '../../core/errors.js';
import { gunzipIntact } from '../../util/gzip.js';

const MAX_CODINGS = 5;
/** What compression can add to a body that it fails to shrink. */
const FRAMING_SHARE = 1.01;
const FRAMING_BYTES = 1024;
/** About how much HTML grows when it is decompressed. */
const USUAL_EXPANSION = 8;
const SMALLEST_OUTPUT_BYTES = 16 * 1024;
const LARGEST_OUTPUT_BYTES = 512 * 1024;
/** Of a compressed body, in case it has to be read again. */
const MOST_BYTES_KEPT = 32 * 1024 * 1024;
const DECODERS = new Map<string, (options: ZlibOptions, firstByte: number) => Transform>([
  ['gzip', (options) => createGunzip(options)],
  ['x-gzip', (options) => createGunzip(options)],
  ['br', ({ chunkSize }) => createBrotliDecompress({ chunkSize })],
  // Some servers leave out the zlib wrapper, whose first byte always ends in 8.
  ['deflate', (options, firstByte) => ((firstByte & 0x0f) === 8 ? createInflate : createInflateRaw)(options)],
]);

interface Sink {
  write(chunk: Buffer): void;
  end(): void;
}

export interface BodyListener {
  onBody(body: Buffer): void;
  onFailure(error: FetchError): void;
}

export function tooLarge(limit: number): FetchError {
  return new FetchError('too-large', `The body is larger than the limit of ${limit} bytes ("maxBodySize").`);
}

/** Decompresses a body as it arrives, so that one past the limit is refused without being held. */
export class BodyReader implements Sink {
  readonly #listener: BodyListener;
  readonly #limit: number;
  readonly #decoders: Transform[] = [];
  readonly #input: Sink;

  /** Throws a FetchError for an encoding that cannot be read. With an `output`, the body goes there and is not held. */
  constructor(contentEncoding: string | undefined, limit: number, listener: BodyListener, output?: Sink['write']) {
    this.#listener = listener;
    this.#limit = limit;
    const chunks: Buffer[] = [];
    const end = (): void => listener.onBody(Buffer.concat(chunks));
    let input = this.#bounded({ write: output ?? ((chunk) => chunks.push(chunk)), end }, limit);
    for (const coding of codingsOf(contentEncoding)) {
      input = this.#bounded(this.#decoding(coding, input), limit * FRAMING_SHARE + FRAMING_BYTES);
    }
    this.#input = input;
  }

  write(chunk: Buffer): void {
    if (chunk.length > 0) this.#input.write(chunk);
  }

  end(): void {
    this.#input.end();
  }

  destroy(): void {
    for (const decoder of this.#decoders) decoder.destroy();
  }

  #bounded(next: Sink, most: number): Sink {
    let size = 0;
    const write = (chunk: Buffer): void => {
      size += chunk.length;
      if (size > most) this.#listener.onFailure(tooLarge(this.#limit));
      else next.write(chunk);
    };
    return { write, end: next.end };
  }

  #decoding(coding: string, next: Sink): Sink {
    let decoder: Transform | undefined;
    const received: Buffer[] = [];
    let [bytesIn, bytesOut] = [0, 0];
    const onError = (cause: Error): void => {
      const most = Math.min(this.#limit, MOST_BYTES_KEPT * USUAL_EXPANSION);
      const whole =
        coding.endsWith('gzip') && bytesIn <= MOST_BYTES_KEPT && gunzipIntact(Buffer.concat(received), most);
      if (whole) {
        next.write(whole.subarray(bytesOut));
        next.end();
      } else {
        const message = `The ${coding} body is damaged or cut short (${cause.message}).`;
        this.#listener.onFailure(new FetchError('network', message, { cause }));
      }
    };
    const onData = (chunk: Buffer): void => {
      bytesOut += chunk.length;
      next.write(chunk);
    };
    const start = (first: Buffer): Transform => {
      // Each piece of output costs a round trip to another thread.
      const chunkSize = Math.min(Math.max(first.length * USUAL_EXPANSION, SMALLEST_OUTPUT_BYTES), LARGEST_OUTPUT_BYTES);
      const created = DECODERS.get(coding)?.({ chunkSize }, first[0] ?? 0) as Transform;
      this.#decoders.push(created);
      return created.on('data', onData).on('end', next.end).on('error', onError);
    };
    return {
      write(chunk: Buffer): void {
        bytesIn += chunk.length;
        if (bytesIn <= MOST_BYTES_KEPT) received.push(chunk);
        decoder ??= start(chunk);
        decoder.write(chunk);
      },
      end: () => (decoder ? decoder.end() : next.end()),
    };
  }
}

function codingsOf(contentEncoding: string | undefined): string[] {
  if (!contentEncoding) return [];
  const names = contentEncoding.split(',').map((name) => name.trim().toLowerCase());
  if (names.includes('zstd')) {
    throw new FetchError('invalid', 'The body is in zstd, which cannot be read. Leave it out of Accept-Encoding.');
  }
  // Browsers pass over names that are no compression, such as "identity" or a misplaced "utf-8".
  const codings = names.filter((name) => DECODERS.has(name));
  if (codings.length <= MAX_CODINGS) return codings;
  throw new FetchError('too-large', `The body is compressed more than ${MAX_CODINGS} times over.`);
}
