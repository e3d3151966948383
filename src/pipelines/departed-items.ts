import type { Visit } from '../core/contracts/download.js';
import type { EndedRun, OutcomeListener } from '../core/contracts/outcome.js';
import type { StateChange } from '../core/contracts/store.js';
import { isAccepted } from '../core/outcome.js';
import type { ItemLedger } from '../recrawl/ledger/item-ledger.js';
import type { Ledgers } from '../recrawl/ledger/ledgers.js';
import type { PageFollower } from '../recrawl/ledger/page-end.js';
import { listItems } from '../recrawl/ledger/records.js';

/** Deletes from a space the keys of the items that an accepted run no longer finds on the site. */
export class DepartedItems implements OutcomeListener {
  readonly #ledgers: Ledgers;
  readonly #space: string;
  /** By page, for the pages under way. */
  readonly #seen = new Map<string, Set<string>>();
  #opening: Promise<ItemLedger> | undefined;

  constructor(ledgers: Ledgers, space: string) {
    this.#ledgers = ledgers;
    this.#space = space;
    ledgers.join((visit) => this.#follow(visit), this);
  }

  /** Opening it finishes any deletions that a kill cut short, so that comes before the space is read. */
  ledger(): Promise<ItemLedger> {
    this.#opening ??= this.#ledgers.open(this.#space);
    return this.#opening;
  }

  noteSeen(page: string, key: string): void {
    this.#seen.set(page, (this.#seen.get(page) ?? new Set<string>()).add(key));
  }

  async changesFor({ outcome }: EndedRun): Promise<StateChange[]> {
    if (!isAccepted(outcome)) return [];
    const ledger = await this.ledger();
    if (await ledger.isSettled()) return [];
    for await (const { key, holders } of ledger.settle(await this.#ledgers.coverage())) {
      if (holders.length === 0) await ledger.journal.add([{ space: this.#space, key, value: undefined }]);
    }
    return [await ledger.journal.seal()];
  }

  async recorded({ outcome }: EndedRun): Promise<void> {
    if (isAccepted(outcome)) await (await this.ledger()).journal.apply();
  }

  async #follow({ key: page }: Visit): Promise<PageFollower> {
    const ledger = await this.ledger();
    const accepted = await ledger.listingOf(page);
    return {
      ended: (end, { changes }) => {
        const listing = listItems(this.#seen.get(page));
        this.#seen.delete(page);
        changes.push(...ledger.noteVisit(page, accepted, end, end.state === 'skipped' ? undefined : { listing }));
      },
    };
  }
}
