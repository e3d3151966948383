import type { Connection } from './connection.js';
import type { ItemTable, Row } from './item-table.js';

/** Values of `_reprise_pages.gone`, beside 0 for a row that its page has, and NULL for one that it had once. */
const GONE = 1;
/** A run that was not accepted found the page gone, but this one failed to read it, so it may be back. */
const UNSURE = 2;

/** Which pages each row of a table was found on, for `deleteGone`. Every call belongs in a transaction. */
export class PageIndex {
  readonly #database: Connection;
  readonly #table: ItemTable;

  constructor(database: Connection, table: ItemTable) {
    this.#database = database;
    this.#table = table;
  }

  get isEmpty(): boolean {
    return this.#database.value('SELECT 1 FROM _reprise_pages WHERE target = ? LIMIT 1', this.#table.name) !== 1;
  }

  gonePages(): Set<string> {
    const sql = 'SELECT DISTINCT page FROM _reprise_pages WHERE target = ? AND gone';
    return new Set(this.#database.values<string>(sql, this.#table.name));
  }

  /** Notes which rows a page has now. With `keepsEarlier`, the rows that it gave before are still its own too. */
  assign(page: { key: string; gone: boolean; whole?: string }, rows: readonly Row[], keepsEarlier: boolean): void {
    const table = this.#table;
    const mark = (value: number | 'NULL', condition = ''): void => {
      const sql = `UPDATE _reprise_pages SET gone = ${value} WHERE target = ? AND page = ? ${condition}`;
      this.#database.run(sql, table.name, page.key);
    };
    if (page.gone) mark(GONE);
    else if (rows.length > 0 && !keepsEarlier) mark('NULL');
    else if (rows.length === 0 && !page.whole) mark(UNSURE, 'AND gone');
    const insert = `INSERT OR REPLACE INTO _reprise_pages VALUES (?, ?, ${table.identityOfValues}, 0)`;
    for (const row of rows) this.#database.run(insert, table.name, page.key, ...table.keyOf(row));
  }

  deleteRowsOfGonePages(): void {
    const { name, identityOfRow } = this.#table;
    const items = 'SELECT item FROM _reprise_pages WHERE target = ?1 AND';
    if (this.#database.value(`${items} gone LIMIT 1`, name) === undefined) return;
    this.#table.deleteWhere(`${identityOfRow} IN (${items} gone = ${GONE} EXCEPT ${items} gone <> ${GONE})`, name);
    this.#database.run(`DELETE FROM _reprise_pages WHERE target = ? AND gone = ${GONE}`, name);
    this.#database.run(`UPDATE _reprise_pages SET gone = ${GONE} WHERE target = ? AND gone`, name);
  }
}
