import { type Connection, quoted } from './connection.js';
import { dropTable, ItemTable, RECORD_TABLES } from './item-table.js';

/**
 * Puts a draft in a table's place, and gives those of the user's indexes and triggers that no longer fit. Foreign keys
 * must be off, or emptying the table would delete the rows that refer to it.
 */
export function replaceTable(database: Connection, name: string, draft: ItemTable, key: readonly string[]): string[] {
  if (isReferredToByConstraint(database, name)) {
    database.exec(`DELETE FROM ${quoted(name)}`);
    new ItemTable(database, name, key).upsertFrom(draft, 'true');
    database.run('DELETE FROM _reprise_pages WHERE target = ?', name);
    database.run('UPDATE _reprise_pages SET target = ? WHERE target = ?', name, draft.name);
    return [];
  }
  const theirs = database.values<string>(
    `SELECT sql FROM sqlite_master WHERE tbl_name = ? COLLATE NOCASE AND type IN ('index', 'trigger')
     AND sql IS NOT NULL AND name NOT GLOB '_reprise_*'`,
    name,
  );
  dropTable(database, name);
  database.exec(`ALTER TABLE ${quoted(draft.name)} RENAME TO ${quoted(name)}`);
  for (const records of RECORD_TABLES)
    database.run(`UPDATE ${records} SET target = ? WHERE target = ?`, name, draft.name);
  return theirs.filter((sql) => !database.attempt(sql));
}

/** A foreign key needs the PRIMARY KEY or UNIQUE that the user declared the table with, which a draft does not have. */
function isReferredToByConstraint(database: Connection, name: string): boolean {
  const sql = `SELECT 1 FROM sqlite_master AS child, pragma_foreign_key_list(child.name) AS link
    WHERE child.type = 'table' AND link."table" = ?1 COLLATE NOCASE AND (
      EXISTS (SELECT 1 FROM pragma_table_info(?1) WHERE pk) OR EXISTS (SELECT 1 FROM pragma_index_list(?1) WHERE origin = 'u'))`;
  return database.value(sql, name) === 1;
}
