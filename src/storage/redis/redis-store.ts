import { deserialize, serialize } from 'node:v8';
import type { StateChange, Store } from '../../core/contracts/store.js';
import { messageOf, SetupError } from '../../core/errors.js';
import type { Argument, Server } from './server.js';

/** Covers every key of a spider, those of its crawls included. */
const FORMAT = 3;
const PAGE_OF_ENTRIES = 200;

/** Takes a key, a field and a value for each change, from ARGV[first] on. An empty value deletes. */
export const applyChanges = (first: number): string => `
for index = ${first}, #ARGV, 3 do
  if ARGV[index + 2] == '' then redis.call('HDEL', ARGV[index], ARGV[index + 1])
  else redis.call('HSET', ARGV[index], ARGV[index + 1], ARGV[index + 2]) end
end`;

const WRITE = applyChanges(1);

/** Starts a spider's keys. It is escaped, so that no name is a pattern for SCAN or the start of another spider's keys. */
export function keyBaseOf(name: string): string {
  return `reprise:{${name.replace(/[^\w.-]/g, (character) => `%${character.charCodeAt(0).toString(16)};`)}}:`;
}

/** What outlives a run, as one Redis hash for each space. Keys are stored as JSON, so any string comes back the same. */
export class RedisStore implements Store {
  readonly #server: Server;
  readonly #base: string;

  constructor(server: Server, base: string) {
    this.#server = server;
    this.#base = base;
  }

  async exists(): Promise<boolean> {
    return (await this.#server.guard(this.#server.commands.exists(`${this.#base}head`))) > 0;
  }

  async checkFormat(): Promise<void> {
    const { commands, endpoint } = this.#server;
    await this.#server.guard(commands.hsetnx(`${this.#base}head`, 'format', FORMAT));
    const format = await this.#server.guard(commands.hget(`${this.#base}head`, 'format'));
    if (Number(format) <= FORMAT) return;
    throw new SetupError(
      `The keys ${this.#base}* at ${endpoint} were written by a newer Reprise (format ${format}; this one reads up to ${FORMAT}). ` +
        'Upgrade reprise-crawler, or give the spider another name.',
    );
  }

  async get<T>(space: string, key: string): Promise<T | undefined> {
    const value = await this.#server.guard(this.#server.commands.hgetBuffer(this.#hash(space), JSON.stringify(key)));
    return value ? this.#decode(space, value) : undefined;
  }

  async *entries<T>(space: string): AsyncIterable<[key: string, value: T]> {
    for await (const batch of this.#scan(space))
      for (const [key, value] of batch) yield [key, this.#decode(space, value)];
  }

  async *keys(space: string): AsyncIterable<string[]> {
    for await (const batch of this.#scan(space)) yield batch.map(([key]) => key);
  }

  async write(changes: readonly StateChange[]): Promise<void> {
    if (changes.length > 0) await this.#server.evaluate(WRITE, this.encode(changes));
  }

  /** As `applyChanges` takes them. */
  encode(changes: readonly StateChange[]): Argument[] {
    return changes.flatMap(({ space, key, value }) => [
      this.#hash(space),
      JSON.stringify(key),
      value === undefined ? '' : serialize(value),
    ]);
  }

  async *#scan(space: string): AsyncGenerator<[key: string, value: Buffer][]> {
    // HSCAN may give a field twice.
    const given = new Set<string>();
    let cursor = '0';
    do {
      const scan = this.#server.commands.hscanBuffer(this.#hash(space), cursor, 'COUNT', PAGE_OF_ENTRIES);
      const [next, pairs] = await this.#server.guard(scan);
      cursor = String(next);
      const batch: [string, Buffer][] = [];
      for (let index = 0; index < pairs.length; index += 2) {
        const key: string = JSON.parse(String(pairs[index]));
        if (!given.has(key)) batch.push([key, pairs[index + 1] as Buffer]);
        given.add(key);
      }
      yield batch;
    } while (cursor !== '0');
  }

  #hash(space: string): string {
    return `${this.#base}store:${space}`;
  }

  #decode<T>(space: string, value: Buffer): T {
    try {
      return deserialize(value);
    } catch (cause) {
      throw new SetupError(
        `A value in ${this.#hash(space)} at ${this.#server.endpoint} cannot be read (${messageOf(cause)}). ` +
          'Run every worker on the same version of Node.js, or delete that key.',
      );
    }
  }
}
