import type { Logger } from '../core/contracts/logger.js';
import { messageOf } from '../core/errors.js';
import type { ItemPipeline } from './item-pipeline.js';

export function nameOf(pipeline: object, index: number): string {
  const name = pipeline.constructor?.name;
  return name && name !== 'Object' ? name : `Pipeline ${index + 1}`;
}

/**
 * Flushes the pipelines, one round at a time. A pipeline's batch mixes the items of many pages, so a page must wait for
 * a round that another began, and a failure counts against every page that had items under way.
 */
export class Flusher {
  failures = 0;
  readonly #pipelines: readonly ItemPipeline[];
  readonly #logger: Logger;
  #latest: Promise<void> = Promise.resolve();
  #waiting: Promise<void> | undefined;

  constructor(pipelines: readonly ItemPipeline[], logger: Logger) {
    this.#pipelines = pipelines;
    this.#logger = logger;
  }

  /** Resolves after a round that starts later than this call. Pages that wait together share it. */
  flush(): Promise<void> {
    this.#waiting ??= this.#latest.then(() => this.#round());
    this.#latest = this.#waiting;
    return this.#waiting;
  }

  async #round(): Promise<void> {
    this.#waiting = undefined;
    for (const [index, pipeline] of this.#pipelines.entries()) {
      try {
        await pipeline.flush?.();
      } catch (error) {
        this.failures += 1;
        this.#logger.error({ err: error }, `${nameOf(pipeline, index)} failed to flush: ${messageOf(error)}`);
      }
    }
  }
}
