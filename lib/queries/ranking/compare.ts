import { rollup } from "d3-array";
import type { Options } from "@/lib/model/options";
import { flag, PAGING, someOf, text, texts } from "@/lib/model/options";
import { pairedResult, TIE } from "@/lib/stats/sign-flip";
import { sharedDifferences } from "@/lib/stats/task-scores";
import { type Benchmark, type Entry, findEntry, type Task } from "../engine/benchmark";
import { pageOf, pagingOf } from "../engine/paging";
import { tidy } from "../engine/run-filter";
import { currentTasks, hasAddedRuns, SCOPE } from "../engine/scope";
import { selectRuns } from "../engine/select-runs";
import { meanScore, taskScores } from "../engine/tally";
import { taskCells } from "../engine/task-cells";
import { funnelOfRuns } from "../figures/funnel";
import { ranking } from "./leaderboard";

export const RESULTS = ["win", "loss", "tie"] as const;

export const COMPARE = {
  a: text("An entry's id; by default the best"),
  b: text("An entry's id; by default the best of the rest"),
  pick: texts("Two entries' ids, instead of `a` and `b`"),
  category: SCOPE.category,
  withdrawn: SCOPE.withdrawn,
  result: someOf("Only the tasks with these results for a", RESULTS),
  differences: flag("Leave out the tasks with the same score and outcome"),
  ...PAGING,
};
type CompareOptions = Options<typeof COMPARE>;

const tasksOf = (b: Benchmark, options: CompareOptions) => ({
  category: options.category,
  ...currentTasks(b, options),
});

/** Every entry that has runs, official ones first and best first. */
export function comparable(b: Benchmark, options: CompareOptions) {
  const origins = hasAddedRuns(b) ? (["official", "added"] as const) : [undefined];
  return origins
    .flatMap((origin) => ranking(b, tidy({ origin, ...tasksOf(b, options) }), "entries").rows)
    .filter((row) => row.filter);
}

/** `a` and `b`, or the entries ticked on the leaderboard; the best of the rest stand in for any not given. */
function chosenPair(b: Benchmark, options: CompareOptions): [Entry, Entry] | null {
  const [firstTicked, secondTicked] = options.pick ?? [];
  const given = [options.a ?? firstTicked, options.b ?? secondTicked];
  const spare = given.includes(undefined) ? comparable(b, options).filter(({ id }) => !given.includes(id)) : [];
  const [first, second] = given.map((id) => id ?? spare.shift()?.id);
  return first !== undefined && second !== undefined ? [findEntry(b, first), findEntry(b, second)] : null;
}

export function compare(b: Benchmark, options: CompareOptions, defaultLimit?: number) {
  const pair = chosenPair(b, options);
  if (!pair) return null;
  const side = ({ id, label, origin }: Entry) => {
    const filter = tidy({ entry: id, ...tasksOf(b, options), origin: hasAddedRuns(b) ? origin : undefined });
    const positions = selectRuns(b, filter);
    const perTask = taskScores(b, positions);
    const scoreByTask = new Map(Array.from(perTask.tasks, (task, n) => [task, perTask.scores[n] ?? 0]));
    const summary = { id, label, origin, score: meanScore(b, positions), funnel: funnelOfRuns(b, filter) };
    const outcomesByTask = rollup(
      positions,
      (runs) => String([...new Set(runs.map((at) => b.runs.outcome[at]))].sort()),
      (at) => b.runs.task[at],
    );
    return { filter, perTask, scoreByTask, outcomesByTask, summary };
  };
  const [first, second] = [side(pair[0]), side(pair[1])];

  const wanted = options.result ?? [];
  const endsAlike = ({ index }: Task) => first.outcomesByTask.get(index) === second.outcomesByTask.get(index);
  const rows = b.tasks
    .filter(({ index }) => first.scoreByTask.has(index) || second.scoreByTask.has(index))
    .map((task) => {
      const [x, y] = [first.scoreByTask.get(task.index), second.scoreByTask.get(task.index)];
      const difference = x === undefined || y === undefined ? null : x - y;
      const result = difference === null ? null : difference > TIE ? "win" : difference < -TIE ? "loss" : "tie";
      return { task, difference, result } as const;
    })
    .filter(
      ({ task, result }) =>
        !(options.differences && result === "tie" && endsAlike(task)) &&
        (!wanted.length || (result && wanted.includes(result))),
    )
    .sort((x, y) => Math.abs(y.difference ?? 0) - Math.abs(x.difference ?? 0));
  const paging = pagingOf(options, rows.length, defaultLimit);
  const shown = pageOf(rows, paging);
  const [cellsA, cellsB] = taskCells(
    b,
    [first, second],
    shown.map(({ task }) => task),
  );
  return {
    a: first.summary,
    b: second.summary,
    ...pairedResult(sharedDifferences(first.perTask, second.perTask)),
    ...paging,
    tasks: shown.map(({ task, difference, result }, n) => ({
      id: task.id,
      task: task.name,
      title: task.title,
      a: cellsA?.[n] ?? null,
      b: cellsB?.[n] ?? null,
      difference,
      result,
    })),
  };
}

export type Comparison = NonNullable<ReturnType<typeof compare>>;
