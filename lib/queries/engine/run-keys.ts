import { type Column, type SQL, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { preparedOnce } from "@/db/rows";
import { runs as runRows } from "@/db/schema";
import { runId, splitRunId } from "@/lib/model/ids";
import { type Benchmark, NotFound, once } from "./benchmark";
import { columnsOf, positionsOf } from "./packed";
import { entryOfRun, type Run, type Runs, taskOfRun } from "./runs";

// Between runs in memory and their rows in the database, known by key.

function keyIndex(b: Benchmark) {
  return once(b, "key index", () => {
    const { runKey } = columnsOf(b);
    let first = runKey[0] ?? 1;
    let last = runKey[0] ?? 0;
    for (let i = 0; i < runKey.length; i++) {
      first = Math.min(first, runKey[i] ?? first);
      last = Math.max(last, runKey[i] ?? last);
    }
    const positions = new Int32Array(last - first + 1).fill(-1);
    for (let i = 0; i < runKey.length; i++) positions[(runKey[i] ?? 0) - first] = i;
    return { first, last, positions };
  });
}

/** Narrows a table of runs' details to about this benchmark's; `locate` drops any other's that lie between. */
export function nearBenchmark(b: Benchmark, runKey: Column): SQL {
  const { first, last } = keyIndex(b);
  return sql`${runKey} between ${first} and ${last}`;
}

/** The rows that are of this benchmark's runs, each with its `run`. */
export function locate<T extends { runKey: number }>(b: Benchmark, rows: T[]): (T & { run: Run })[] {
  const { first, positions } = keyIndex(b);
  return rows.map((row) => ({ ...row, run: positions[row.runKey - first] ?? -1 })).filter((row) => row.run >= 0);
}

/** The same for keys that SQLite gathered as JSON, which is many times quicker than a row for each. */
export function runsListed(b: Benchmark, json: string): Run[] {
  const { first, positions } = keyIndex(b);
  const keys: number[] = JSON.parse(json);
  return keys.map((key) => positions[key - first] ?? -1).filter((run) => run >= 0);
}

export const keyOfRun = (b: Benchmark, run: Run) => columnsOf(b).runKey[run] ?? 0;

const keysAsJson = (b: Benchmark, runs: Runs) => JSON.stringify(Array.from(runs, (run) => keyOfRun(b, run)));

export function keyAmong(b: Benchmark, runKey: Column, runs: Runs): SQL {
  return sql`${runKey} in (select value from json_each(${keysAsJson(b, runs)}))`;
}

export function attemptsOfRuns(b: Benchmark, runs: Runs): string[] {
  const query = preparedOnce(b.db, "attempts of runs", () =>
    b.db
      .select({ attempt: runRows.attempt })
      .from(sql`json_each(${sql.placeholder("keys")}) as wanted`)
      // A cross join keeps the order of the keys.
      .crossJoin(runRows)
      .where(sql`${runRows.key} = wanted.value`),
  );
  return query.values({ keys: keysAsJson(b, runs) }).flat();
}

export function idsOfRuns(b: Benchmark, runs: Runs): string[] {
  const attempts = attemptsOfRuns(b, runs);
  return Array.from(runs, (run, n) => runId(taskOfRun(b, run).id, entryOfRun(b, run).id, attempts[n] ?? ""));
}

export function withRunIds<T extends { run: Run }>(b: Benchmark, rows: T[]) {
  const ids = idsOfRuns(
    b,
    rows.map(({ run }) => run),
  );
  return rows.map((row, n) => ({ ...row, runId: ids[n] ?? "" }));
}

export function runWithId(b: Benchmark, id: string): Run | undefined {
  const { taskId, entryId } = splitRunId(id);
  const task = b.taskById.get(taskId);
  const entry = b.entryById.get(entryId);
  if (!task || !entry) return undefined;
  const attempts = [];
  for (let i = entry.start; i < entry.end; i++) if (columnsOf(b).task[i] === task.index) attempts.push(i);
  return attempts[idsOfRuns(b, attempts).indexOf(id)];
}

/** A test of whether a run is among these. */
export function among(b: Benchmark, runs: Runs): (run: Run) => boolean {
  const positions = positionsOf(runs);
  const marks = new Uint8Array(b.runCount);
  for (let n = 0; n < positions.length; n++) marks[positions[n] ?? 0] = 1;
  return (run) => marks[run] === 1;
}

/** All of the benchmark's rows in a table of runs' details. */
export function rowsOfRuns<Table extends SQLiteTable & { runKey: Column }>(b: Benchmark, table: Table) {
  const rows = b.db.select().from(table).where(nearBenchmark(b, table.runKey));
  return locate(b, rows.all() as (Table["$inferSelect"] & { runKey: number })[]);
}

export function requireRun(b: Benchmark, id: string): Run {
  const run = runWithId(b, id);
  if (run === undefined) throw new NotFound(`${b.definition.title} has no run "${id}"`);
  return run;
}
