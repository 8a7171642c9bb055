import { type Benchmark, NotFound } from "../engine/benchmark";
import { tidy } from "../engine/run-filter";
import type { RunListOptions } from "../engine/run-list";
import { runList } from "../engine/run-list";
import { currentTasks, hasAddedRuns } from "../engine/scope";
import { funnelAsPublished, funnelOfRuns } from "../figures/funnel";
import { rankedRows } from "./leaderboard";
import { publishedEntry } from "./leaderboard-rows";

/** An entry's row on the benchmark's own leaderboard. */
export function entryStanding(b: Benchmark, id: string) {
  const { rows, withRankRange, rankedCount, taskCount } = rankedRows(b, {}, "entries");
  const row = rows.find((candidate) => candidate.id === id);
  if (!row) throw new NotFound(`${b.definition.title} has no entry "${id}"`);
  return { ...withRankRange(row), rankedCount, taskCount };
}

export function entryDetail(b: Benchmark, id: string, options: RunListOptions) {
  const standing = entryStanding(b, id);
  const published = standing.basis === "published" ? publishedEntry(b, id) : undefined;
  const filter = tidy({ entry: id, ...currentTasks(b, {}), origin: hasAddedRuns(b) ? standing.origin : undefined });
  return {
    entry: standing,
    funnel: published ? funnelAsPublished(b, published) : funnelOfRuns(b, filter),
    runs: runList(b, { ...options, entry: id }),
  };
}
