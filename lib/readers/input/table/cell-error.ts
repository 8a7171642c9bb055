import { quote } from "../text";
import type { Cell } from "./grid";

/** What is wrong with one row. The table adds the file and the row, and the column if it is not given. */
export class CellError extends Error {
  constructor(
    cause: string,
    public column?: string,
    readonly retryWith?: string,
  ) {
    super(cause);
  }
}

export function showCell(cell: Cell): string {
  if (cell instanceof Date)
    return Number.isNaN(cell.getTime()) ? "a date" : `the date ${cell.toISOString().slice(0, 10)}`;
  return typeof cell === "object" && cell !== null ? "a list or object" : quote(String(cell).trim());
}
