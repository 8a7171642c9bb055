import { group } from "d3-array";
import { LEAST_COVERAGE } from "@/lib/model/limits";
import { ranksOf } from "@/lib/stats/order";
import { PairedTests, type TaskScores } from "@/lib/stats/task-scores";
import type { Benchmark, NamedEntry, Task } from "../engine/benchmark";
import { isWhole, partOf, type RunFilter, tidy } from "../engine/run-filter";
import { entriesMatching, selectRuns, selectTasks } from "../engine/select-runs";
import { byEntry, meanScore, partition, taskScores } from "../engine/tally";

/** A row per entry, per model with its entries pooled, or per model by its best entry. */
export const GROUPINGS = ["entries", "models", "best"] as const;
export type Grouping = (typeof GROUPINGS)[number];

export interface Standing extends NamedEntry {
  positions: Uint32Array;
  /** Null for a score that was reported without runs. */
  filter: RunFilter | null;
  perTask: TaskScores;
  score: number | null;
  /** Null for a provisional row. */
  rank: number | null;
}

export interface Standings {
  /** The ranked rows, best first, and then the provisional ones. */
  rows: Standing[];
  /** What a complete row has run. */
  tasks: Task[];
  tests: PairedTests;
}

function pooledNames(b: Benchmark, filter: RunFilter) {
  const groups = [...group(b.entries, (entry) => `${entry.origin} ${entry.model}`).values()];
  const groupOf = b.entries.map(() => -1);
  const names = groups.flatMap((members, place) => {
    for (const { index } of members) groupOf[index] = place;
    return members.slice(0, 1).map(({ id, model, origin }) => ({
      id: `${id.split("--")[0]}${origin === "added" ? "--added" : ""}`,
      model,
      effort: null,
      harness: null,
      label: model,
      origin,
      facts: {},
      reported: null,
      filter: tidy({ ...filter, model, origin: filter.origin && origin }),
    }));
  });
  return { names, split: (positions: Uint32Array) => partition(positions, b.runs.entry, groupOf, names.length) };
}

function entryNames(b: Benchmark, filter: RunFilter) {
  const onTasks = partOf(filter, "tasks");
  const names = b.entries.map(({ index: _index, start: _start, end: _end, ...named }) => ({
    filter: { ...onTasks, entry: named.id },
    ...named,
  }));
  return { names, split: (positions: Uint32Array) => byEntry(b, positions) };
}

const NO_TASKS: TaskScores = { tasks: new Uint32Array(), scores: new Float64Array() };

/** A reported score is of the whole benchmark under its own rules, so it has no place in any other ranking. */
function reportedRows(b: Benchmark, filter: RunFilter): Standing[] {
  if (!isWhole(partOf(filter, "tasks"), "current")) return [];
  const unrun = { positions: NO_TASKS.tasks, perTask: NO_TASKS, filter: null, rank: null };
  return entriesMatching(b, filter, b.summaries).map((entry) => ({
    score: entry.reported?.score ?? null,
    ...unrun,
    ...entry,
  }));
}

function tasksRun(b: Benchmark, positions: Uint32Array): Uint8Array {
  const { task } = b.runs;
  const isRun = new Uint8Array(b.tasks.length);
  for (let n = 0; n < positions.length; n++) isRun[task[positions[n] ?? 0] ?? 0] = 1;
  return isRun;
}

export function standings(
  b: Benchmark,
  filter: RunFilter,
  view: Grouping = "entries",
  scores?: Float64Array,
): Standings {
  const { names, split } = (view === "models" ? pooledNames : entryNames)(b, filter);
  const selected = selectRuns(b, filter);
  const groups = split(selected);
  const isRun = tasksRun(b, selected);
  const all = names
    .flatMap((name, index): Standing[] => {
      const positions = groups[index];
      if (!positions?.length) return [];
      const perTask = taskScores(b, positions, scores);
      return [{ positions, perTask, score: meanScore(b, positions, scores), rank: null, ...name }];
    })
    .concat(view === "models" || scores ? [] : reportedRows(b, filter))
    .sort((x, y) => (y.score ?? -1) - (x.score ?? -1));
  const tasks = selectTasks(b, filter).filter((task) => b.definition.hasCatalogue || isRun[task.index]);

  const covers = (row: Standing, percent: number) => 100 * row.perTask.tasks.length >= percent * tasks.length;
  const needed = all.some((row) => row.filter && covers(row, 100)) ? 100 : LEAST_COVERAGE;
  const eligible = new Set(all.filter((row) => row.score !== null && (!row.filter || covers(row, needed))));
  let rows = [...eligible, ...all.filter((row) => !eligible.has(row))];
  if (view === "best") {
    rows = [...group(rows, (row) => `${row.origin} ${row.model}`).values()].flatMap((ofModel) => ofModel.slice(0, 1));
  }
  const ranked = rows.filter((row) => eligible.has(row));
  const ranks = ranksOf(ranked.map((row) => row.score ?? 0));
  ranked.forEach((row, index) => {
    row.rank = ranks[index] ?? null;
  });
  const perTask = ranked.map((row) => row.perTask);
  return { rows, tasks, tests: new PairedTests(perTask, tasks.length) };
}
