"use client";

import { createColumnHelper, metaHelper, rowSortingFeature, tableFeatures, useTable } from "@tanstack/react-table";
import { type ReactNode, useMemo, useRef } from "react";
import { changed, type Here } from "@/lib/format/links";
import { CopyButton } from "./copy-button";
import { tableToMarkdown } from "./markdown";

export interface ColumnSpec {
  header: ReactNode;
  title?: string;
  className?: string;
  /** The order that its header asks for first, such as `-score`. */
  sort?: string;
}

export interface DataTableProps {
  label: string;
  columns: ColumnSpec[];
  rows: ReactNode[][];
  /** Rows arrive sorted: the order is in the URL, and the server sorts the rows of every page. */
  order?: { here: Here; fallback: string; anchor?: string };
  className?: string;
  pager?: ReactNode;
  tools?: ReactNode;
}

const features = tableFeatures({
  rowSortingFeature,
  columnMeta: metaHelper<Pick<ColumnSpec, "title" | "className">>(),
});
const helper = createColumnHelper<typeof features, ReactNode[]>();

const keyOf = (sort: string) => sort.replace(/^-/, "");

const defineColumn = ({ header, sort = "", ...meta }: ColumnSpec, index: number) =>
  helper.accessor((cells) => cells[index], {
    id: keyOf(sort) || String(index),
    meta,
    enableSorting: sort !== "",
    sortDescFirst: sort.startsWith("-"),
    header: () => header,
  });

export function DataTable({ label, columns: specs, rows: data, order, className = "", pager, tools }: DataTableProps) {
  const element = useRef<HTMLTableElement>(null);
  const columns = useMemo(() => helper.columns(specs.map(defineColumn)), [specs]);
  const sort = String([order?.here.query.sort].flat()[0] ?? order?.fallback ?? "");
  const state = useMemo(() => ({ sorting: [{ id: keyOf(sort), desc: sort.startsWith("-") }] }), [sort]);
  const table = useTable({ features, columns, data, state, manualSorting: true, enableSortingRemoval: false });

  return (
    <div className="stack tight table-box">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll a wide table */}
      <section className="table-scroll" aria-label={`${label}, table`} tabIndex={0}>
        <table ref={element} className={`data ${className}`} aria-label={label}>
          <thead>
            <tr>
              {table.getLeafHeaders().map((header) => {
                const { column } = header;
                const sorted = column.getIsSorted();
                const sort = `${column.getNextSortingOrder() === "desc" ? "-" : ""}${column.id}`;
                const name = <table.FlexRender header={header} />;
                return (
                  <th
                    key={column.id}
                    scope="col"
                    {...column.columnDef.meta}
                    aria-sort={sorted ? `${sorted}ending` : undefined}
                  >
                    {order && column.getCanSort() ? (
                      <a href={changed(order.here, { sort }, order.anchor)}>{name}</a>
                    ) : (
                      <span>{name}</span>
                    )}
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {table.getRowModel().rows.map((row) => (
              <tr key={row.id}>
                {row.getAllCells().map((cell) => (
                  <td key={cell.column.id} className={cell.column.columnDef.meta?.className}>
                    {cell.getValue<ReactNode>()}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <div className="row spread">
        <div>{pager}</div>
        <div className="tools">
          {specs.some(({ className }) => className?.includes("from-")) && (
            <label className="check all-columns">
              <input type="checkbox" /> All columns
            </label>
          )}
          <CopyButton label="Copy as Markdown" text={() => (element.current ? tableToMarkdown(element.current) : "")} />
          {tools}
        </div>
      </div>
    </div>
  );
}
