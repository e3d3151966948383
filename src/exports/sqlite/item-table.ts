import { SetupError } from '../../core/errors.js';
import { digest } from '../../core/fingerprint.js';
import { type Connection, quoted, type SqlValue } from './connection.js';

export type Row = Map<string, SqlValue>;

/** A table cannot be made without a column. This one goes when the first real one comes. */
const PLACEHOLDER = '_empty';
const ROW_ID = '_rowid_';

/** Which column holds each field, which pages each row was found on, and which rows of a draft wait to be merged. */
export const BOOKKEEPING = `
  CREATE TABLE IF NOT EXISTS _reprise_columns (target TEXT, field TEXT, name TEXT, PRIMARY KEY (target, field));
  CREATE TABLE IF NOT EXISTS _reprise_pages (
    target TEXT, page TEXT, item TEXT, gone INTEGER, PRIMARY KEY (target, page, item)
  ) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS _reprise_pages_gone ON _reprise_pages (target) WHERE gone;
  CREATE TABLE IF NOT EXISTS _reprise_pending (
    target TEXT, page TEXT, item TEXT, state INTEGER, PRIMARY KEY (target, page, item)
  ) WITHOUT ROWID;
`;
export const RECORD_TABLES = ['_reprise_columns', '_reprise_pages', '_reprise_pending'];

export function hasRows(database: Connection, name: string): boolean {
  return database.hasTable(name) && database.value(`SELECT 1 FROM ${quoted(name)} LIMIT 1`) === 1;
}

export function dropTable(database: Connection, name: string): void {
  database.exec(`DROP TABLE IF EXISTS ${quoted(name)}`);
  for (const records of RECORD_TABLES) database.run(`DELETE FROM ${records} WHERE target = ?`, name);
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
    if (!database.hasTable(name)) {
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

  get lastRowId(): number {
    return this.#database.value<number | null>(`SELECT max(${ROW_ID}) FROM ${quoted(this.name)}`) ?? 0;
  }

  /** SQL for the key of a row of this table, as one text. */
  get identityOfRow(): string {
    return identity(this.#keyColumns());
  }

  /** SQL for the same text, from the values that `keyOf` gives. */
  get identityOfValues(): string {
    return identity(this.#key.map(() => '?'));
  }

  keyOf(row: Row): SqlValue[] {
    return this.#key.map((field) => row.get(field) ?? null);
  }

  /** A row becomes what the item is now: a field that it has lost is emptied. Columns that the user added stay. */
  upsert(row: Row): void {
    this.#addFields(row.keys());
    this.#upsert ??= this.#upsertSql(`VALUES (${[...this.fields].map(() => '?')})`);
    this.#database.run(this.#upsert, ...[...this.fields].map((field) => row.get(field) ?? null));
  }

  /** Upserts those of another table's rows that meet a condition. */
  upsertFrom(source: ItemTable, condition: string, ...values: SqlValue[]): void {
    this.#addFields(source.fields);
    const columns = [...this.fields].map((field) => source.#columnOfField.get(field));
    if (columns.length === 0) return;
    const cells = columns.map((column) => (column === undefined ? 'NULL' : quoted(column)));
    const rows = `SELECT ${cells} FROM ${quoted(source.name)} WHERE ${condition} ORDER BY ${ROW_ID}`;
    this.#database.run(this.#upsertSql(rows), ...values);
  }

  deleteWhere(condition: string, ...values: SqlValue[]): void {
    this.#database.run(`DELETE FROM ${quoted(this.name)} WHERE ${condition}`, ...values);
  }

  deleteAfter(rowId: number): void {
    this.deleteWhere(`${ROW_ID} > ?`, BigInt(rowId));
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

/** A row's key as one text. Row ids would not do: VACUUM renumbers them. */
function identity(expressions: readonly string[]): string {
  return expressions.map((expression) => `quote(${expression})`).join(" || ',' || ");
}
