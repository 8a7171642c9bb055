import { type Column, type SQL, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { runs } from "@/db/schema";
import { runId, splitRunId } from "@/lib/model/ids";
import { type Benchmark, entryAt, once, taskAt } from "./benchmark";

// Between runs in memory, known by position, and rows in the database, known by key.

function keyIndex(b: Benchmark) {
  return once(b, "key index", () => {
    const { runKey } = b.runs;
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

export function locate<T extends { runKey: number }>(b: Benchmark, rows: T[]): (T & { position: number })[] {
  const { first, positions } = keyIndex(b);
  return rows
    .map((row) => ({ ...row, position: positions[row.runKey - first] ?? -1 }))
    .filter((row) => row.position >= 0);
}

export function keyAmong(b: Benchmark, runKey: Column, positions: ArrayLike<number>): SQL {
  return sql`${runKey} in (select value from json_each(${keysAsJson(b, positions)}))`;
}

function keysAsJson(b: Benchmark, positions: ArrayLike<number>): string {
  return JSON.stringify(Array.from(positions, (position) => b.runs.runKey[position]));
}

export function attemptsAt(b: Benchmark, positions: ArrayLike<number>): string[] {
  const wanted = sql`json_each(${keysAsJson(b, positions)}) as wanted`;
  return b.db
    .values<[string]>(sql`select ${runs.attempt} from ${wanted} cross join ${runs} on ${runs.key} = wanted.value`)
    .flat();
}

export function runIdsAt(b: Benchmark, positions: ArrayLike<number>): string[] {
  return attemptsAt(b, positions).map((attempt, i) => {
    const position = positions[i] ?? -1;
    return runId(taskAt(b, position).id, entryAt(b, position).id, attempt);
  });
}

export function withRunIds<T extends { position: number }>(b: Benchmark, rows: T[]) {
  const positions = rows.map(({ position }) => position);
  const ids = runIdsAt(b, positions);
  return rows.map((row, n) => ({ ...row, runId: ids[n] ?? "" }));
}

export function positionOfRun(b: Benchmark, id: string): number | undefined {
  const { taskId, entryId } = splitRunId(id);
  const [task, entry] = [b.taskById.get(taskId), b.entryById.get(entryId)];
  if (!task || !entry) return undefined;
  const attempts = [];
  for (let i = entry.start; i < entry.end; i++) if (b.runs.task[i] === task.index) attempts.push(i);
  return attempts[runIdsAt(b, attempts).indexOf(id)];
}

/** A test of whether a position is among these. */
export function among(b: Benchmark, positions: ArrayLike<number>): (position: number) => boolean {
  const marks = new Uint8Array(b.runCount);
  for (let n = 0; n < positions.length; n++) marks[positions[n] ?? 0] = 1;
  return (position) => marks[position] === 1;
}

export const keyAt = (b: Benchmark, position: number) => b.runs.runKey[position] ?? 0;

/** All of the benchmark's rows in a table of runs' details. */
export function rowsOfRuns<Table extends SQLiteTable & { runKey: Column }>(b: Benchmark, table: Table) {
  const rows = b.db.select().from(table).where(nearBenchmark(b, table.runKey));
  return locate(b, rows.all() as (Table["$inferSelect"] & { runKey: number })[]);
}
