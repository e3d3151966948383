import type { PageRows } from '../destination.js';
import type { Connection } from './connection.js';
import type { ItemTable, Row } from './item-table.js';

/** The next accepted run publishes the row: its page gave it, or was found unchanged, in this crawl. */
const DUE = 0n;
/** It is published whatever later runs find, since no page will give it again. */
const FINAL = 1n;
/** It stays in the draft: its run was cut short, and its page has not gone well since. */
const WAITING = 2n;
/** The same for a run that failed. If its page is read again and lacks it, it was wrong, and is dropped. */
const DOUBTED = 3n;

/**
 * Knows which page each row of a merging draft came from. A run that is not accepted has still stored its pages, so the
 * next one skips them, and must publish their rows from the draft. Every call belongs in a transaction.
 */
export class PendingRows {
  readonly #database: Connection;
  readonly #draft: string;

  constructor(database: Connection, draft: string) {
    this.#database = database;
    this.#draft = draft;
  }

  /** The draft, among those whose names start so, in which rows wait. */
  static findDraft(database: Connection, prefix: string): string | undefined {
    return database.value('SELECT target FROM _reprise_pending WHERE instr(target, ?) = 1 LIMIT 1', prefix);
  }

  /** For the start of a crawl that takes the draft over. */
  carryOver(): void {
    this.#move(DUE, WAITING);
  }

  /** For the end of a failed crawl. */
  doubt(): void {
    this.#move(DUE, DOUBTED);
  }

  /** The pages whose rows depend on what this crawl finds there. */
  carriedPages(): Set<string> {
    const sql = `SELECT DISTINCT page FROM _reprise_pending WHERE target = ? AND state >= ${WAITING}`;
    return new Set(this.#database.values<string>(sql, this.#draft));
  }

  /** `areFinal` says that the page will never be read again. */
  note(draft: ItemTable, { rows, unchanged, hasUnknownRows, page }: PageRows<Row>, areFinal: boolean): void {
    const ofPage = 'WHERE target = ?1 AND page = ?2';
    const run = (sql: string): void => this.#database.run(sql, this.#draft, page?.key ?? '');
    if (page?.gone) run(`DELETE FROM _reprise_pending ${ofPage} AND state >= ${WAITING}`);
    if (page?.whole === 'read' && !hasUnknownRows) run(`DELETE FROM _reprise_pending ${ofPage} AND state = ${DOUBTED}`);
    if (page?.whole) run(`UPDATE _reprise_pending SET state = ${DUE} ${ofPage} AND state >= ${WAITING}`);
    const state = areFinal || !page || page.gone ? FINAL : DUE;
    const insert = `INSERT OR REPLACE INTO _reprise_pending VALUES (?, ?, ${draft.identityOfValues}, ${state})`;
    for (const row of [...rows, ...unchanged])
      this.#database.run(insert, this.#draft, page?.key ?? '', ...draft.keyOf(row));
  }

  /** Moves the rows that are due into the table, and leaves in the draft only those that still wait. */
  publish(draft: ItemTable, table: ItemTable): void {
    const items = 'SELECT item FROM _reprise_pending WHERE target = ?1';
    const due = `${items} AND state < ${WAITING}`;
    table.upsertFrom(draft, `${draft.identityOfRow} IN (${due})`, this.#draft);
    this.#database.run(`DELETE FROM _reprise_pending WHERE target = ?1 AND item IN (${due})`, this.#draft);
    draft.deleteWhere(`${draft.identityOfRow} NOT IN (${items})`, this.#draft);
  }

  #move(from: bigint, to: bigint): void {
    this.#database.run('UPDATE _reprise_pending SET state = ? WHERE target = ? AND state = ?', to, this.#draft, from);
  }
}
