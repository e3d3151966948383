import type { Job, Queue, Worker } from 'bullmq';
import type { Tries } from '../../core/contracts/frontier.js';
import type { Logger } from '../../core/contracts/logger.js';
import type { Peers } from '../../storage/redis/peers.js';
import type { Server } from '../../storage/redis/server.js';
import { LIFETIME } from './lua/prelude.js';

const QUEUE_NAME = 'jobs';
const STALLED_CHECK_INTERVAL = 2500;
const PARKING_TIME = 10 * 365 * 24 * 3600 * 1000;

export interface JobData {
  key: string;
  host: string;
  rank: number;
  /** Encoded, in base64. */
  request: string;
  tries?: Tries;
}

export type Posting = [id: string, data: JobData];
export type HeldJob = Job<JobData> & { id: string; token: string };

/** The BullMQ queue, driven by hand, as the engine asks for one request at a time. */
export class Jobs {
  readonly held = new Set<HeldJob>();
  readonly #peers: Peers;
  readonly #server: Server;
  readonly #queue: Queue<JobData>;
  readonly #worker: Worker<JobData>;
  #tokens = 0;

  constructor(peers: Peers, server: Server, prefix: string, logger: Logger) {
    this.#peers = peers;
    this.#server = server;
    const shared = { connection: server.commands, prefix };
    // Nobody reads the events.
    this.#queue = new peers.bullmq.Queue(QUEUE_NAME, { ...shared, streams: { events: { maxLen: 100 } } });
    this.#worker = new peers.bullmq.Worker(QUEUE_NAME, null, {
      ...shared,
      lockDuration: LIFETIME,
      stalledInterval: STALLED_CHECK_INTERVAL,
      maxStalledCount: Number.MAX_SAFE_INTEGER,
      removeOnComplete: { count: 0 },
    });
    const note = ({ message }: Error): void => logger.debug(`BullMQ: ${message}`);
    this.#queue.on('error', note);
    this.#worker.on('error', note);
  }

  async start(onRecovered: () => void): Promise<void> {
    this.#worker.on('stalled', onRecovered);
    await this.#server.guard(Promise.all([this.#queue.waitUntilReady(), this.#worker.waitUntilReady()]));
    await this.#worker.startStalledCheckTimer();
  }

  /** BullMQ ignores an id that it already holds. */
  async post(postings: Posting[]): Promise<void> {
    const jobs = postings.map(([jobId, data]) => ({ name: 'page', data, opts: { jobId, priority: data.rank } }));
    await this.#server.guard(this.#queue.addBulk(jobs));
  }

  async take(): Promise<HeldJob | undefined> {
    const token = `${this.#worker.id}:${this.#tokens++}`;
    const job = (await this.#server.guard(this.#worker.getNextJob(token, { block: false }))) as HeldJob | undefined;
    if (job) this.held.add(job);
    return job;
  }

  async renewLocks(): Promise<void> {
    if (this.held.size === 0) return;
    const jobs = [...this.held];
    const tokens = jobs.map(({ token }) => token);
    const ids = jobs.map(({ id }) => id);
    await this.#server.guard(this.#worker.extendJobLocks(ids, tokens, LIFETIME));
  }

  complete(job: HeldJob): Promise<void> {
    return this.#letGo(job, () => job.moveToCompleted(null, job.token, false));
  }

  /** Back to the front of its equals, at once or after a delay. */
  putBack(job: HeldJob, delay = 0, tries?: Tries): Promise<void> {
    return this.#letGo(job, async () => {
      const priority = job.data.rank - 1;
      if (tries) await job.updateData({ ...job.data, tries });
      if (job.priority !== priority) await job.changePriority({ priority });
      await (delay > 0 ? job.moveToDelayed(Math.ceil(Date.now() + delay) + 1, job.token) : job.moveToWait(job.token));
    });
  }

  /** Holds it back until `recall`. */
  park(job: HeldJob): Promise<void> {
    return this.putBack(job, PARKING_TIME);
  }

  /** With `lifo`, BullMQ gives equals the same score, so they go by id, which is by arrival. */
  recall(id: string, rank: number): Promise<void> {
    const job = new this.#peers.bullmq.Job(this.#queue, 'page', {}, {}, id);
    return this.#unlessOvertaken(job.promote().then(() => job.changePriority({ priority: rank - 1, lifo: true })));
  }

  async close(): Promise<void> {
    await Promise.all([this.#worker.close(true), this.#queue.close()]);
  }

  async #letGo(job: HeldJob, move: () => Promise<unknown>): Promise<void> {
    await this.#unlessOvertaken(move());
    this.held.delete(job);
  }

  /** The job has already moved on when its lock ran out, or when a reconnection sent the command twice. */
  async #unlessOvertaken(move: Promise<unknown>): Promise<void> {
    const { JobNotExist, JobLockNotExist, JobNotInState, JobLockMismatch } = this.#peers.bullmq.ErrorCode;
    await this.#server.guard(
      move.catch((error) => {
        if (![JobNotExist, JobLockNotExist, JobNotInState, JobLockMismatch].includes(error.code)) throw error;
      }),
    );
  }
}
