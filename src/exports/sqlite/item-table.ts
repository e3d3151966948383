import { SetupError } from '../../core/errors.js';
import { digest } from '../../core/fingerprint.js';
import { type Connection, quoted, type SqlValue } from '../../storage/sqlite/connection.js';

/** A row's values by field. */
export type Cells = Map<string, SqlValue>;

/** A table cannot be made without a column. This one goes when the first real one comes. */
const PLACEHOLDER = '_empty';
const ROW_ID = '_rowid_';

/** Which column holds each field. */
export const COLUMN_RECORDS =
  'CREATE TABLE IF NOT EXISTS _reprise_columns (target TEXT, field TEXT, name TEXT, PRIMARY KEY (target, field))';

export function hasTable(database: Connection, name: string): boolean {
  return database.value("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ? COLLATE NOCASE", name) === 1;
}

export function hasRows(database: Connection, name: string): boolean {
  return hasTable(database, name) && database.value(`SELECT 1 FROM ${quoted(name)} LIMIT 1`) === 1;
}

export function dropTable(database: Connection, name: string): void {
  database.exec(`DROP TABLE IF EXISTS ${quoted(name)}`);
  database.run('DELETE FROM _reprise_columns WHERE target = ?', name);
}

/** It takes the place of any table that has the new name. */
export function renameTable(database: Connection, from: string, to: string): void {
  dropTable(database, to);
  database.exec(`ALTER TABLE ${quoted(from)} RENAME TO ${quoted(to)}`);
  database.run('UPDATE _reprise_columns SET target = ? WHERE target = ?', to, from);
}

/** A table with a column for each field. Every call, the constructor too, belongs in a transaction. */
export class ItemTable {
  readonly name: string;
  readonly #database: Connection;
  readonly #key: readonly string[];
  readonly #columns: Set<string>;
  readonly #columnOfField = new Map<string, string>();
  #upsert: string | undefined;

  constructor(database: Connection, name: string, key: readonly string[]) {
    this.name = name;
    this.#database = database;
    this.#key = key;
    if (!hasTable(database, name)) {
      dropTable(database, name);
      database.exec(`CREATE TABLE ${quoted(name)} (${PLACEHOLDER})`);
    }
    this.#columns = new Set(database.values<string>('SELECT name FROM pragma_table_info(?)', name));
    const pairs = 'SELECT json_array(json(field), name) FROM _reprise_columns WHERE target = ? ORDER BY rowid';
    for (const pair of database.values<string>(pairs, name)) {
      const [field, column] = JSON.parse(pair);
      if (this.#columns.has(column)) this.#columnOfField.set(field, column);
    }
    this.#addFields(key);
    this.#indexKey();
  }

  get fields(): Iterable<string> {
    return this.#columnOfField.keys();
  }

  /** By field. */
  get columns(): ReadonlyMap<string, string> {
    return this.#columnOfField;
  }

  get lastRowId(): number {
    return this.#database.value<number | null>(`SELECT max(${ROW_ID}) FROM ${quoted(this.name)}`) ?? 0;
  }

  /** A row becomes what the item is now: a field that it has lost is emptied. Columns that the user added stay. */
  upsert(row: Cells): void {
    this.#addFields(row.keys());
    if (this.#key.some((field) => otherSpelling(row.get(field)) !== null)) this.respell(row, row);
    this.#upsert ??= this.#upsertSql(`VALUES (${[...this.fields].map(() => '?')})`);
    this.#database.run(this.#upsert, ...[...this.fields].map((field) => row.get(field) ?? null));
  }

  /** Gives a row the key as it is spelt now, so that an upsert finds it. */
  respell(former: Cells, row: Cells): void {
    const key = this.#key.map((field) => row.get(field) ?? null);
    const columns = this.#keyColumns();
    const sql = `UPDATE OR REPLACE ${quoted(this.name)} SET (${columns}) = (${columns.map(() => '?')})
      WHERE ${this.#hasKey()} AND (${columns}) IS NOT (${columns.map(() => '?')})`;
    this.#database.run(sql, ...key, ...this.#spellings(former), ...key);
  }

  delete(row: Cells): void {
    this.#database.run(`DELETE FROM ${quoted(this.name)} WHERE ${this.#hasKey()}`, ...this.#spellings(row));
  }

  copyFrom(source: ItemTable): void {
    this.#addFields(source.fields);
    const cells = [...this.fields]
      .map((field) => source.columns.get(field))
      .map((name) => (name ? quoted(name) : 'NULL'));
    if (cells.length === 0) return;
    this.#database.run(this.#upsertSql(`SELECT ${cells} FROM ${quoted(source.name)} WHERE true ORDER BY ${ROW_ID}`));
  }

  deleteAfter(rowId: number): void {
    this.#database.run(`DELETE FROM ${quoted(this.name)} WHERE ${ROW_ID} > ?`, BigInt(rowId));
  }

  #hasKey(): string {
    return this.#keyColumns()
      .map((column) => `${column} IN (?, ?)`)
      .join(' AND ');
  }

  #spellings(row: Cells): SqlValue[] {
    return this.#key.flatMap((field) => [row.get(field) ?? null, otherSpelling(row.get(field))]);
  }

