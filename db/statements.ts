import { isDeepStrictEqual } from "node:util";
import type { Database } from "better-sqlite3";
import { Column, eq, getTableColumns, is, max, type SQL, sql } from "drizzle-orm";
import type { BetterSQLite3Database } from "drizzle-orm/better-sqlite3";
import type { SQLiteColumn, SQLiteInsertValue, SQLiteTable, SQLiteUpdateSetSource } from "drizzle-orm/sqlite-core";

export type WritableDb = BetterSQLite3Database & { $client: Database };

type Select<Row> = { toSQL(): { sql: string }; all(): Row[] };

/** A load uses few of the writer's statements, and to prepare them all takes longer than a small load does. */
function onFirstUse<Statement>(prepare: () => Statement): () => Statement {
  let statement: Statement | undefined;
  return () => (statement ??= prepare());
}

/** A row's values in the order of the table's columns. Drizzle's own placeholders would store null as JSON text. */
function encoder(table: SQLiteTable) {
  const columns = Object.entries(getTableColumns(table)).map(([field, column]) => ({ field, column }));
  const ofFrozen = new WeakMap<object, unknown>();
  function encode(column: SQLiteColumn, value: unknown): unknown {
    if (value === null || value === undefined) return null;
    if (typeof value === "number") return value;
    // Half of a surrogate pair would be read back as something else.
    if (typeof value === "string") return column.mapToDriverValue(value.toWellFormed());
    if (typeof value !== "object" || !Object.isFrozen(value)) return column.mapToDriverValue(value);
    // A table's rows share a few frozen objects.
    if (!ofFrozen.has(value)) ofFrozen.set(value, column.mapToDriverValue(value));
    return ofFrozen.get(value);
  }
  return (row: Record<string, unknown>) => columns.map(({ field, column }) => encode(column, row[field]));
}

/** A prepared insert of a whole row, which does nothing where the row's key is taken. */
export function inserter<Table extends SQLiteTable>(db: WritableDb, table: Table) {
  const fields = Object.keys(getTableColumns(table));
  const values = Object.fromEntries(fields.map((field) => [field, sql.placeholder(field)]));
  const statement = onFirstUse(() => {
    const query = db.insert(table).values(values as SQLiteInsertValue<Table>);
    return db.$client.prepare(query.onConflictDoNothing().toSQL().sql);
  });
  const encode = encoder(table);
  return (row: Table["$inferInsert"]) => statement().run(...encode(row));
}

/** A prepared update of a whole row, by its `key`. */
export function updater<Table extends SQLiteTable & { key: SQLiteColumn }>(db: WritableDb, table: Table) {
  const values = Object.fromEntries(Object.keys(getTableColumns(table)).map((field) => [field, sql`?`]));
  const query = db
    .update(table)
    .set(values as SQLiteUpdateSetSource<Table>)
    .where(eq(table.key, sql`?`));
  const statement = onFirstUse(() => db.$client.prepare(query.toSQL().sql));
  const encode = encoder(table);
  return (row: Table["$inferInsert"] & { key: number }) => statement().run(...encode(row), row.key);
}

/**
 * A prepared select of these fields, for many rows. An aggregate gathers them, because better-sqlite3 passes a
 * function its arguments four times as fast as it returns a row.
 */
export function selecter<Row>(db: WritableDb, fields: Record<string, SQLiteColumn | SQL>, query: Select<Row>) {
  const decoders = Object.entries(fields).map(([name, field]) => ({ name, column: is(field, Column) ? field : null }));
  const blank: Record<string, unknown> = Object.fromEntries(decoders.map(({ name }) => [name, null]));
  const rows: Row[] = [];
  function step(_: unknown, ...values: unknown[]): void {
    const row = { ...blank };
    decoders.forEach(({ name, column }, n) => {
      if (values[n] !== null) row[name] = column ? column.mapFromDriverValue(values[n]) : values[n];
    });
    rows.push(row as Row);
  }
  db.$client.aggregate("gather", { varargs: true, step });
  const names = decoders.map(({ name }) => `"${name}"`);
  const statement = db.$client.prepare(
    `with found(${names}) as (${query.toSQL().sql}) select gather(${names}) from found`,
  );
  return (...parameters: unknown[]) => {
    statement.get(...parameters);
    return rows.splice(0);
  };
}

/** The rows of `table` that share one value of `owner`, read and replaced as a list. */
export function ownedRows<Table extends SQLiteTable>(db: WritableDb, table: Table, owner: SQLiteColumn) {
  const isOwned = eq(owner, sql.placeholder("key"));
  const select = onFirstUse(() => db.select().from(table).where(isOwned).orderBy(sql`rowid`).prepare());
  const remove = onFirstUse(() => db.delete(table).where(isOwned).prepare());
  const insert = inserter(db, table);
  const encode = encoder(table);
  const read = (key: number) => select().all({ key }) as Table["$inferSelect"][];

  return {
    read,

    /** Writes only if the rows differ from those stored, and returns whether they did. */
    replace(key: number, rows: Table["$inferInsert"][], stored = read(key)): boolean {
      if (stored.length === rows.length && isDeepStrictEqual(stored.map(encode), rows.map(encode))) return false;
      if (stored.length > 0) remove().run({ key });
      for (const row of rows) insert(row);
      return true;
    },
  };
}

export function nextKey(db: WritableDb, key: SQLiteColumn): number {
  const last = db.select({ key: max(key) }).from(key.table);
  return Number(last.get()?.key ?? 0) + 1;
}
