import { randomUUID } from 'node:crypto';
import type { CrawlIdentity, FrontierOptions } from '../../core/contracts/frontier.js';
import type { Logger } from '../../core/contracts/logger.js';
import { SetupError } from '../../core/errors.js';
import type { Tally } from '../../core/stats.js';
import type { Argument, Server } from '../../storage/redis/server.js';
import { abandon, join } from './lua/membership.js';
import { LIFETIME } from './lua/prelude.js';
import { Notifier } from './notifier.js';

/** Once the crawl is over, every script answers with `over` and the final totals alone. */
export type Answer<T> = Partial<T> & { over?: true; totals?: Tally };

const FAULTS = {
  lost: (endpoint: string) =>
    `Redis at ${endpoint} no longer holds this crawl: it lost some or all of its data, or another run took over. ` +
    'Run Redis with "appendonly yes", and start the crawl again.',
  replaced: (endpoint: string) =>
    `This worker was silent for over ${LIFETIME / 1000} s, and another took its place at ${endpoint}. Start it again.`,
  unseeded: (endpoint: string) =>
    `The crawl at ${endpoint} is not whole, as startRequests() failed on another worker. Its log says why.`,
};
type Fault = keyof typeof FAULTS;

interface Joined {
  rivals?: number;
  id: string;
  generation: number;
  number: number;
  discarded: boolean;
  totals: Tally;
}

/** This process's place in a shared crawl: its name there, the scripts it runs and the news it hears. */
export class Member {
  readonly id = randomUUID().slice(-12);
  readonly notifiers = { lease: new Notifier(), room: new Notifier(), all: new Notifier() };
  readonly #server: Server;
  readonly #base: string;
  /** Goes with every call. */
  readonly #context: Record<string, unknown>;
  readonly #unanswered = new Set<number>();
  #serial = 0;
  #generation = 0;
  #hasLeft = false;
  /** How many of this worker's scripts Redis has confirmed as written, now and when the connection last dropped. */
  readonly #writes = { confirmed: 0, beforeOutage: 0 };
  #hear: ((news: unknown) => void) | undefined;

  constructor(server: Server, base: string, { concurrencyPerHost, requestDelay, maxRequests }: FrontierOptions) {
    this.#server = server;
    this.#base = base;
    this.#context = {
      base,
      worker: this.id,
      requestDelay,
      concurrencyPerHost: finite(concurrencyPerHost) ?? Number.MAX_SAFE_INTEGER,
      maxRequests: finite(maxRequests),
    };
  }

  /** Of the crawl's own keys. */
  get prefix(): string {
    return `${this.#base}crawl:${this.#generation}`;
  }

  async join(version: string, logger: Logger): Promise<{ identity: CrawlIdentity; totals: Tally }> {
    const { commands, messages, endpoint } = this.#server;
    commands.on('close', () => {
      this.#writes.beforeOutage = this.#writes.confirmed;
    });
    messages.on('message', (channel: string, topic: string) => {
      if (channel === this.#newsChannel) this.#onNews(topic);
      else if (topic === 'lease' || topic === 'room') this.notifiers[topic].notify();
      else this.ringAll();
    });
    await this.#server.guard(messages.subscribe(`${this.#base}all`, `${this.#base}${this.id}`));

    const proposed = randomUUID();
    const { rivals, id, generation, number, discarded, totals } = await this.#evaluate<Joined>(join, {
      crawl: proposed,
      version,
    });
    if (rivals) {
      throw new SetupError(
        `The crawl at ${endpoint} is being run by ${rivals} worker(s) with a different version of this spider. ` +
          `Run the same code everywhere, or stop them first; a killed worker counts for ${LIFETIME / 1000} s more.`,
      );
    }
    if (discarded)
      logger.warn(`An unfinished crawl at ${endpoint} was left by another version of this spider. Starting afresh.`);
    this.#generation = generation;
    Object.assign(this.#context, { crawl: id, number, prefix: `${this.prefix}:` });
    if (id === proposed) await this.sweep(generation - 1);
    return { identity: { id, resumed: id !== proposed, worker: number }, totals };
  }

  /** Sends plain data to the other workers that are connected now. */
  async tell(news: unknown): Promise<void> {
    await this.#server.guard(this.#server.commands.publish(this.#newsChannel, JSON.stringify({ from: this.id, news })));
  }

  async listen(hear: (news: unknown) => void): Promise<void> {
    this.#hear = hear;
    await this.#server.guard(this.#server.messages.subscribe(this.#newsChannel));
  }

  ringAll(): void {
    for (const notifier of Object.values(this.notifiers)) notifier.notify();
  }

  /** For scripts that do no harm when a reconnection sends them again. */
  async run<T>(script: string, call: object = {}, args: Argument[] = []): Promise<Answer<T>> {
    if (this.#hasLeft) return { over: true } as Answer<T>;
    const answer = await this.#evaluate<Answer<T> & { fault?: Fault }>(script, call, args);
    if (!answer.fault) return answer;
    if (answer.fault === 'lost') await this.#evaluate(abandon, {});
    throw new SetupError(FAULTS[answer.fault](this.#server.endpoint));
  }

  /** For scripts that count. Redis keeps each answer until a later call says that it has arrived. */
  async runOnce<T>(script: string, call: object, args?: Argument[]): Promise<Answer<T>> {
    const serial = ++this.#serial;
    const [oldest = serial] = this.#unanswered;
    this.#unanswered.add(serial);
    try {
      return await this.run<T>(script, { ...call, serial, answered: oldest - 1 }, args);
    } finally {
      this.#unanswered.delete(serial);
    }
  }

  /** A later script would make it a member again. */
  fallSilent(): void {
    this.#hasLeft = true;
    this.ringAll();
  }

  /** Deletes the keys of crawls up to a generation. Each run has a new one, so this cannot touch a later run. */
  async sweep(generation = this.#generation): Promise<void> {
    const { commands } = this.#server;
    const start = `${this.#base}crawl:`;
    let cursor = '0';
    do {
      const [next, keys] = await this.#server.guard(commands.scan(cursor, 'MATCH', `${start}*`, 'COUNT', 1000));
      const old = keys.filter((key) => Number.parseInt(key.slice(start.length), 10) <= generation);
      if (old.length > 0) await this.#server.guard(commands.unlink(old));
      cursor = next;
    } while (cursor !== '0');
  }

  /** Named after the crawl, since channels are common to all of a server's databases. */
  get #newsChannel(): string {
    return `${this.#base}news:${this.#context.crawl}`;
  }

  #onNews(message: string): void {
    const { from, news } = JSON.parse(message);
    if (from !== this.id) this.#hear?.(news);
  }

  async #evaluate<T>(script: string, call: object, args: Argument[] = []): Promise<T> {
    const reply = await this.#server.evaluate(script, [JSON.stringify({ ...this.#context, ...call }), ...args]);
    const [answer, before = Infinity, after = 0] = reply as [string, number?, number?];
    // Redis has gone back to an older snapshot, or to a replica that was behind.
    if (before < this.#writes.beforeOutage) return { fault: 'lost' } as T;
    this.#writes.confirmed = Math.max(this.#writes.confirmed, after);
    return JSON.parse(answer);
  }
}

/** JSON has no Infinity. */
export function finite(value: number | undefined): number | undefined {
  return Number.isFinite(value) ? value : undefined;
}
