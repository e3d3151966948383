import type { Entry } from '../core/contracts/frontier.js';
import { addTallyToStats } from '../core/stats.js';
import { TimeSlice } from '../util/time-slice.js';
import type { EngineParts } from './parts.js';

/** A source that proves long is queued in batches, since a frontier on disk pays for each transaction. */
const READ_SINGLY = 500;
const BATCH_SIZE = 50;

/** Reads start requests as the frontier asks for them. Gives the error of a source that threw; what it yielded stands. */
export async function seed(parts: EngineParts, signal: AbortSignal): Promise<{ error: unknown } | undefined> {
  const { frontier, start, admission, stats } = parts;
  if (!(await frontier.claimSeeding(signal))) return undefined;
  const timeSlice = new TimeSlice();
  let failure: { error: unknown } | undefined;
  let position = 0;

  async function* entries(): AsyncGenerator<Entry> {
    try {
      for await (const request of start.requests()) {
        const entry = await admission.start(request, position++);
        if (entry) yield entry;
        else addTallyToStats(stats, { requestsDropped: 1, requestsOutOfScope: 1 });
        if (signal.aborted) return;
        if (timeSlice.isDue) await timeSlice.yieldToEventLoop();
      }
    } catch (error) {
      failure = { error };
      await parts.onCutShort('the start requests could not all be read');
    }
  }

  const batch: Entry[] = [];
  let adding = Promise.resolve();
  let hasHitLimit = false;
  function addBatch(): Promise<void> {
    adding = adding.then(async () => {
      if (batch.length === 0 || signal.aborted) return;
      const admitted = await frontier.add(batch.splice(0));
      // A resumed crawl meets the start requests that it has already queued.
      addTallyToStats(stats, parts.resumed ? { ...admitted, requestsFiltered: 0 } : admitted);
      hasHitLimit ||= Boolean(admitted.requestsDropped);
    });
    return adding;
  }

  for await (const entry of entries()) {
    if (signal.aborted) return undefined;
    batch.push(entry);
    if (position > READ_SINGLY && position % BATCH_SIZE !== 0 && !hasHitLimit) {
      // The source may be about to wait. A failure shows when the next batch is awaited.
      if (batch.length === 1) setImmediate(() => addBatch().catch(() => {}));
      continue;
    }
    await addBatch();
    if (hasHitLimit && start.mayBeEndless) break;
    await frontier.wantsMore(signal);
    if (signal.aborted) return undefined;
  }
  await addBatch();
  if (signal.aborted) return undefined;
  await frontier.finishSeeding();
  return failure;
}
