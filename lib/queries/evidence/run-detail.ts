import { and, count, eq, sql } from "drizzle-orm";
import { allRows, oneRow } from "@/db/rows";
import * as table from "@/db/schema";
import { apiUrl } from "@/lib/format/links";
import { outcomeOf } from "@/lib/model/outcome";
import { isModuleComplete } from "@/lib/model/run";

import type { Benchmark } from "../engine/benchmark";
import type { PagingOptions } from "../engine/paging";
import { pagingOf } from "../engine/paging";
import type { RunFilter } from "../engine/run-filter";
import { keyOfRun, requireRun } from "../engine/run-keys";
import { type RunItem, runItems } from "../engine/run-list";
import type { Run } from "../engine/runs";
import { entryOfRun, present, taskOfRun } from "../engine/runs";
import { selectRuns } from "../engine/select-runs";
import { attachmentsOf } from "./attachments";
import { allCounterexamples, describeCounterexample } from "./counterexamples";
import { explainRun, gateResults } from "./run-verdict";
import { REACHED_CHECKS } from "./shared-failures";
import { taskFolderOf } from "./source-diff";

export function findRun(b: Benchmark, id: string): { run: Run; key: number; item: RunItem } {
  const run = requireRun(b, id);
  return { run, key: keyOfRun(b, run), item: present(runItems(b, [run])[0]) };
}

/** Failing first, each with the other runs of its task that reached the checks and fail it too. */
function modulesOf(b: Benchmark, run: Run, id: string) {
  const peers: RunFilter = {
    ...REACHED_CHECKS,
    task: taskOfRun(b, run).id,
    except: id,
    ...(b.runCount > b.officialRunCount && entryOfRun(b, run).origin === "official" && { origin: "official" }),
  };
  // By key, since a static site would otherwise fetch the modules of every run to show one.
  const rowsOf = (one: Run) => allRows(b.db, table.modules, { runKey: keyOfRun(b, one) });
  const own = rowsOf(run).sort((x, y) => x.position - y.position);
  const asked = own.every(isModuleComplete) ? [] : [...selectRuns(b, peers)];
  const others = asked.flatMap(rowsOf).filter((row) => !isModuleComplete(row));
  const modules = own.map(({ name, passed, total, weight, status }) => {
    const complete = isModuleComplete({ passed, total });
    const failing = complete ? [] : others.filter((row) => row.name === name);
    const alike = failing.filter((row) => row.passed === passed && row.total === total);
    const shared = { runs: failing.length, alike: alike.length, filter: { ...peers, module: name } };
    return { name, passed, total, weight, status, complete, alsoFailedBy: complete ? null : shared };
  });
  return modules.sort((x, y) => Number(x.complete) - Number(y.complete) || y.total - y.passed - (x.total - x.passed));
}

export function failingChecksOf(b: Benchmark, key: number, options: PagingOptions) {
  const { runKey, position, module, name, verdict, summary, detail } = table.failedChecks;
  const total = b.db.select({ total: count() }).from(table.failedChecks).where(eq(runKey, key)).get()?.total ?? 0;
  const paging = pagingOf(options, total);
  const rows = b.db.select({ module, name, verdict, summary, detail }).from(table.failedChecks);
  return {
    ...paging,
    items: rows.where(eq(runKey, key)).orderBy(position).limit(paging.limit).offset(paging.offset).all(),
  };
}

function sourceOf(b: Benchmark, key: number | undefined) {
  const { name, format, digest } = table.sources;
  const loadedAt = sql<string | null>`nullif(${table.sources.loadedAt}, '')`;
  const rows = b.db.select({ name, format, digest, loadedAt }).from(table.sources);
  return (
    rows.where(and(eq(table.sources.key, key ?? -1), eq(table.sources.benchmarkId, b.definition.id))).get() ?? null
  );
}

export function runDetail(b: Benchmark, id: string, options: PagingOptions) {
  const { db } = b;
  const { run, key, item } = findRun(b, id);
  const row = oneRow(db, table.runs, { key });
  const own = { runKey: key };
  const evidence = oneRow(db, table.evidence, own);
  const rounds = allRows(db, table.rounds, own, table.rounds.position);
  const { items: failingChecks, ...failingChecksPage } = failingChecksOf(b, key, options);

  const facts = {
    ...item,
    taskTitle: taskOfRun(b, run).title,
    isPrivate: Boolean(taskOfRun(b, run).isPrivate),
    details: row?.details ?? {},
    usage: row?.usage ?? null,
    tags: allRows(db, table.tags, own).map(({ kind, value }) => ({ kind, value })),
    modules: modulesOf(b, run, id),
    criteria: evidence?.criteria ?? [],
    counterexamples: allCounterexamples(b).flatMap((row) => (row.runKey === key ? describeCounterexample(b, row) : [])),
    rounds: rounds.map(({ runKey: _run, position: _position, ...round }) => round),
  };
  return {
    ...facts,
    explanation: explainRun(b, {
      ...facts,
      firstFailure: failingChecksOf(b, key, { limit: 1 }).items[0]?.name ?? null,
    }),
    gates: gateResults(b, { ...facts, firstFailure: null }),
    failingChecks,
    failingChecksPage,
    notes: evidence?.notes ?? [],
    reviews: allRows(db, table.reviews, own).map(({ runKey: _run, earlierVerdictKey, ...review }) => ({
      ...review,
      isEarlier: earlierVerdictKey !== null,
    })),
    attachments: attachmentsOf(b, key).map(({ id: file, name, kind, size }) => {
      return { id: file, name, kind, size, url: apiUrl(b.id, `runs/${id}/attachments/${file}`) };
    }),
    noCounterexample: oneRow(db, table.noCounterexamples, own)?.reason ?? null,
    transcripts: allRows(db, table.transcripts, own).map(({ id, name, kind }) => ({ id, name, kind })),
    earlierVerdicts: allRows(db, table.earlierVerdicts, own).map((verdict) => ({
      score: verdict.score,
      outcome: outcomeOf(b.definition, verdict).id,
      replacedAt: verdict.replacedAt || null,
    })),
    source: sourceOf(b, row?.sourceKey),
    evidence: evidence
      ? {
          attached: evidence.attached,
          isEarlier: evidence.earlierVerdictKey !== null,
          source: sourceOf(b, evidence.sourceKey),
          hasSubmission: evidence.submissionTree !== null,
          hasOriginal: Boolean(taskFolderOf(b, run)?.originalTree),
          submissionProblem: evidence.submissionProblem,
        }
      : null,
  };
}

export type RunDetail = ReturnType<typeof runDetail>;
export type RunModule = ReturnType<typeof modulesOf>[number];

const FAILURES_IN_BRIEF = 3;

/** How a run was graded, in brief. The failing tests of an earlier verdict are no part of that. */
export function runVerdict(b: Benchmark, id: string) {
  const run = runDetail(b, id, { limit: FAILURES_IN_BRIEF });
  const failing = run.evidence?.isEarlier ? [] : run.failingChecks;
  return {
    id: run.id,
    outcome: run.outcome,
    explanation: run.explanation,
    failing: failing.map(({ module, name, summary }) => ({ module, name, summary })),
    moreFailing: failing.length > 0 ? run.failingChecksPage.total - failing.length : 0,
  };
}

export type RunVerdict = ReturnType<typeof runVerdict>;
