import { and, eq, getTableColumns, getTableName, type SQL, sql } from "drizzle-orm";
import type { BaseSQLiteDatabase, SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";

type AnyDb = BaseSQLiteDatabase<"sync", unknown>;
type Row<Table extends SQLiteTable> = Table["$inferSelect"];
type Values = Record<string, unknown>;

function selectBy(db: AnyDb, table: SQLiteTable, values: Values) {
  const given = Object.entries(getTableColumns(table)).filter(([field]) => field in values);
  const hasValues = given.map(([field, column]) => eq(column, sql.param(sql.placeholder(field), column)));
  return db
    .select()
    .from(table)
    .where(and(...hasValues));
}

const prepared = new WeakMap<AnyDb, Map<string, unknown>>();

/** Building a query takes ten times as long as finding a row with it, and a page finds dozens. */
export function preparedOnce<Query>(db: AnyDb, name: string, build: () => { prepare(): Query }): Query {
  const ofDb = prepared.get(db) ?? new Map();
  const query = ofDb.get(name) ?? build().prepare();
  prepared.set(db, ofDb.set(name, query));
  return query;
}

function preparedSelectBy(db: AnyDb, table: SQLiteTable, values: Values) {
  return preparedOnce(db, `${getTableName(table)} ${Object.keys(values)}`, () => selectBy(db, table, values));
}

/** The rows that have these values. */
export function allRows<T extends SQLiteTable>(
  db: AnyDb,
  table: T,
  values: Partial<Row<T>>,
  order?: SQLiteColumn | SQL,
) {
  const query = order ? selectBy(db, table, values).orderBy(order) : preparedSelectBy(db, table, values);
  return query.all(values) as Row<T>[];
}

export function oneRow<T extends SQLiteTable>(db: AnyDb, table: T, values: Partial<Row<T>>) {
  return preparedSelectBy(db, table, values).get(values) as Row<T> | undefined;
}
