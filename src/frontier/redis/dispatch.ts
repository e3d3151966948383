import type { Committer } from './committer.js';
import type { HeldJob, Jobs } from './jobs.js';
import { claim, look } from './lua/dispatch.js';
import type { Answer, Member } from './member.js';

const LARGEST_BATCH = 64;

type Verdict = 'grant' | 'park' | 'back' | 'done';

export interface Grant {
  job: HeldJob;
  closedUntil?: number;
}

interface Outlook {
  /** Grows whenever a job is given to BullMQ. */
  arrivals: number;
  /** No job is parked and the crawl has no delay, so BullMQ can be asked without a look first. */
  isClear: boolean;
}

interface View extends Outlook {
  dry: true;
  released: string[];
  ready: true;
  recalls: [id: string, rank: number][];
  wait: number;
  retryAt: number;
}

/**
 * Finds the next job whose host may be asked. BullMQ knows no hosts, so a job whose host is busy is parked among its
 * delayed ones, and called back when it is first in line and the host is free. It is thus moved twice, however long it waits.
 */
export class Dispatcher {
  readonly #member: Member;
  readonly #jobs: Jobs;
  readonly #committer: Committer;
  #outlook: Partial<Outlook> = {};

  constructor(member: Member, jobs: Jobs, committer: Committer) {
    this.#member = member;
    this.#jobs = jobs;
    this.#committer = committer;
  }

  async next(signal: AbortSignal): Promise<Grant | undefined> {
    const notifier = this.#member.notifiers.lease;
    let newsSeen = notifier.count;
    let empty: { emptyAt?: number; emptySince: number } | undefined;
    let parked: string[] = [];
    let batchSize = 1;
    while (!signal.aborted) {
      if (!empty) newsSeen = notifier.count;
      if (empty || !this.#outlook.isClear) {
        const view = await this.#member.run<View>(look, { parked, ...empty });
        [this.#outlook, parked, empty] = [view, [], undefined];
        if (view.dry || view.over) return undefined;
        if (!view.ready) {
          batchSize = 1;
          if (view.released) await this.#committer.postAdopted(view.released);
          else await notifier.wait(newsSeen, signal, timeToSleep(view));
          continue;
        }
        if (view.recalls) await Promise.all(view.recalls.map(([id, rank]) => this.#jobs.recall(id, rank)));
      }

      const asked = { emptyAt: this.#outlook.arrivals, emptySince: Date.now() };
      const taken = await Promise.all(Array.from({ length: batchSize }, () => this.#jobs.take()));
      const batch = taken.filter((job) => job !== undefined);
      if (batch.length === 0) {
        empty = asked;
        continue;
      }
      const claimed = await this.#claim(batch);
      if (!claimed || claimed.grant) return claimed?.grant;
      // A call back that came before the job was parked has missed it.
      parked = claimed.parked;
      // A long run of one waiting host's jobs is cleared in ever larger steps.
      batchSize = parked.length > 0 ? Math.min(batchSize * 2, LARGEST_BATCH) : 1;
    }
    return undefined;
  }

  /** Undefined once the crawl is over. `parked` names hosts. */
  async #claim(batch: HeldJob[]): Promise<{ grant?: Grant; parked: string[] } | undefined> {
    const jobs = this.#jobs;
    const answer = await this.#member.runOnce<Outlook & { verdicts: Verdict[]; closedUntil: number }>(claim, {
      jobs: batch.map(({ id, token, data: { host, rank } }) => ({ id, token, host, rank })),
      reads: batch.flatMap(({ id, data }) => [`job:${id}`, `host:${data.host}`]),
    });
    const { verdicts, closedUntil } = answer;
    if (!verdicts) return undefined;
    this.#outlook = answer;
    const judged = (verdict: Verdict): HeldJob[] => batch.filter((_job, index) => verdicts[index] === verdict);
    await Promise.all([
      ...judged('park').map((job) => jobs.park(job)),
      ...judged('back').map((job) => jobs.putBack(job)),
      ...judged('done').map((job) => jobs.complete(job)),
    ]);
    const [job] = judged('grant');
    return { grant: job && { job, closedUntil }, parked: [...new Set(judged('park').map(({ data }) => data.host))] };
  }
}

function timeToSleep({ wait, retryAt }: Answer<View>): number | undefined {
  return retryAt === undefined ? wait : Math.min(wait ?? Infinity, retryAt - Date.now());
}
