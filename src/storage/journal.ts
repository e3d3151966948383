import { setImmediate as nextTurn } from 'node:timers/promises';
import type { StateChange, Store } from '../core/contracts/store.js';

const CHANGES_IN_A_BATCH = 500;
const COMMITTED = 'committed';

/**
 * A transaction too large to hold in memory. Its writes are set aside in batches, one small write commits them all,
 * and `apply` then carries them out, in this process or, after a kill, in the next.
 */
export class Journal {
  readonly #store: Store;
  readonly #space: string;
  #pending: StateChange[] = [];
  #batches = 0;

  constructor(store: Store, space: string) {
    this.#store = store;
    this.#space = space;
  }

  /** Throws away what a process set aside and never committed. */
  async begin(): Promise<void> {
    await this.apply();
    for await (const keys of this.#store.keys(this.#space))
      await this.#store.write(keys.map((key) => this.#entry(key, undefined)));
  }

  /** The changes of one call are carried out together, and calls in their order. */
  async add(changes: readonly StateChange[]): Promise<void> {
    for (const change of changes) this.#pending.push(change);
    if (this.#pending.length >= CHANGES_IN_A_BATCH) await this.#setAside();
  }

  /** Makes all that was added final, together with `also`, and carries it out. */
  async commit(also: readonly StateChange[] = []): Promise<void> {
    // What fits in one batch needs no journal.
    if (this.#batches === 0) return this.#store.write([...this.#pending.splice(0), ...also]);
    await this.#setAside();
    await this.#store.write([this.#entry(COMMITTED, this.#batches), ...also]);
    this.#batches = 0;
    await this.apply();
  }

  /** Carries out what is committed, if anything is. */
  async apply(): Promise<void> {
    const batches = await this.#store.get<number>(this.#space, COMMITTED);
    if (batches === undefined) return;
    for (let index = 0; index < batches; index++) {
      const batch = await this.#store.get<StateChange[]>(this.#space, String(index));
      if (batch) await this.#write([...batch, this.#entry(String(index), undefined)]);
    }
    await this.#store.write([this.#entry(COMMITTED, undefined)]);
  }

  async #setAside(): Promise<void> {
    const batch = this.#pending;
    this.#pending = [];
    if (batch.length > 0) await this.#write([this.#entry(String(this.#batches++), batch)]);
  }

  /** SQLite answers without a turn of the event loop, which is when signals are read and its native memory is freed. */
  async #write(changes: StateChange[]): Promise<void> {
    await this.#store.write(changes);
    await nextTurn();
  }

  #entry(key: string, value: unknown): StateChange {
    return { space: this.#space, key, value };
  }
}
