import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import type { Logger } from '../../core/contracts/logger.js';
import { Abandoned, isError, messageOf, SetupError } from '../../core/errors.js';
import { endsWithin } from '../../util/waiting.js';
import type { Peers } from './peers.js';

const CONNECT_TIMEOUT = 10_000;
const RECONNECT_DELAY = 500;
/** How long a crawl that was told to stop still waits for an answer. */
const LAST_ANSWER_TIMEOUT = 2500;

export type Argument = string | Buffer;
type ScriptCommand = (...args: unknown[]) => Promise<unknown>;

/** The connections to Redis. Once they are made, commands wait for as long as the server is away, or until a stop. */
export class Server {
  /** Without credentials. */
  readonly endpoint: string;
  readonly commands: Redis;
  readonly messages: Redis;
  readonly #scripts = new Map<string, ScriptCommand>();
  /** How often the connection has dropped. */
  outages = 0;
  readonly #waiting = new Set<(error: Error) => void>();
  #isUp = false;
  #abandonment: Abandoned | undefined;

  constructor({ Redis }: Peers, redisUrl: string) {
    const url = URL.parse(redisUrl);
    // The URL is not quoted, since a password that breaks it could not be found and hidden.
    if (!url?.hostname || !/^rediss?:$/.test(url.protocol) || !/^(\/\d*)?$/.test(url.pathname) || url.hash) {
      throw new SetupError(
        '"redisUrl" must look like redis://:password@host:6379/0, or rediss:// for TLS, with the password percent-encoded.',
      );
    }
    this.endpoint = `${url.protocol}//${url.host}`;
    const isAddress = isIP(url.hostname.replace(/^\[|\]$/g, '')) !== 0;
    this.commands = new Redis(redisUrl, {
      // Node sends no name unless told to, and hosted servers pick their certificate by it.
      ...(url.protocol === 'rediss:' && { tls: { servername: isAddress ? undefined : url.hostname } }),
      lazyConnect: true,
      maxRetriesPerRequest: null,
      // A socket that is already dead never confirms its end, and the wait for that would keep the process alive.
      disconnectTimeout: 100,
      retryStrategy: () => (this.#isUp ? RECONNECT_DELAY : null),
      // After a failover the old primary is a replica: connect again, and send the command again.
      reconnectOnError: ({ message }) => message.includes('READONLY') && 2,
    });
    this.messages = this.commands.duplicate();
  }

  async connect(logger: Logger, stop?: AbortSignal): Promise<void> {
    await Promise.all([this.#reach(this.commands), this.#reach(this.messages)]);
    const policy = /^maxmemory_policy:(\S+)/m.exec(await this.guard(this.commands.info('memory')))?.[1];
    if (policy && policy !== 'noeviction') {
      throw new SetupError(
        `Redis at ${this.endpoint} would evict keys (maxmemory-policy is ${policy}), which would lose pages. ` +
          'Set maxmemory-policy to noeviction.',
      );
    }
    this.#isUp = true;
    if (stop?.aborted) void this.#abandonOnSilence();
    else stop?.addEventListener('abort', () => this.#abandonOnSilence());
    let isAway = false;
    this.commands.on('close', () => this.outages++);
    this.commands.on('reconnecting', () => {
      if (!isAway) logger.warn(`Lost the connection to Redis at ${this.endpoint}. Waiting for it to come back.`);
      isAway = true;
    });
    this.commands.on('ready', () => {
      if (isAway) logger.info(`Redis at ${this.endpoint} is back.`);
      isAway = false;
    });
  }

  /** Sends the script at once, so that calls take effect in the order made. */
  evaluate(lua: string, args: Argument[]): Promise<unknown> {
    let command = this.#scripts.get(lua);
    if (!command) {
      const name = `reprise${this.#scripts.size}`;
      this.commands.defineCommand(name, { lua, numberOfKeys: 0 });
      command = (Reflect.get(this.commands, name) as ScriptCommand).bind(this.commands);
      this.#scripts.set(lua, command);
    }
    return this.guard(command(args));
  }

  /** The cause is left out, because ioredis attaches the failed command, and that may be the one with the password. */
  guard<T>(reply: Promise<T>): Promise<T> {
    const answer = new Promise<T>((resolve, reject) => {
      if (this.#abandonment) reject(this.#abandonment);
      this.#waiting.add(reject);
      reply.then(resolve, reject).finally(() => this.#waiting.delete(reject));
    });
    return answer.catch((error) => {
      if (error instanceof Abandoned || isError(error, SetupError)) throw error;
      const advice = messageOf(error).includes('OOM') ? ' Give it more memory, and run again to continue.' : '';
      throw new SetupError(`Redis at ${this.endpoint} failed: ${messageOf(error)}${advice}`);
    });
  }

  close(): void {
    this.#isUp = false;
    for (const connection of [this.commands, this.messages]) if (connection.status !== 'end') connection.disconnect();
  }

  async #abandonOnSilence(): Promise<void> {
    while (this.#isUp) {
      const hasAnswered = await endsWithin(
        LAST_ANSWER_TIMEOUT,
        this.commands.ping().catch(() => {}),
      );
      if (!hasAnswered) {
        this.#abandonment = new Abandoned(`Redis at ${this.endpoint} does not answer.`);
        for (const reject of this.#waiting) reject(this.#abandonment);
        this.close();
      }
      await sleep(RECONNECT_DELAY, undefined, { ref: false });
    }
  }

  async #reach(connection: Redis): Promise<void> {
    let problem: string | undefined;
    connection.on('error', (error: NodeJS.ErrnoException) => {
      problem ??= error.message || error.code;
    });
    const connecting = connection.connect().catch((error) => {
      problem ??= messageOf(error);
    });
    if (!(await endsWithin(CONNECT_TIMEOUT, connecting))) problem ??= `no answer within ${CONNECT_TIMEOUT / 1000} s`;
    if (problem === undefined) return;
    if (/^(WRONGPASS|NOAUTH)/.test(problem)) {
      throw new SetupError(
        `Redis at ${this.endpoint} refused the login (${problem}). Check the user and password in "redisUrl".`,
      );
    }
    throw new SetupError(`Cannot reach Redis at ${this.endpoint} (${problem}). Start it, or check "redisUrl".`);
  }
}
