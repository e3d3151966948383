import { createHash } from 'node:crypto';
import { closeSync, fsyncSync, openSync, rmSync } from 'node:fs';
import type { BodySink } from '../../core/contracts/client.js';
import { FetchError, messageOf } from '../../core/errors.js';
import { writeAt } from '../files/io.js';

/** A download on its way to the disk. Each write blocks, so the network cannot run ahead and fill the memory. */
export class FileDraft implements BodySink {
  readonly path: string;
  readonly #maxSize: number;
  size = 0;
  #hash = createHash('sha256');
  #descriptor: number | undefined;

  constructor(path: string, maxSize: number) {
    this.path = path;
    this.#maxSize = maxSize;
  }

  get hasStarted(): boolean {
    return this.#descriptor !== undefined;
  }

  start(statedSize = 0): void {
    this.discard();
    this.#checkSize(statedSize);
    this.size = 0;
    this.#hash = createHash('sha256');
    this.#descriptor = this.#onDisk(() => openSync(this.path, 'wx'));
  }

  write(chunk: Buffer): void {
    this.#checkSize(this.size + chunk.length);
    this.#hash.update(chunk);
    this.size = this.#onDisk(() => writeAt(this.#descriptor as number, this.size, chunk));
  }

  /** Makes the bytes safe, and gives their digest. */
  finish(): string {
    fsyncSync(this.#descriptor as number);
    this.#close();
    return this.#hash.digest('hex');
  }

  discard(): void {
    this.#close();
    rmSync(this.path, { force: true });
  }

  #close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #checkSize(size: number): void {
    if (size <= this.#maxSize) return;
    throw new FetchError('too-large', `The file is larger than the limit of ${this.#maxSize} bytes ("maxSize").`);
  }

  #onDisk<T>(work: () => T): T {
    try {
      return work();
    } catch (cause) {
      throw new FetchError('invalid', `The file cannot be written: ${messageOf(cause)}.`, { cause });
    }
  }
}
