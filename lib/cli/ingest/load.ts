import type { Database } from "better-sqlite3";
import { sum } from "d3-array";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { allRows } from "@/db/rows";
import { entries } from "@/db/schema";
import type { WritableDb } from "@/db/statements";
import { transaction } from "@/db/transaction";
import { nearestName } from "@/lib/format/look-alikes";
import { plural } from "@/lib/format/numbers";
import { Coverage, replaceRest, staleRunsWarning } from "@/lib/ingest/coverage";
import { quoted } from "@/lib/ingest/findings";
import { loadedBenchmarks, taskNamesOf } from "@/lib/ingest/holdings";
import type { Definition } from "@/lib/model/definition";
import { UsageError, UserError } from "@/lib/model/errors";
import { oneLine, say } from "../terminal";
import type { Step } from "./steps";
import { runStep } from "./steps";
import type { StepReport } from "./summary";
import { describeReport, stepReport } from "./summary";

interface LoadOptions {
  replace?: boolean;
  strict?: boolean;
  /** Says nothing but warnings. */
  quiet?: boolean;
}

function unknownNameWarnings(db: WritableDb, { id, withdrawn, entries: named }: Definition): string[] {
  const taskNames = taskNamesOf(db, id);
  const unknown = Object.keys(withdrawn).find((name) => !taskNames.includes(name));
  if (unknown !== undefined && taskNames.length > 0) {
    return [
      `The definition withdraws ${quoted(unknown)}, which is not a task of ${id}; the nearest is ${quoted(nearestName(unknown, taskNames) ?? "")}`,
    ];
  }
  const models = allRows(db, entries, { benchmarkId: id }).map(({ model }) => model);
  return named.flatMap(({ model }) =>
    models.length === 0 || models.includes(model)
      ? []
      : `The definition has facts about ${quoted(model)}, which no entry has as its model; the nearest is ${quoted(nearestName(model, models) ?? "")}`,
  );
}

/** What can be known only once all of a command's sources are in. It is added to the benchmark's last report. */
async function settle(sqlite: Database, report: StepReport, coverage: Coverage, isDefined: boolean, replace?: boolean) {
  const db = drizzle(sqlite);
  const definition = loadedBenchmarks(db).find(({ id }) => id === report.benchmark)?.definition;
  if (!definition) return;
  if (replace && coverage.runs.count + coverage.reported.size === 0)
    throw new UsageError("--replace would remove every run, since these sources hold none.");
  const removed = replace
    ? await transaction(sqlite, () => replaceRest(db, definition, coverage))
    : { runs: 0, lines: [] };
  const stale = !replace && staleRunsWarning(db, definition, coverage);
  const warnings = [...(stale ? [stale] : []), ...(isDefined ? unknownNameWarnings(db, definition) : [])];
  for (const line of [...warnings.map((warning) => `Warning: ${warning}`), ...removed.lines]) say(oneLine(line));
  report.warnings.push(...warnings);
  report.warningCount += warnings.length;
  report.removed = removed.runs;
  report.changed ||= removed.lines.length > 0;
}

/** Loads the steps in order. With `replace` or `strict`, call it inside a transaction. */
export async function loadSteps(
  sqlite: Database,
  steps: Step[],
  { replace, strict, quiet }: LoadOptions,
): Promise<StepReport[]> {
  const coverages = new Map(steps.map(({ benchmark }) => [benchmark, new Coverage()]));
  const reports: StepReport[] = [];
  for (const step of steps) {
    const report = stepReport(step, await runStep(sqlite, { ...step, coverage: coverages.get(step.benchmark) }));
    const text = describeReport(report, quiet);
    if (text) say(text);
    reports.push(report);
  }
  for (const [benchmark, coverage] of coverages) {
    const last = reports.findLast((report) => report.benchmark === benchmark);
    const isDefined = steps.some((step) => step.benchmark === benchmark && step.changes);
    if (last) await settle(sqlite, last, coverage, isDefined, replace);
  }
  const doubts = sum(reports, (report) => report.warningCount + report.skippedCount);
  if (strict && doubts > 0)
    throw new StrictFailure(
      `Nothing was loaded: under --strict, ${plural(doubts, "warning fails", "warnings fail")} the load.`,
      reports,
    );
  return reports;
}

export class StrictFailure extends UserError {
  constructor(
    message: string,
    readonly reports: StepReport[],
  ) {
    super(message);
  }
}
