import { addTallyToStats } from '../core/stats.js';
import { Breather } from './breather.js';
import type { EngineParts } from './parts.js';

/** Reads start requests as the frontier asks for them. Gives the error of a source that threw; what it yielded stands. */
export async function seed(parts: EngineParts, signal: AbortSignal): Promise<{ error: unknown } | undefined> {
  const { frontier, start, admission, stats } = parts;
  if (!(await frontier.claimSeeding(signal))) return undefined;
  const breather = new Breather();
  let failure: { error: unknown } | undefined;

  async function* entries(): AsyncGenerator<ReturnType<typeof admission.start>> {
    let position = 0;
    try {
      for await (const request of start.requests()) yield admission.start(request, position++);
    } catch (error) {
      failure = { error };
      await parts.onCutShort('the start requests could not all be read');
    }
  }

  for await (const entry of entries()) {
    if (signal.aborted) return undefined;
    const admitted = await frontier.add([entry]);
    // A resumed crawl meets the start requests that it has already queued.
    addTallyToStats(stats, parts.resumed ? { ...admitted, requestsFiltered: 0 } : admitted);
    if (admitted.requestsDropped && start.mayBeEndless) break;
    await frontier.wantsMore(signal);
    if (signal.aborted) return undefined;
    if (breather.isDue) await breather.breathe();
  }
  await frontier.finishSeeding();
  return failure;
}