  #keyColumns(): string[] {
    return this.#key.map((field) => quoted(this.#columnOfField.get(field) as string));
  }

  #indexKey(): void {
    const database = this.#database;
    const columns = this.#keyColumns().join(', ');
    const wanted = `_reprise_key_${digest(`${this.name} ${columns}`)}`;
    const ours = database.values<string>(
      "SELECT name FROM pragma_index_list(?) WHERE name GLOB '_reprise_*'",
      this.name,
    );
    for (const index of ours) if (index !== wanted) database.exec(`DROP INDEX ${quoted(index)}`);
    if (this.#key.length === 0 || ours.includes(wanted)) return;
    try {
      database.exec(`CREATE UNIQUE INDEX ${quoted(wanted)} ON ${quoted(this.name)} (${columns})`);
    } catch (error) {
      if (!String(error).includes('UNIQUE constraint')) throw error;
      throw new SetupError(
        `The table "${this.name}" already has rows that share a value of the key ${columns}. ` +
          'Remove the repeats, or choose another key or table.',
      );
    }
  }

  #addFields(fields: Iterable<string>): void {
    const table = quoted(this.name);
    for (const field of fields) {
      if (this.#columnOfField.has(field)) continue;
      const column = this.#columnFor(field);
      if (!this.#columns.has(column)) {
        const change = this.#columns.delete(PLACEHOLDER) ? `RENAME COLUMN ${PLACEHOLDER} TO` : 'ADD COLUMN';
        this.#database.exec(`ALTER TABLE ${table} ${change} ${quoted(column)}`);
        this.#columns.add(column);
      }
      const remember = 'INSERT OR REPLACE INTO _reprise_columns VALUES (?, ?, ?)';
      this.#database.run(remember, this.name, JSON.stringify(field), column);
      this.#columnOfField.set(field, column);
      this.#upsert = undefined;
    }
  }

  /** SQLite takes `Name` and `name` for one column, so the second to come is `name_2`. */
  #columnFor(field: string): string {
    const taken = new Set([...this.#columnOfField.values(), ROW_ID, PLACEHOLDER].map((name) => name.toLowerCase()));
    const base = Buffer.from(field).toString().replaceAll('\0', '') || '_';
    let name = base;
    for (let number = 2; taken.has(name.toLowerCase()); number += 1) name = `${base}_${number}`;
    return [...this.#columns].find((column) => column.toLowerCase() === name.toLowerCase()) ?? name;
  }

  #upsertSql(rows: string): string {
    const columns = [...this.#columnOfField.values()].map(quoted);
    const insert = `INSERT INTO ${quoted(this.name)} (${columns}) ${rows}`;
    if (this.#key.length === 0) return insert;
    const updates = columns.map((column) => `${column} = excluded.${column}`);
    return `${insert} ON CONFLICT (${this.#keyColumns()}) DO UPDATE SET ${updates}`;
  }
}

/** To SQLite, 1 and "1" are two keys. */
function otherSpelling(value: SqlValue | undefined): SqlValue {
  if (typeof value === 'bigint' || typeof value === 'number') return String(value);
  return typeof value === 'string' && /^(0|-?[1-9]\d{0,17})$/.test(value) ? BigInt(value) : null;
}
