import { group } from "d3-array";
import { and, eq, inArray, isNotNull, sql } from "drizzle-orm";
import { allRows } from "@/db/rows";
import { entries, runs, tasks } from "@/db/schema";
import { intendedName, lookAlikes } from "@/lib/format/look-alikes";
import { listOf } from "@/lib/format/words";
import { JOB_SETTING } from "@/lib/model/run";
import { quoted } from "../findings";
import { taskNamesOf } from "../holdings";
import type { LoadContext } from "./context";

// Warnings about runs that were kept apart and may belong together, or were pooled and may not.

const MOST_SUSPECTS = 50;
const named = (names: string[]) => listOf(names.map(quoted), "and", 6);

export function warnOfLookAlikes(
  { db, definition, findings }: LoadContext,
  loadedEntries: Set<number>,
  runsByTask: Map<string, number>,
): void {
  const stored = allRows(db, entries, { benchmarkId: definition.id });
  const warn = (what: string, alike: string[]) =>
    findings.warnFirst(
      `The ${what} ${named(alike)} look alike, and were kept apart. If they are one, correct the name and load again with --replace`,
    );
  for (const [field, what] of [
    ["model", "models"],
    ["effort", "efforts"],
    ["harness", "harnesses"],
  ] as const) {
    const loaded = new Set(stored.filter(({ key }) => loadedEntries.has(key)).map((entry) => entry[field]));
    const names = stored.flatMap((entry) => entry[field] ?? []);
    for (const alike of lookAlikes(names, (name) => loaded.has(name))) warn(what, alike);
  }
  if (definition.hasCatalogue) return;
  const names = taskNamesOf(db, definition.id);
  const groups = lookAlikes(names, (name) => runsByTask.has(name));
  for (const alike of groups) warn("tasks", alike);

  // A task that only one of several entries ran, beside one of nearly its name that the others ran.
  const suspects = names.filter((name) => runsByTask.get(name) === 1 && !groups.some((alike) => alike.includes(name)));
  if (stored.length < 2 || suspects.length > MOST_SUSPECTS) return;
  const common = names.filter((name) => (runsByTask.get(name) ?? stored.length - 1) === stored.length - 1);
  for (const suspect of suspects) {
    const intended = intendedName(
      suspect,
      common.filter((name) => name !== suspect),
    );
    if (intended && (stored.length > 2 || !suspects.includes(intended) || suspect < intended))
      warn("tasks", [suspect, intended]);
  }
}

export function warnOfMixedSetups({ db, definition, findings }: LoadContext, loadedEntries: Set<number>): void {
  const settings = sql<string>`${runs.details} -> 'settings'`;
  const setups = db
    .selectDistinct({ entry: entries.id, settings })
    .from(entries)
    .innerJoin(runs, eq(runs.entryKey, entries.key))
    .where(and(inArray(entries.key, [...loadedEntries]), isNotNull(settings)))
    .all();
  for (const [entry, rows] of group(setups, (row) => row.entry)) {
    const all: Record<string, string>[] = rows.map((row) => JSON.parse(row.settings));
    const differences = [...new Set(all.flatMap(Object.keys))].flatMap((name) => {
      const values = [...new Set(all.map((setup) => setup[name] ?? "not set"))];
      return values.length > 1 ? `${name} (${listOf(values, "and", 4)})` : [];
    });
    if (differences.length === 0) continue;
    findings.warnFirst(
      `The runs of ${entry} differ in ${listOf(differences, "and", 5)}, and were pooled. To rank them apart, load each job by itself with its own ${all.some((setup) => JOB_SETTING in setup) ? "--model, since they name none" : "--label"}`,
    );
  }

  const checksum = sql<string>`${runs.details} ->> 'taskChecksum'`;
  const versions = db
    .selectDistinct({ task: tasks.name, checksum })
    .from(entries)
    .innerJoin(runs, eq(runs.entryKey, entries.key))
    .innerJoin(tasks, eq(tasks.key, runs.taskKey))
    .where(and(eq(entries.benchmarkId, definition.id), isNotNull(checksum)))
    .all();
  const changed = [...group(versions, (row) => row.task)].flatMap(([task, rows]) => (rows.length > 1 ? task : []));
  if (changed.length === 0) return;
  findings.warnFirst(
    `The checksum of ${named(changed)} differs between runs, so they met different versions of the task and were pooled all the same`,
  );
}
