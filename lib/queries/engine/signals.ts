import { and, eq, inArray, isNotNull, sql } from "drizzle-orm";
import { allRows, oneRow } from "@/db/rows";
import { entries, evidence, runs as runRows, signals, tags } from "@/db/schema";
import { isLimit } from "@/lib/model/stops";
import { type Benchmark, once } from "./benchmark";
import { among, keyAmong, keyOfRun, locate, nearBenchmark, runsListed } from "./run-keys";
import type { Run } from "./runs";

/** A source may state this one itself, for a run that has no evidence. */
export const HIT_LIMIT = "hit-limit";

function stoppedRuns(b: Benchmark) {
  const rows = b.db
    .select()
    .from(tags)
    .where(and(nearBenchmark(b, tags.runKey), eq(tags.kind, "stop")));
  return once(b, "stopped runs", () => locate(b, rows.all()));
}

/** By signal id. */
function raisedRuns(b: Benchmark): Map<string, Run[]> {
  return once(b, "raised signals", () => {
    const rows = b.db
      .select({ id: signals.id, keys: sql<string>`json_group_array(${signals.runKey})` })
      .from(signals)
      .where(nearBenchmark(b, signals.runKey))
      .groupBy(signals.id);
    const raised = new Map(rows.all().map(({ id, keys }) => [id, runsListed(b, keys)]));
    const limited = stoppedRuns(b).flatMap(({ run, value }) => (isLimit(value) ? run : []));
    return raised.set(HIT_LIMIT, [...new Set([...(raised.get(HIT_LIMIT) ?? []), ...limited])]);
  });
}

export const runsRaising = (b: Benchmark, id: string) => raisedRuns(b).get(id) ?? [];

/** Runs whose evidence decides the same signals, together. */
function runsByDecided(b: Benchmark) {
  return once(b, "decided signals", () =>
    b.db
      .select({ ids: evidence.decidedSignals, keys: sql<string>`json_group_array(${evidence.runKey})` })
      .from(evidence)
      .where(and(nearBenchmark(b, evidence.runKey), isNotNull(evidence.decidedSignals)))
      .groupBy(evidence.decidedSignals)
      .all()
      .map(({ ids, keys }) => ({ ids: ids ?? [], runs: runsListed(b, keys) })),
  );
}

/** A source that says why one run stopped early has said, by its silence, that its other runs did not. */
function runsOfSourcesWithStops(b: Benchmark, byEvidence: Set<Run>): Run[] {
  const stated = stoppedRuns(b).flatMap(({ run }) => (byEvidence.has(run) ? [] : run));
  if (stated.length === 0) return [];
  const sources = b.db
    .select({ key: runRows.sourceKey })
    .from(runRows)
    .where(keyAmong(b, runRows.key, stated));
  const found = b.db
    .select({ keys: sql<string>`json_group_array(${runRows.key})` })
    .from(runRows)
    .where(and(nearBenchmark(b, runRows.key), inArray(runRows.sourceKey, sources)));
  return runsListed(b, found.get()?.keys ?? "[]");
}

/** The runs of which it is known whether they raise the signal. */
export function runsDeciding(b: Benchmark, id: string): Run[] {
  return once(b, `runs deciding ${id}`, () => {
    const groups = runsByDecided(b).filter(({ ids }) => ids.includes(id));
    const byEvidence = groups.reduce((all: Run[], { runs }) => all.concat(runs), []);
    return id === HIT_LIMIT ? byEvidence.concat(runsOfSourcesWithStops(b, new Set(byEvidence))) : byEvidence;
  });
}

// The next two are for the page of one run, which in a static site should not fetch the signals of all.

export function stoppedAtLimit(b: Benchmark, run: Run): boolean {
  return allRows(b.db, tags, { runKey: keyOfRun(b, run), kind: "stop" }).some(({ value }) => isLimit(value));
}

export function signalsDecidedFor(b: Benchmark, run: Run): string[] {
  const ids = oneRow(b.db, evidence, { runKey: keyOfRun(b, run) })?.decidedSignals ?? [];
  if (ids.includes(HIT_LIMIT) || stoppedRuns(b).length === 0) return ids;
  return runsDeciding(b, HIT_LIMIT).includes(run) ? [...ids, HIT_LIMIT] : ids;
}

/** A page of rates asks these of every run, several times for each signal. */
export const raises = (b: Benchmark, id: string) => once(b, `raises ${id}`, () => among(b, runsRaising(b, id)));
export const decides = (b: Benchmark, id: string) => once(b, `decides ${id}`, () => among(b, runsDeciding(b, id)));

/** Whether a rule has found anything. Every page asks, so it reads one row. */
export function hasSignals(b: Benchmark): boolean {
  return once(b, "has signals", () => {
    const found = b.db
      .select({ id: signals.id })
      .from(signals)
      .crossJoin(runRows)
      .crossJoin(entries)
      .where(
        and(
          nearBenchmark(b, signals.runKey),
          eq(runRows.key, signals.runKey),
          eq(entries.key, runRows.entryKey),
          eq(entries.benchmarkId, b.definition.id),
        ),
      );
    return found.limit(1).get() !== undefined;
  });
}
