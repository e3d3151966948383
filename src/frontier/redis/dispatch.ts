import type { HeldJob, Jobs } from './jobs.js';
import { claim, look } from './lua/work.js';
import type { Member } from './member.js';

const LARGEST_BATCH = 64;

type Verdict = 'grant' | 'park' | 'back' | 'done';

export interface Grant {
  job: HeldJob;
  closedUntil?: number;
}

/**
 * Finds the next job whose host may be asked. BullMQ knows no hosts, so a job whose host is busy is parked among its
 * delayed ones, and called back when it is first in line and the host is free. It is thus moved twice, however long it waits.
 */
export async function nextGrant(member: Member, jobs: Jobs, signal: AbortSignal): Promise<Grant | undefined> {
  const notifier = member.notifiers.lease;
  let parked: string[] = [];
  let batchSize = 1;
  while (!signal.aborted) {
    const count = notifier.count;
    const view = await member.run<{ dry: true; ready: true; recalls: [string, number][]; wait: number }>(look, {
      parked,
      clock: Date.now(),
    });
    parked = [];
    if (view.dry || view.over) return undefined;
    if (!view.ready) {
      batchSize = 1;
      await notifier.wait(count, signal, view.wait);
      continue;
    }
    if (view.recalls) await Promise.all(view.recalls.map(([id, rank]) => jobs.recall(id, rank)));
    const taken = await Promise.all(Array.from({ length: batchSize }, () => jobs.take()));
    const batch = taken.filter((job) => job !== undefined);
    if (batch.length === 0) continue;

    const { verdicts, closedUntil } = await member.runOnce<{ verdicts: Verdict[]; closedUntil: number }>(claim, {
      jobs: batch.map(({ id, token, data: { host, rank } }) => ({ id, token, host, rank })),
    });
    if (!verdicts) return undefined;
    const judged = (verdict: Verdict): HeldJob[] => batch.filter((_job, index) => verdicts[index] === verdict);
    await Promise.all([
      ...judged('park').map((job) => jobs.park(job)),
      ...judged('back').map((job) => jobs.putBack(job)),
      ...judged('done').map((job) => jobs.complete(job)),
    ]);
    const [job] = judged('grant');
    if (job) return { job, closedUntil };
    // A call back that came before the job was parked has missed it.
    parked = [...new Set(judged('park').map(({ data }) => data.host))];
    // A long run of one waiting host's jobs is cleared in ever larger steps.
    batchSize = parked.length > 0 ? Math.min(batchSize * 2, LARGEST_BATCH) : 1;
  }
  return undefined;
}
