import { rollup, sum } from "d3-array";
import { eq, sql } from "drizzle-orm";
import type { Db } from "@/db/driver";
import { preparedOnce } from "@/db/rows";
import { benchmarks, candidates, entries, entryColumns, meta } from "@/db/schema";
import { type Benchmark, loadBenchmark, once } from "../engine/benchmark";
import { findField } from "../engine/fields";
import { groupings } from "../engine/groupings";
import { everyVersion } from "../engine/open-version";
import { locate, nearBenchmark } from "../engine/run-keys";
import { hasSignals } from "../engine/signals";
import { expectsCounterexamples, plainestCounterexample } from "../evidence/counterexamples";
import { tradeoff } from "../figures/tradeoff";
import { entryContrasts } from "../ranking/entry-contrasts";

function readBenchmarkList(db: Db) {
  // Read apart from the entries, so that a static site answers from an index and fetches no packed columns.
  const runCounts = db.select({ key: entryColumns.entryKey, runs: entryColumns.runCount }).from(entryColumns).all();
  const runsByEntry = new Map(runCounts.map(({ key, runs }) => [key, runs]));
  const counts = rollup(
    db.select({ key: entries.key, benchmark: entries.benchmarkId }).from(entries).all(),
    (own) => ({ entries: own.length, runs: sum(own, ({ key }) => runsByEntry.get(key)) }),
    ({ benchmark }) => benchmark,
  );
  return db
    .select({ definition: benchmarks.definition, hasPublished: sql<number>`${benchmarks.published} is not null` })
    .from(benchmarks)
    .orderBy(sql`${benchmarks.definition} ->> 'featured' desc`, benchmarks.position)
    .all()
    .map(({ definition: { id, title, summary, sample }, hasPublished }) => {
      const { runs = 0, entries = 0 } = counts.get(id) ?? {};
      return { id, title, summary, sample, runs, entries, hasPublished: hasPublished === 1 };
    });
}

export type BenchmarkSummary = ReturnType<typeof readBenchmarkList>[number];

const KEPT_LIST = Symbol.for("gateboard benchmark list");

/** Every benchmark, the home page's first. Each page shows it, so it is kept until the next write. */
export function benchmarkList(db: Db): BenchmarkSummary[] {
  const revision = preparedOnce(db, "revision", () => db.select({ revision: meta.revision }).from(meta)).get()
    ?.revision;
  let kept = db.kept.get(KEPT_LIST) as { revision?: number; list: BenchmarkSummary[] } | undefined;
  if (!kept || kept.revision !== revision) {
    kept = { revision, list: readBenchmarkList(db) };
    db.kept.set(KEPT_LIST, kept);
  }
  return kept.list;
}

/** Every version of every benchmark. */
export function everyBenchmark(db: Db): Benchmark[] {
  return benchmarkList(db).flatMap(({ id }) => everyVersion(db, id));
}

/** Another benchmark that shows what this one does not publish, with its plainest counterexample if it is loaded. */
export function exampleIn(db: Db, id: string | null) {
  if (id === null) return null;
  const isLoaded = db.select({ id: benchmarks.id }).from(benchmarks).where(eq(benchmarks.id, id)).get() !== undefined;
  const b = isLoaded ? loadBenchmark(db, id) : null;
  return { id, title: b?.definition.title ?? id, loaded: isLoaded, counterexample: b && plainestCounterexample(b) };
}

function hasCandidates(b: Benchmark): boolean {
  return once(b, "has candidates", () => {
    const rows = b.db.select({ runKey: candidates.runKey }).from(candidates).where(nearBenchmark(b, candidates.runKey));
    return locate(b, rows.all()).length > 0;
  });
}

/** The tabs of Analysis that have something to show. */
export function analysesOf(b: Benchmark): string[] {
  return once(b, "analyses", () => {
    const { efforts, harnesses, passAtK } = entryContrasts(b, {});
    const tabs = {
      analysis: tradeoff(b, {}).items.length > 1 || efforts.length + harnesses.length + passAtK.length > 0,
      "analysis/breakdown":
        b.categories.length > 1 || groupings(b).some(({ id }) => id !== "category" && !findField(b, id)?.fact),
      "analysis/matrix": b.runCount > 0,
      "analysis/what-if": b.runCount > 0,
    };
    return Object.entries(tabs).flatMap(([path, applies]) => (applies ? path : []));
  });
}

/** `linked` ones have something to show. The others still answer while a release could fill them. */
export function sectionsOf(b: Benchmark) {
  const hasRuns = b.runCount > 0;
  const hasFigures = hasRuns || Boolean(b.published?.overall);
  const sections: [string, string, boolean][] = [
    ["", "Leaderboard", true],
    ["runs", "Runs", hasRuns],
    ["tasks", "Tasks", hasFigures],
    ["counterexamples", "Counterexamples", expectsCounterexamples(b)],
    ["rubrics", "Rubrics", hasCandidates(b)],
    ["triage", "Triage", hasRuns],
    ["signals", "Signals", hasSignals(b)],
    ["compare", "Compare", b.entries.length > 1],
    ["analysis", "Analysis", analysesOf(b).length > 0],
    ["versions", "Versions", b.versions.length > 1],
    ["about", "About", true],
  ];
  const awaited = (path: string) =>
    b.definition.release !== null && !["counterexamples", "rubrics", "signals", "versions"].includes(path);
  return sections.flatMap(([path, label, linked]) => (linked || awaited(path) ? { path, label, linked } : []));
}

/** The command that loads the release, while only its published figures are here. */
export function missingRelease(b: Benchmark): string | null {
  return b.definition.release && b.officialRunCount === 0 && b.version.isDefault ? `gateboard ingest ${b.id}` : null;
}
