import { group } from "d3-array";
import { and, eq } from "drizzle-orm";
import { allRows } from "@/db/rows";
import { reviews, signals, transcripts } from "@/db/schema";
import type { Options } from "@/lib/model/options";
import { flag, PAGING } from "@/lib/model/options";
import { type Signal, type SignalPlace, signalsOf } from "@/lib/model/signals";
import type { Benchmark } from "../engine/benchmark";
import { FILTERS } from "../engine/filters";
import { pageOf, pagingOf } from "../engine/paging";
import { type RunFilter, tidy } from "../engine/run-filter";
import { idsOfRuns, keyAmong, keyOfRun, locate } from "../engine/run-keys";
import { runItems } from "../engine/run-list";
import type { Run } from "../engine/runs";
import { runScope, SCOPE } from "../engine/scope";
import { countRuns, selectRuns } from "../engine/select-runs";
import { HIT_LIMIT, runsDeciding, signalsDecidedFor, stoppedAtLimit } from "../engine/signals";
import { countOf, FAILED_RUNS, passedRuns } from "./passes";
import { findRun } from "./run-detail";

export const SIGNALS = { ...SCOPE, entry: FILTERS.entry, task: FILTERS.task };

export function signalScope(b: Benchmark, options: Options<typeof SIGNALS>): RunFilter {
  const origin = options.origin ?? b.entryById.get(options.entry ?? "")?.origin;
  const scope = runScope(b, { ...options, origin: b.officialRunCount < b.runCount ? origin : options.origin });
  return tidy({ ...scope, entry: options.entry, task: options.task });
}

/** The end of a run's transcript, for what has no step of its own. */
export function endOfWork(b: Benchmark, run: Run): SignalPlace | null {
  const agents = and(eq(transcripts.runKey, keyOfRun(b, run)), eq(transcripts.kind, "agent"));
  const found = b.db.select({ id: transcripts.id }).from(transcripts).where(agents).all().at(-1);
  return found ? { kind: "end", transcript: found.id } : null;
}

/** The signals of one run, each with the place that raised it. */
export function signalsRaisedBy(b: Benchmark, run: Run) {
  const rows = allRows(b.db, signals, { runKey: keyOfRun(b, run) });
  return signalsOf(b.definition).flatMap((signal) => {
    const row = rows.find(({ id }) => id === signal.id);
    if (row) return { ...signal, place: row.place, excerpt: row.excerpt };
    const isStated = signal.id === HIT_LIMIT && stoppedAtLimit(b, run);
    return isStated ? { ...signal, place: endOfWork(b, run), excerpt: "" } : [];
  });
}

export function runSignals(b: Benchmark, id: string) {
  const { run } = findRun(b, id);
  const raised = signalsRaisedBy(b, run);
  const others = signalsOf(b.definition).filter((signal) => !raised.some((other) => other.id === signal.id));
  const decided = signalsDecidedFor(b, run);
  const isDecided = (signal: Signal) => decided.includes(signal.id);
  return {
    raised,
    clean: others.filter(isDecided).map((signal) => signal.id),
    unknown: others.filter((signal) => !isDecided(signal)).map((signal) => signal.id),
  };
}

/** A failed run if there is one, since that is what an author came to read. */
function exampleOf(b: Benchmark, filter: RunFilter, id: string) {
  const [failed] = selectRuns(b, { ...filter, ...FAILED_RUNS });
  const [run = undefined] = failed === undefined ? selectRuns(b, filter) : [failed];
  if (run === undefined) return null;
  const place = signalsRaisedBy(b, run).find((signal) => signal.id === id)?.place ?? null;
  return { runId: idsOfRuns(b, [run])[0] ?? "", place };
}

/** Each signal's runs, and its rate among failed and among passed runs, of those whose evidence can tell. */
export function signalRates(b: Benchmark, scope: RunFilter) {
  const total = countRuns(b, scope);
  return signalsOf(b.definition).map((signal) => {
    const filter = { ...scope, signal: [signal.id] };
    const isKnown = runsDeciding(b, signal.id).length > 0;
    const count = (narrowed: RunFilter) => (isKnown ? countRuns(b, narrowed) : 0);
    const known = { ...scope, checkedFor: signal.id };
    const runs = count(filter);
    return {
      ...signal,
      runs,
      failed: count({ ...filter, ...FAILED_RUNS }),
      passed: count({ ...filter, ...passedRuns(b) }),
      ofFailed: count({ ...known, ...FAILED_RUNS }),
      ofPassed: count({ ...known, ...passedRuns(b) }),
      unknown: total - count(known),
      filter,
      example: runs > 0 ? exampleOf(b, filter, signal.id) : null,
    };
  });
}

export type SignalRate = ReturnType<typeof signalRates>[number];

/** Those that are commoner among failed runs than among passed ones, the widest gap first. */
export function settingApart(rates: SignalRate[]): SignalRate[] {
  const gap = (rate: SignalRate) => rate.failed / rate.ofFailed - (rate.ofPassed > 0 ? rate.passed / rate.ofPassed : 0);
  return rates.filter((rate) => rate.failed > 0 && gap(rate) > 0).sort((x, y) => gap(y) - gap(x));
}

function suspectFilter(b: Benchmark, scope: RunFilter): RunFilter {
  const integrity = signalsOf(b.definition).flatMap(({ id, kind }) => (kind === "integrity" ? id : []));
  return { ...scope, ...passedRuns(b), signal: integrity };
}

export function signalSummary(b: Benchmark, options: Options<typeof SIGNALS>) {
  const scope = signalScope(b, options);
  return {
    filter: scope,
    runs: countRuns(b, scope),
    items: signalRates(b, scope),
    suspectPasses: countOf(b, suspectFilter(b, scope)),
  };
}

export const SUSPECT_PASSES = { ...SIGNALS, unreviewed: flag("Leave out the passes that have a review"), ...PAGING };

/** The passes that have an integrity signal, for someone to read. */
export function suspectPasses(b: Benchmark, options: Options<typeof SUSPECT_PASSES>, defaultLimit?: number) {
  const scope = signalScope(b, options);
  const filter = suspectFilter(b, scope);
  const reviewed = new Set(selectRuns(b, { ...filter, reviewed: 1 }));
  const listed = [...selectRuns(b, filter)].filter((run) => !(options.unreviewed && reviewed.has(run)));
  const paging = pagingOf(options, listed.length, defaultLimit);
  const runs = pageOf(listed, paging);
  const reviewRows = b.db
    .select()
    .from(reviews)
    .where(keyAmong(b, reviews.runKey, runs))
    .all();
  const reviewsByRun = group(locate(b, reviewRows), (review) => review.run);
  const items = runItems(b, runs).map(({ id, task, taskId, entry, entryId, attemptNumber }, n) => ({
    runId: id,
    task,
    taskId,
    entry,
    entryId,
    attemptNumber,
    signals: signalsRaisedBy(b, runs[n] ?? 0).filter(({ kind }) => kind === "integrity"),
    reviews: (reviewsByRun.get(runs[n] ?? 0) ?? []).flatMap(({ verdict, modelWritten, earlierVerdictKey }) =>
      earlierVerdictKey === null ? { verdict, modelWritten } : [],
    ),
  }));
  return {
    passes: countOf(b, { ...scope, ...passedRuns(b) }),
    suspect: countOf(b, filter),
    reviewed: countOf(b, { ...filter, reviewed: 1 }),
    ...paging,
    items,
  };
}

export type RunSignals = ReturnType<typeof runSignals>;
export type SignalSummary = ReturnType<typeof signalSummary>;
export type SuspectPasses = ReturnType<typeof suspectPasses>;
