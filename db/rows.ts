import { and, eq, getTableColumns, type SQL } from "drizzle-orm";
import type { BaseSQLiteDatabase, SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";

type AnyDb = BaseSQLiteDatabase<"sync", unknown>;
type Row<Table extends SQLiteTable> = Table["$inferSelect"];

function selectBy(db: AnyDb, table: SQLiteTable, values: Record<string, unknown>) {
  const given = Object.entries(getTableColumns(table)).filter(([field]) => field in values);
  const hasValues = and(...given.map(([field, column]) => eq(column, values[field])));
  return db.select().from(table).where(hasValues);
}

/** The rows that have these values. */
export function allRows<T extends SQLiteTable>(
  db: AnyDb,
  table: T,
  values: Partial<Row<T>>,
  order?: SQLiteColumn | SQL,
) {
  const rows = selectBy(db, table, values);
  return (order ? rows.orderBy(order) : rows).all() as Row<T>[];
}

export function oneRow<T extends SQLiteTable>(db: AnyDb, table: T, values: Partial<Row<T>>) {
  return selectBy(db, table, values).get() as Row<T> | undefined;
}
