import type {
  CrawlIdentity,
  Entry,
  Frontier,
  FrontierOptions,
  HostPace,
  Lease,
  RequestCodec,
  Work,
} from '../../core/contracts/frontier.js';
import type { Logger } from '../../core/contracts/logger.js';
import { messageOf } from '../../core/errors.js';
import { addTally, type Tally } from '../../core/stats.js';
import type { Peers } from '../../storage/redis/peers.js';
import type { RedisStore } from '../../storage/redis/redis-store.js';
import type { Server } from '../../storage/redis/server.js';
import { endsWithin, unlessAborted } from '../../util/waiting.js';
import { areStartRequests, claimOf, LOOK_AHEAD } from '../admission.js';
import { Committer } from './committer.js';
import { Dispatcher } from './dispatch.js';
import { type HeldJob, Jobs } from './jobs.js';
import { beat, claimRole, finishSeeding, leave } from './lua/membership.js';
import { closure, pace, sent, turn } from './lua/pacing.js';
import { LIFETIME } from './lua/prelude.js';
import { claimPage, giveBack, room } from './lua/work.js';
import { type Answer, finite, Member } from './member.js';
import type { Notifier } from './notifier.js';

const HEARTBEAT_INTERVAL = LIFETIME / 6;
/** A worker that is told to stop does not wait longer for a Redis that is away. */
const LEAVING_TIMEOUT = 3000;
const LONGEST_WAIT = Number.MAX_SAFE_INTEGER;

export interface RedisFrontierParts {
  peers: Peers;
  server: Server;
  store: RedisStore;
  /** The prefix of all the spider's keys. */
  base: string;
  spiderVersion: string;
  options: FrontierOptions;
  codec: RequestCodec;
  logger: Logger;
}

interface Joined {
  jobs: Jobs;
  committer: Committer;
  dispatcher: Dispatcher;
}

/** The frontier of a crawl that many processes share. */
export class RedisFrontier implements Frontier {
  readonly #parts: RedisFrontierParts;
  readonly #member: Member;
  readonly #leases = new Map<Lease, HeldJob>();
  #joined: Joined | undefined;
  #heartbeat: NodeJS.Timeout | undefined;
  #search: Promise<unknown> = Promise.resolve();
  #closing: Promise<void> | undefined;
  #isRereading = false;

  constructor(parts: RedisFrontierParts) {
    this.#parts = parts;
    this.#member = new Member(parts.server, parts.base, parts.options);
  }

  /** For use once the frontier is open. */
  get workerChannel(): Pick<Member, 'tell' | 'listen'> {
    return this.#member;
  }

  async open(): Promise<CrawlIdentity> {
    const { peers, server, store, spiderVersion, options, codec, logger } = this.#parts;
    const member = this.#member;
    const { identity, totals } = await member.join(spiderVersion, logger);
    const jobs = new Jobs(peers, server, member.prefix, logger);
    const committer = new Committer({ member, jobs, server, store, codec, options });
    this.#joined = { jobs, committer, dispatcher: new Dispatcher(member, jobs, committer) };
    await jobs.start(() => member.notifiers.lease.notify());
    if (identity.resumed) options.onTotals(totals);
    await this.#beat();
    return identity;
  }

  claimSeeding(signal: AbortSignal): Promise<boolean> {
    return this.#claim('seeder', signal);
  }

