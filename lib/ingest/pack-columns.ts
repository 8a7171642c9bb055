import { sum } from "d3-array";
import { eq, getTableColumns, sql } from "drizzle-orm";
import { EXCLUDED, emptyColumns, packColumns } from "@/db/run-columns";
import { entries, entryColumns, runs } from "@/db/schema";
import type { WritableDb } from "@/db/statements";
import { inserter, selecter } from "@/db/statements";
import { COST_KINDS, costOf } from "@/lib/model/cost";
import type { Definition } from "@/lib/model/definition";
import { outcomeIndex } from "@/lib/model/outcome";
import type { GateVerdicts } from "@/lib/model/run";

/** Many runs have the same verdicts, so each text is parsed once. */
function gateReader(definition: Definition) {
  const known = new Map<string, { gates: GateVerdicts; passed: number; failed: number }>();
  return (text: string) => {
    const found = known.get(text);
    if (found) return found;
    const gates: GateVerdicts = JSON.parse(text);
    const mask = (wanted: boolean) => sum(definition.gates, ({ id }, bit) => (gates[id] === wanted ? 1 << bit : 0));
    const read = { gates, passed: mask(true), failed: mask(false) };
    known.set(text, read);
    return read;
  };
}

/** Packs these entries' runs again. Call it in the transaction that changed the runs or the definition. */
export function rebuildColumns(db: WritableDb, definition: Definition, entryKeys: Iterable<number>): void {
  const key = sql.placeholder("key");
  const selectEntry = db.select().from(entries).where(eq(entries.key, key)).prepare();
  const { entryKey, sourceKey: _source, attempt, gates, details, ...numbers } = getTableColumns(runs);
  const isUpperBound = sql<number | null>`${details} ->> 'costIsUpperBound'`;
  const isExcluded = sql<number | null>`${details} ->> 'excluded'`;
  const fields = { ...numbers, gates: sql<string>`${gates}`, isUpperBound, isExcluded };
  const ofEntry = db.select(fields).from(runs).where(eq(entryKey, key)).orderBy(runs.taskKey, attempt);
  const selectRuns = selecter(db, fields, ofEntry);
  const remove = db.delete(entryColumns).where(eq(entryColumns.entryKey, key)).prepare();
  const insert = inserter(db, entryColumns);

  for (const entryKey of entryKeys) {
    const model = selectEntry.get({ key: entryKey })?.model;
    if (model === undefined) continue;
    const rows = selectRuns(entryKey);
    const columns = emptyColumns(rows.length);
    const readGates = gateReader(definition);
    rows.forEach((run, i) => {
      const { gates, passed, failed } = readGates(run.gates);
      const cost = costOf({ model, costUsd: run.costUsd, usage: run.usage }, definition.prices);
      columns.runKey[i] = run.key;
      columns.taskKey[i] = run.taskKey;
      columns.score[i] = run.isExcluded && !run.valid ? EXCLUDED : (run.score ?? Number.NaN);
      columns.durationSec[i] = run.durationSec ?? Number.NaN;
      columns.costUsd[i] = cost?.usd ?? Number.NaN;
      columns.costKind[i] = cost ? COST_KINDS.indexOf(run.isUpperBound ? "upper-bound" : cost.kind) : 0;
      columns.tokens[i] = run.tokens ?? Number.NaN;
      columns.checksPassed[i] = run.checksPassed ?? -1;
      columns.checksTotal[i] = run.checksTotal ?? -1;
      columns.gatesPassed[i] = passed;
      columns.gatesFailed[i] = failed;
      columns.verifiersSurvived[i] = run.verifiersSurvived ?? -1;
      columns.verifiersTotal[i] = run.verifiersTotal ?? -1;
      columns.outcome[i] = outcomeIndex(definition, { valid: run.valid, score: run.score, gates });
    });
    remove.run({ key: entryKey });
    insert({ entryKey, runCount: rows.length, packed: packColumns(columns) });
  }
}
