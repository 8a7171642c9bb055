import type { ReactNode } from "react";
import { apiUrl, type Query } from "@/lib/format/links";
import { type ColumnSpec, DataTable, type DataTableProps } from "./data-table";
import { EmbedLink } from "./links";

export interface Column<T> extends Omit<ColumnSpec, "className"> {
  cell: (row: T) => ReactNode;
  /** `fit` is as narrow as its content; a `graphic` is left out when the table is copied. */
  kind?: "number" | "fit" | "graphic" | "fit graphic";
  /** The narrowest screen that shows it unasked. Sorting by it, or "All columns", shows it on any. */
  from?: "tablet" | "desktop";
}

interface TableProps<T> extends Omit<DataTableProps, "columns" | "rows"> {
  rows: readonly T[];
  /** A column is `false` where its data does not exist. */
  columns: (Column<T> | false)[];
}

/** Draws the cells on the server, so that the browser gets markup and no formatting code. */
export function Table<T>({ rows, columns, ...rest }: TableProps<T>) {
  const shown = columns.filter((column) => column !== false);
  const isSortedBy = (sort = "") => sort.replace(/^-/, "") === String(rest.order?.here.query.sort).replace(/^-/, "");
  const specs = shown.map(({ cell: _cell, kind, from, ...spec }) => ({
    ...spec,
    className: [kind, from && !isSortedBy(spec.sort) && `from-${from}`].filter(Boolean).join(" ") || undefined,
  }));
  return <DataTable {...rest} columns={specs} rows={rows.map((row) => shown.map(({ cell }) => cell(row)))} />;
}

/** The same view as data. */
export function DataLinks({
  benchmark,
  path,
  query,
  csv,
  embed,
}: {
  benchmark: string;
  path: string;
  query?: Query;
  csv?: boolean;
  /** Whether the view has a figure of the same name to embed. */
  embed?: boolean;
}) {
  return (
    <>
      {embed && <EmbedLink benchmark={benchmark} figure={path} query={query} />}
      {csv && (
        <a href={apiUrl(benchmark, path, { ...query, page: null, cursor: null, limit: null, format: "csv" })}>CSV</a>
      )}
      <a href={apiUrl(benchmark, path, query)}>JSON</a>
    </>
  );
}