  async wantsMore(signal: AbortSignal): Promise<void> {
    await this.#askUntil(this.#member.notifiers.room, signal, async () => {
      const { hasRoom, over } = await this.#member.run<{ hasRoom: true }>(room);
      return hasRoom ?? over;
    });
  }

  async finishSeeding(isWhole = true): Promise<void> {
    await this.#member.run(finishSeeding, { isWhole });
  }

  async add(entries: readonly Entry[]): Promise<Tally> {
    const isRereading = this.#isRereading && areStartRequests(entries);
    const admitted: Tally = {};
    // In parts, since each script reads the answers to those that are still under way.
    for (let start = 0; start < entries.length; start += LOOK_AHEAD) {
      const work = { children: entries.slice(start, start + LOOK_AHEAD), changes: [], tally: {} };
      addTally(admitted, await this.#crawl.committer.commit(work, undefined, isRereading));
    }
    return admitted;
  }

  async claimPage(page: string, { key }: Lease): Promise<boolean> {
    const names = { page: `seen:${page}`, claim: `seen:${claimOf(page, key)}` };
    const { isMine } = await this.#member.run<{ isMine: boolean }>(claimPage, {
      ...names,
      reads: Object.values(names),
    });
    return isMine === true;
  }

  async lease(signal: AbortSignal): Promise<Lease | undefined> {
    const search = this.#findLease(signal);
    this.#search = search.catch(() => {});
    return unlessAborted(search, signal, () => undefined);
  }

  async takeTurn(host: string, maxWait: number, signal: AbortSignal): Promise<boolean> {
    type Turn = { refused: true; isSpaced: boolean; booked: number; wait: number };
    const call = { host, reads: [`host:${host}`], maxWait: finite(maxWait), booked: undefined as number | undefined };
    return this.#askUntil(this.#member.notifiers.all, signal, async () => {
      const { refused, over, isSpaced, booked, wait } = await this.#member.run<Turn>(turn, call);
      call.booked = booked;
      if (isSpaced) this.#member.run(sent, { host }).catch((error) => this.#note(error));
      return wait ?? !(refused || over);
    });
  }

  async pace(host: string, { delay, pausedUntil, closedUntil }: HostPace): Promise<void> {
    const timeTo = (moment?: number): number | undefined => moment && Math.min(moment - Date.now(), LONGEST_WAIT);
    await this.#member.run(pace, {
      host,
      delay: delay && Math.min(delay, LONGEST_WAIT),
      pausedFor: timeTo(pausedUntil),
      closedFor: timeTo(closedUntil),
      closedUntil: closedUntil && Math.min(closedUntil, LONGEST_WAIT),
    });
  }

  async closedUntil(host: string): Promise<number | undefined> {
    return (await this.#member.run<{ closedUntil: number }>(closure, { host })).closedUntil;
  }

  async commit(work: Work, lease?: Lease): Promise<Tally> {
    return this.#crawl.committer.commit(work, lease && this.#end(lease));
  }

  async defer(lease: Lease, { delay, tries, tally }: Parameters<Frontier['defer']>[1]): Promise<void> {
    const job = this.#end(lease);
    if (!job) return;
    await this.#crawl.jobs.putBack(job, delay, tries);
    const retryAt = delay > 0 ? Math.ceil(Date.now() + delay) + 1 : undefined;
    await this.#member.runOnce(giveBack, { token: job.token, tally, retryAt });
  }

  /** The others wait until the crawl is closed, so that they can take over, and so that they learn its last totals. */
  claimEnding(signal: AbortSignal): Promise<boolean> {
    return this.#claim('ender', signal);
  }

  close(finished: boolean): Promise<void> {
    this.#closing ??= this.#close(finished);
    return this.#closing;
  }

  get #crawl(): Joined {
    if (!this.#joined) throw new Error('The frontier is not open.');
    return this.#joined;
  }

  #end(lease: Lease): HeldJob | undefined {
    const job = this.#leases.get(lease);
    this.#leases.delete(lease);
    return job;
  }

  async #findLease(signal: AbortSignal): Promise<Lease | undefined> {
    const grant = await this.#crawl.dispatcher.next(signal);
    if (!grant) return undefined;
    const { key, host, request: encoded, tries = { failed: 0, blocked: 0 } } = grant.job.data;
    const request = this.#parts.codec.decode(Buffer.from(encoded, 'base64'));
    const lease = { id: grant.job.id, request, key, host, tries, hostClosedUntil: grant.closedUntil };
    this.#leases.set(lease, grant.job);
    if (!signal.aborted) return lease;
    await this.defer(lease, { delay: 0, tries, tally: {} });
    return undefined;
  }

  async #claim(role: 'seeder' | 'ender', signal: AbortSignal): Promise<boolean> {
    return this.#askUntil(this.#member.notifiers.all, signal, async () => {
      const answer = await this.#member.run<{ mine: true; takenOver: boolean; settled: true }>(claimRole, { role });
      if (role === 'ender') this.#report(answer);
      else this.#isRereading = answer.takenOver === true;
      return answer.settled || answer.over ? false : answer.mine;
    });
  }

  /** Asks again at each notify, or after the milliseconds that it got, until it gets a yes or a no. */
  #askUntil(
    notifier: Notifier,
    signal: AbortSignal,
    ask: () => Promise<boolean | number | undefined>,
  ): Promise<boolean> {
    const keepAsking = async (): Promise<boolean> => {
      while (!signal.aborted) {
        const count = notifier.count;
        const answer = await ask();
        if (typeof answer === 'boolean') return answer;
        await notifier.wait(count, signal, answer);
      }
      return false;
    };
    return unlessAborted(keepAsking(), signal, () => false);
  }

  async #beat(): Promise<void> {
    if (this.#closing) return;
    const { jobs, committer } = this.#crawl;
    try {
      const [{ adopted }] = await Promise.all([this.#member.run<{ adopted: string[] }>(beat), jobs.renewLocks()]);
      if (adopted) await committer.postAdopted(adopted);
    } catch (error) {
      this.#note(error);
    }
    // News is lost while the connection is down, and a fault must reach the calls that wait.
    this.#member.ringAll();
    if (!this.#closing) this.#heartbeat = setTimeout(() => this.#beat(), HEARTBEAT_INTERVAL);
  }

  async #close(finished: boolean): Promise<void> {
    clearTimeout(this.#heartbeat);
    if (!this.#joined) return;
    const { jobs } = this.#joined;
    let isOver = false;
    const leaving = (async () => {
      await endsWithin(LEAVING_TIMEOUT / 3, this.#search);
      await Promise.all([...jobs.held].map((job) => jobs.putBack(job)));
      const answering = this.#member.run(leave, { finished });
      this.#member.fallSilent();
      const answer = await answering;
      this.#report(answer);
      isOver = answer.over === true;
    })();
    try {
      if (finished) await leaving;
      else
        await endsWithin(
          LEAVING_TIMEOUT,
          leaving.catch((error) => this.#note(error)),
        );
    } finally {
      this.#member.fallSilent();
      await endsWithin(LEAVING_TIMEOUT / 3, jobs.close());
    }
    // Every worker sweeps, as BullMQ may have written a key since the first one did.
    if (isOver) await this.#member.sweep();
  }

  #report({ totals }: Answer<object>): void {
    if (totals) this.#parts.options.onTotals(totals);
  }

  /** For background work. What lasts comes up again in a call that someone awaits. */
  #note(error: unknown): void {
    this.#parts.logger.debug(messageOf(error));
  }
}
