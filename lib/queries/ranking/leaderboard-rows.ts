import { group } from "d3-array";
import { entryLabel } from "@/lib/format/words";
import type { EntryFacts } from "@/lib/model/entry";
import { entryId, slug } from "@/lib/model/ids";
import type { EntryName } from "@/lib/model/run";
import { type Interval, scoreInterval } from "@/lib/stats/interval";
import { ranksOf } from "@/lib/stats/order";
import type { Benchmark, NamedEntry } from "../engine/benchmark";
import { type RunFilter, tidy } from "../engine/run-filter";
import type { Basis } from "../engine/scope";
import { entriesMatching } from "../engine/select-runs";
import { NO_SPEND, type Spend, spendOf } from "../engine/spend";
import { gatesInUse, publishedTally, type Tally, tally, weightedTaskScores } from "../engine/tally";
import type { Grouping, Standing } from "./standings";

type Facts = { [Fact in keyof EntryFacts]-?: NonNullable<EntryFacts[Fact]> | null };

const NO_FACTS: Facts = { date: null, organisation: null, url: null, verified: null, openWeights: null, notes: null };

export interface LeaderboardRow extends Omit<NamedEntry, "facts" | "variant">, Facts, Tally, Spend {
  /** Whether its score is computed, published with the benchmark, or reported in a summary. */
  basis: Basis | "reported";
  rank: number | null;
  rankRange: [number, number] | null;
  interval: Interval | null;
  /** Tasks with a counted run; null where that was not published. */
  tasks: number | null;
  publishedCostUsd: number | null;
  /** The run list's filter for this row's counted runs; null for a row without runs. */
  filter: RunFilter | null;
}

export function publishedEntry(b: Benchmark, id: string) {
  return b.published?.entries.find((entry) => publishedId(b, entry) === id);
}

export function publishedId(b: Benchmark, name: EntryName): string {
  return entryId(b.definition.identity, name, "official");
}

function intervalOf(b: Benchmark, { filter, positions, reported, score }: Standing): Interval | null {
  const { scores, weights } = filter
    ? weightedTaskScores(b, positions)
    : {
        scores: Array.from({ length: reported?.tasksPassed == null ? 0 : (reported.tasksTotal ?? 0) }, (_, task) =>
          task < (reported?.tasksPassed ?? 0) ? 100 : 0,
        ),
        weights: undefined,
      };
  const interval = scoreInterval(scores, weights);
  // A score is rounded, or reported, so it can be a hair outside what its counts give.
  return interval && score !== null ? [Math.min(interval[0], score), Math.max(interval[1], score)] : null;
}

/** `rankRange` is left for the caller, who knows which rows are worth that work. */
export function rowOfStanding(b: Benchmark, standing: Standing, wholeBenchmark: boolean): LeaderboardRow {
  const { positions, perTask, filter, id, model, effort, harness, label, origin, score, rank, reported } = standing;
  const counts = tally(b, positions, gatesInUse(b, { origin }).length);
  const published = wholeBenchmark && filter?.entry ? publishedEntry(b, id) : undefined;
  return {
    basis: filter ? "runs" : "reported",
    ...counts,
    ...{ id, model, effort, harness, label, origin, score, rank, reported },
    ...NO_FACTS,
    ...standing.facts,
    ...(filter
      ? spendOf(b, positions)
      : { ...NO_SPEND, costUsd: reported?.costUsd ?? null, costKind: reported?.costUsd == null ? null : "reported" }),
    rankRange: null,
    interval: intervalOf(b, standing),
    tasks: filter ? perTask.tasks.length : (reported?.tasksTotal ?? null),
    publishedCostUsd: published?.costPerTaskUsd ?? null,
    filter: filter && tidy({ ...filter, counted: counts.invalid > 0 ? 1 : undefined }),
  };
}

export function publishedRows(b: Benchmark, filter: RunFilter, view: Grouping): LeaderboardRow[] {
  const unknown = { ...NO_SPEND, rank: null, rankRange: null, interval: null, tasks: null, filter: null };
  const common = {
    ...unknown,
    ...NO_FACTS,
    basis: "published",
    origin: "official",
    publishedCostUsd: null,
    reported: null,
    facts: {},
  } as const;
  const entries = (b.published?.entries ?? []).map((figures) => ({
    ...common,
    ...publishedTally(b, figures),
    id: publishedId(b, figures),
    label: entryLabel(figures, b.namesHarness),
    model: figures.model,
    effort: figures.effort,
    harness: figures.harness,
    medianSec: figures.medianMinutes === undefined ? null : figures.medianMinutes * 60,
    publishedCostUsd: figures.costPerTaskUsd ?? null,
  }));
  const models = Object.entries(b.published?.models ?? {}).map(([model, figures]) => ({
    ...common,
    ...publishedTally(b, figures),
    ...{ id: slug(model), label: model, model, effort: null, harness: null },
  }));
  let rows = entriesMatching<LeaderboardRow & NamedEntry>(b, filter, view === "models" ? models : entries).toSorted(
    (x, y) => (y.score ?? 0) - (x.score ?? 0),
  );
  if (view === "best") rows = [...group(rows, (row) => row.model).values()].flatMap((ofModel) => ofModel.slice(0, 1));
  const ranks = ranksOf(rows.map((row) => row.score ?? 0));
  return rows.map(({ facts: _none, ...row }, index) => ({ ...row, rank: ranks[index] ?? null }));
}

/** Every entry that has a page: with runs, with a reported score, or published and not loaded. */
export function listedEntries(b: Benchmark) {
  const published = b.officialRunCount > 0 ? [] : (b.published?.entries ?? []);
  const named = published.map((entry) => ({
    ...entry,
    id: publishedId(b, entry),
    label: entryLabel(entry, b.namesHarness),
  }));
  return [...b.entries, ...b.summaries, ...named];
}
