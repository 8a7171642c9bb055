import type { RunReference } from "@/lib/model/review";
import type { ReadOptions } from "../../reader";
import { knownOnly } from "../known-only";
import { CellError } from "./cell-error";
import { parseName, parseOptionalName, parseText } from "./cells";
import type { Header } from "./columns";
import { IDENTITY_COLUMNS, parseAttempt, parseEffort } from "./identity";
import type { Field, Table } from "./table";
import { together } from "./table";

/** The columns by which a row names a run that is loaded from elsewhere. */
export const REFERENCE_COLUMNS = { ...IDENTITY_COLUMNS, run_id: ["run", "id"] } as const;

type Column = keyof typeof REFERENCE_COLUMNS;

export function missingReference<Other extends string>(header: Header<Column | Other>, options: ReadOptions): string[] {
  const namesRun = header.has("run_id") || (header.has("task") && (header.has("model") || options.model));
  return namesRun ? [] : ["run_id (or task and model)"];
}

export function referenceColumns<Other extends string>(
  table: Table<Column | Other>,
  options: ReadOptions,
): Field<RunReference> {
  const id = table.field("run_id", parseText);
  const task = table.field("task", parseName);
  const model = table.field("model", parseOptionalName);
  const rest = together({
    effort: table.field("effort", (cell) => parseEffort(cell) ?? options.effort),
    harness: table.field("harness", (cell) => parseOptionalName(cell) ?? options.harness),
    attempt: table.field("attempt", parseAttempt),
    variant: table.field("entry_label", parseOptionalName),
  });
  return (row) => {
    const given = { id: id(row), task: task(row), model: model(row) ?? options.model };
    // A column named `id` may only number the rows. A run's id always joins a task and a model with "--".
    if (given.id?.includes("--")) return { id: given.id };
    if (!given.task || !given.model) throw new CellError("names no run; give a run's id, or its task and model");
    return { task: given.task, model: given.model, ...knownOnly(rest(row)) };
  };
}
