import { group } from "d3-array";
import type { Benchmark, Task } from "./benchmark";
import type { RunFilter } from "./run-filter";
import { runIdsAt } from "./run-keys";
import { selectRuns } from "./select-runs";
import { meanScore } from "./tally";

/** One row's runs on one task. */
export interface Cell {
  /** Set where there is exactly one run. */
  runId: string | null;
  /** A position in the benchmark's outcomes for each run, best first. */
  outcomes: number[];
  score: number | null;
}

/** For each row, its cell on each of `tasks`, or null where it has no run. */
export function taskCells(b: Benchmark, rows: { filter: RunFilter | null }[], tasks: Task[]): (Cell | null)[][] {
  const { task: taskOf } = b.runs;
  const shown = new Uint8Array(b.tasks.length);
  for (const { index } of tasks) shown[index] = 1;
  const grid = rows.map(({ filter }) => {
    const positions = filter ? selectRuns(b, { ...filter, counted: undefined }) : new Uint32Array();
    const groups = group([...positions.filter((i) => shown[taskOf[i] ?? 0])], (i) => taskOf[i]);
    return tasks.map((task) => groups.get(task.index) ?? []);
  });
  const singles = grid.flat().flatMap((cell) => (cell.length === 1 ? cell : []));
  const ids = new Map(runIdsAt(b, singles).map((id, index) => [singles[index], id]));
  return grid.map((row) =>
    row.map((cell) =>
      cell.length === 0
        ? null
        : {
            runId: cell.length === 1 ? (ids.get(cell[0]) ?? null) : null,
            outcomes: cell.map((i) => b.runs.outcome[i] ?? 0).sort((x, y) => x - y),
            score: meanScore(b, Uint32Array.from(cell)),
          },
    ),
  );
}
