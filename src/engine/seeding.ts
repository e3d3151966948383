import type { Entry } from '../core/contracts/frontier.js';
import { messageOf } from '../core/errors.js';
import { addTallyToStats } from '../core/stats.js';
import { TimeSlice } from '../util/time-slice.js';
import type { EngineParts } from './parts.js';

/** Reads start requests as the frontier asks for them. Gives the error of a source that threw; what it yielded stands. */
export async function seed(parts: EngineParts, signal: AbortSignal): Promise<{ error: unknown } | undefined> {
  const { frontier, start, admission, stats } = parts;
  const { batching } = start;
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
      parts.logger.warn(`The start requests broke off, so this run will fail: ${messageOf(error)}`);
    }
  }

  const batch: Entry[] = [];
  let adding = Promise.resolve();
  let hasHitLimit = false;
  let timer: NodeJS.Timeout | undefined;
  function addBatch(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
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
    if (position > batching.readSingly && batch.length < batching.size && !hasHitLimit) {
      // The source may be about to wait. A failure shows when the next batch is awaited.
      if (batching.wait !== undefined) timer ??= setTimeout(() => addBatch().catch(() => {}), batching.wait);
      continue;
    }
    await addBatch();
    if (hasHitLimit && start.mayBeEndless) break;
    await frontier.wantsMore(signal);
    if (signal.aborted) return undefined;
  }
  await addBatch();
  if (signal.aborted) return undefined;
  await frontier.finishSeeding(!failure);
  return failure;
}
