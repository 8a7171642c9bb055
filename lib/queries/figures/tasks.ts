import { oneRow } from "@/db/rows";
import { referenceSolutions, tasks } from "@/db/schema";
import type { Options } from "@/lib/model/options";
import { flag, PAGING, words } from "@/lib/model/options";
import { isModuleComplete } from "@/lib/model/run";
import { type Benchmark, entryAt, findTask, memoise, outcomeAt, type Task } from "../engine/benchmark";
import { paginate, sortBy } from "../engine/paging";
import { type RunFilter, tidy } from "../engine/run-filter";
import { runIdsAt } from "../engine/run-keys";
import type { RunListOptions } from "../engine/run-list";
import { runList } from "../engine/run-list";
import { type Basis, figureScope, runScope, SCOPE, sortWithSteps, stepCount } from "../engine/scope";
import { selectRuns, selectTasks } from "../engine/select-runs";
import { gatesInUse, groupPerTask, publishedTally, type Tally, tallies } from "../engine/tally";
import { matchingAll, taskText } from "../engine/word-search";
import { moduleRows, sharedModuleFailures } from "../evidence/shared-failures";
import { funnelAsPublished, funnelOfRuns, ownValue } from "./funnel";

export type TaskRow = Pick<Task, "id" | "name" | "title" | "category"> & Tally & { filter: RunFilter | null };

export function taskRows(b: Benchmark, basis: Basis, scope: RunFilter): TaskRow[] {
  return memoise(b, `tasks ${basis} ${JSON.stringify(scope)}`, () => {
    const positions = basis === "runs" ? selectRuns(b, scope) : new Uint32Array();
    const tallyOf = tallies(b, positions, groupPerTask(b), gatesInUse(b, scope).length);
    return selectTasks(b, scope).map(({ index, id, name, title, category }) => {
      const published = basis === "published" ? ownValue(b.published?.tasks, name) : undefined;
      const counts = published ? publishedTally(b, published) : tallyOf(index);
      const filter =
        basis === "runs" ? tidy({ ...scope, task: id, counted: counts.invalid > 0 ? 1 : undefined }) : null;
      return { id, name, title, category, ...counts, filter };
    });
  });
}

const SORTS: Record<string, (row: TaskRow) => string | number | null> = {
  name: (row) => row.name,
  category: (row) => row.category,
  score: (row) => row.score,
  runs: (row) => row.runs,
  accepted: (row) => row.accepted,
};

export const TASK_LIST = {
  ...SCOPE,
  q: words,
  unsolved: flag("Only the tasks with no accepted run"),
  sort: sortWithSteps(Object.keys(SORTS)),
  ...PAGING,
};

export function taskList(b: Benchmark, options: Options<typeof TASK_LIST>, defaultLimit?: number) {
  const { basis, filter } = figureScope(b, options);
  const all = taskRows(b, basis, basis === "published" ? { ...filter, model: undefined } : filter).filter(
    (row) => row.runs + row.invalid > 0,
  );
  const isUnsolved = (row: TaskRow) => row.runs > 0 && row.accepted === 0;
  const rows = matchingAll(options.unsolved ? all.filter(isUnsolved) : all, taskText, options.q);
  const { key, descending } = options.sort ?? { key: "score", descending: true };
  const page = paginate(sortBy(rows, SORTS[key] ?? stepCount(key), descending), options, defaultLimit);
  return { basis, ...page, tasks: all.length, unsolved: all.filter(isUnsolved).length };
}

const MOST_GRID_RUNS = 100;

/** Module × run, for the best runs of a task. */
function moduleGrid(b: Benchmark, filter: RunFilter) {
  const { score, checksPassed } = b.runs;
  const all = [...new Set(moduleRows(b, selectRuns(b, filter)).map((row) => row.position))];
  const positions = all
    .sort((x, y) => (score[y] || 0) - (score[x] || 0) || (checksPassed[y] ?? 0) - (checksPassed[x] ?? 0))
    .slice(0, MOST_GRID_RUNS);
  const modules = [...new Set(moduleRows(b, positions).map((row) => row.name))];
  const ids = runIdsAt(b, positions);
  const runs = positions.map((position, index) => {
    const own = new Map(moduleRows(b, [position]).map((row) => [row.name, row]));
    const cells = modules.map((name) => {
      const row = own.get(name);
      return row ? { passed: row.passed, total: row.total, complete: isModuleComplete(row) } : null;
    });
    const { label, origin } = entryAt(b, position);
    return { id: ids[index] ?? "", entry: label, origin, outcome: outcomeAt(b, position).id, cells };
  });
  return { modules, runs, total: all.length };
}

export function taskDetail(b: Benchmark, id: string, options: RunListOptions) {
  const task = findTask(b, id);
  const { basis, filter } = figureScope(b, options);
  const published = basis === "published" ? ownValue(b.published?.tasks, task.name) : undefined;
  const row = oneRow(b.db, tasks, { key: task.key });
  const runs = runList(b, { ...options, task: id });
  return {
    id,
    name: task.name,
    title: task.title,
    category: task.category,
    description: row?.description ?? null,
    /** The description is the start of a program. */
    isPrompt: oneRow(b.db, referenceSolutions, { taskKey: task.key }) !== undefined,
    url: row?.url ?? null,
    withdrawn: task.withdrawn,
    facets: task.facets ?? {},
    facts: row?.facts ?? {},
    funnel: published ? funnelAsPublished(b, published) : funnelOfRuns(b, tidy({ origin: filter.origin, task: id })),
    sharedFailures: sharedModuleFailures(b, tidy({ origin: runScope(b, options).origin, task: id })),
    moduleGrid: moduleGrid(b, { task: id, origin: runs.filter.origin }),
    runs,
  };
}

export type TaskDetail = ReturnType<typeof taskDetail>;
export type TaskList = ReturnType<typeof taskList>;
