import type { CrawlIdentity } from '../core/contracts/frontier.js';
import type { StateChange, Store } from '../core/contracts/store.js';
import type { Participant } from './host.js';

const SPACE = 'export-checkpoints';
const KEY = 'positions';

interface Stored {
  crawl: string;
  positions: Map<string, number>;
}

/** How far each export had come when the last page of a resumable crawl was stored as done. */
export class Checkpoints {
  /** False for a crawl that was killed before its pipelines had opened: for them it starts now. */
  readonly underWay: boolean;
  readonly #crawl: string;
  readonly #positions: Map<string, number>;

  private constructor(crawl: string, positions: Map<string, number> | undefined) {
    this.underWay = positions !== undefined;
    this.#crawl = crawl;
    this.#positions = positions ?? new Map();
  }

  static async load(store: Store, crawl: CrawlIdentity): Promise<Checkpoints> {
    const stored = crawl.resumed ? await store.get<Stored>(SPACE, KEY) : undefined;
    return new Checkpoints(crawl.id, stored?.crawl === crawl.id ? stored.positions : undefined);
  }

  positionOf(output: string): number | undefined {
    return this.#positions.get(output);
  }

  /** Whether any export has moved since the last call. */
  advance(participants: readonly Participant[]): boolean {
    let moved = false;
    for (const participant of participants) {
      const checkpoint = participant.checkpoint?.();
      if (!checkpoint || this.#positions.get(checkpoint.output) === checkpoint.position) continue;
      this.#positions.set(checkpoint.output, checkpoint.position);
      moved = true;
    }
    return moved;
  }

  toChange(): StateChange {
    const value: Stored = { crawl: this.#crawl, positions: new Map(this.#positions) };
    return { space: SPACE, key: KEY, value };
  }
}
