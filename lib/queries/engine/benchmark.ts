import { eq, getTableColumns, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Db } from "@/db/driver";
import { oneRow } from "@/db/rows";
import { emptyColumns, type RunColumns, unpackColumns } from "@/db/run-columns";
import { benchmarks, entries, entryColumns, tasks } from "@/db/schema";
import { entryLabel } from "@/lib/format/words";
import type { Definition, OutcomeRule } from "@/lib/model/definition";
import { effortOrder } from "@/lib/model/effort";
import type { EntryFacts, ReportedScore } from "@/lib/model/entry";
import { factsOf } from "@/lib/model/entry";
import { slug } from "@/lib/model/ids";
import { allOutcomes } from "@/lib/model/outcome";
import type { PanelSlot, Published } from "@/lib/model/published";
import type { EntryName, Origin } from "@/lib/model/run";
import { withoutDeadGates } from "./live-gates";
import { compareNames } from "./paging";

export interface Task {
  /** Its place in `Benchmark.tasks`. */
  index: number;
  key: number;
  id: string;
  name: string;
  title: string | null;
  category: string | null;
  facets: Record<string, string> | null;
  /** Why it is withdrawn, if it is. */
  withdrawn: string | null;
}

/** All that a filter may ask of an entry, whether or not it has runs. */
export interface NamedEntry extends EntryName {
  id: string;
  label: string;
  origin: Origin;
  facts: EntryFacts;
  reported: ReportedScore | null;
}

export interface Entry extends NamedEntry {
  /** Its place in `Benchmark.entries`. */
  index: number;
  /** Its runs are at these positions of `Benchmark.runs`, in order of task. */
  start: number;
  end: number;
}

interface Shelf {
  get(key: string): { value: unknown } | undefined;
  set(key: string, kept: { value: unknown }): unknown;
}

/** A benchmark as of one revision, held in memory. A run is known by its position in `runs`. */
interface Snapshot {
  id: string;
  revision: number;
  definition: Definition;
  published: Published | null;
  panel: PanelSlot[] | null;
  outcomes: OutcomeRule[];
  tasks: Task[];
  entries: Entry[];
  /** The entries that have a reported score and no runs. */
  summaries: NamedEntry[];
  withdrawnTasks: Task[];
  taskById: Map<string, Task>;
  entryById: Map<string, Entry>;
  categories: string[];
  models: string[];
  /** Whether an entry's name needs its harness to be told from the others. */
  namesHarness: boolean;
  runs: RunColumns & { task: Uint32Array; entry: Uint32Array };
  runCount: number;
  officialRunCount: number;
  /** Work that depends only on this snapshot and on the key. Shelved apart, so that one kind never evicts another. */
  memo: Record<"fixed" | "large" | "small", Shelf>;
}

export type Benchmark = Snapshot & { db: Db };

/** An unknown id: a 404. */
export class NotFound extends Error {}

/** Call inside one transaction, so that the snapshot and any further reads agree. */
export function loadBenchmark(db: Db, id: string): Benchmark {
  const row = db.select({ revision: benchmarks.revision }).from(benchmarks).where(eq(benchmarks.id, id)).get();
  let snapshot = db.kept.get(id) as Snapshot | undefined;
  if (!snapshot || snapshot.revision !== row?.revision) {
    db.kept.delete(id);
    snapshot = takeSnapshot(db, id);
    db.kept.set(id, snapshot);
  }
  return { db, ...snapshot };
}

function memoiser(shelf: keyof Snapshot["memo"]) {
  return <T>({ memo }: Benchmark, key: string, compute: () => T): T => {
    let kept = memo[shelf].get(key);
    if (!kept) {
      kept = { value: compute() };
      memo[shelf].set(key, kept);
    }
    return kept.value as T;
  };
}

/** Kept as long as the snapshot, so the key must be one of a few that no URL can add to. */
export const once = memoiser("fixed");
/** For results that grow with the runs or the tasks. Only the latest few are kept. */
export const memoise = memoiser("large");
/** For results of a few counts. */
export const memoiseCounts = memoiser("small");

function fillTaskIndexes(taskList: Task[], keys: Uint32Array, indexes: Uint32Array): void {
  const firstKey = taskList[0]?.key ?? 0;
  const indexOf = new Uint32Array((taskList.at(-1)?.key ?? 0) - firstKey + 1);
  for (const task of taskList) indexOf[task.key - firstKey] = task.index;
  for (let i = 0; i < keys.length; i++) indexes[i] = indexOf[(keys[i] ?? 0) - firstKey] ?? 0;
}

function takeSnapshot(db: Db, id: string): Snapshot {
  const row = oneRow(db, benchmarks, { id });
  if (!row) throw new NotFound(`There is no benchmark "${id}"`);
  const { definition } = row;
  const { key, name, title, category, facets } = getTableColumns(tasks);
  const withdrawn = new Map(Object.entries(definition.withdrawn).map(([task, reason]) => [slug(task), reason]));
  const taskList: Task[] = db
    .select({ key, id: tasks.id, name, title, category, facets })
    .from(tasks)
    .where(eq(tasks.benchmarkId, id))
    .orderBy(key)
    .all()
    // The spread goes last: where it leads, V8 gives each task a shape of its own, and loops over them crawl.
    .map((task, index) => ({ index, withdrawn: withdrawn.get(task.id) ?? null, ...task }));
  const stored = db
    .select({ ...getTableColumns(entries), runCount: entryColumns.runCount })
    .from(entries)
    .leftJoin(entryColumns, eq(entryColumns.entryKey, entries.key))
    .where(eq(entries.benchmarkId, id))
    .all()
    .map((entry) => ({ ...entry, runCount: entry.runCount ?? 0 }))
    .filter((entry) => entry.runCount > 0 || entry.reported)
    .sort(
      (a, b) =>
        compareNames(a.model, b.model) || effortOrder(definition)(a.effort, b.effort) || compareNames(a.id, b.id),
    );

  const entryRows = stored.filter((entry) => entry.runCount > 0);
  const runCount = entryRows.reduce((sum, entry) => sum + entry.runCount, 0);
  const runs = { ...emptyColumns(runCount), task: new Uint32Array(runCount), entry: new Uint32Array(runCount) };
  const harnesses = new Set([...stored, ...(row.published?.entries ?? [])].map((entry) => entry.harness));
  const namesHarness = definition.identity.includes("harness") && harnesses.size > 1;
  const packedOf = db
    .select({ packed: entryColumns.packed })
    .from(entryColumns)
    .where(eq(entryColumns.entryKey, sql.placeholder("key")))
    .prepare();
  let end = 0;
  const named = (entry: (typeof stored)[number]): NamedEntry => {
    const { id, model, effort, harness, variant, origin, reported } = entry;
    const [label, facts] = [entryLabel(entry, namesHarness), factsOf(entry, definition.entries)];
    return { id, model, effort, harness, variant, origin, label, facts, reported };
  };
  const summaries = stored.filter((entry) => entry.runCount === 0).map(named);
  const entryList = entryRows.map((entry, index): Entry => {
    const { key, runCount } = entry;
    const start = end;
    end += runCount;
    unpackColumns(present(packedOf.get({ key })).packed, runCount, runs, start);
    runs.entry.fill(index, start, end);
    return { index, start, end, ...named(entry) };
  });
  fillTaskIndexes(taskList, runs.taskKey, runs.task);

  const categories = new Set(taskList.flatMap((task) => task.category ?? []));
  // Official models come first, so that added runs never change their colours.
  const modelsOf = (named: EntryName[]) => named.map((entry) => entry.model).sort(compareNames);
  const official = [...entryList.filter((entry) => entry.origin === "official"), ...(row.published?.entries ?? [])];
  const models = new Set([...modelsOf(official), ...modelsOf([...entryList, ...summaries])]);
  return {
    id,
    revision: row.revision,
    definition: withoutDeadGates(definition, runs),
    published: row.published,
    panel: row.panel,
    outcomes: allOutcomes(definition),
    tasks: taskList,
    entries: entryList,
    summaries,
    withdrawnTasks: taskList.filter((task) => task.withdrawn !== null),
    taskById: new Map(taskList.map((task) => [task.id, task])),
    entryById: new Map(entryList.map((entry) => [entry.id, entry])),
    categories: [
      ...new Set([
        ...definition.categoryOrder.filter((name) => categories.has(name)),
        ...[...categories].sort(compareNames),
      ]),
    ],
    models: [...models],
    namesHarness,
    runs,
    runCount,
    officialRunCount: entryList.reduce((sum, e) => sum + (e.origin === "official" ? e.end - e.start : 0), 0),
    memo: { fixed: new Map(), large: new LRUCache({ max: 32 }), small: new LRUCache({ max: 512 }) },
  };
}

function present<T>(value: T | undefined): T {
  if (value === undefined) throw new Error("A run's position is outside its benchmark");
  return value;
}

export const taskAt = (b: Benchmark, position: number) => present(b.tasks[b.runs.task[position] ?? -1]);
export const entryAt = (b: Benchmark, position: number) => present(b.entries[b.runs.entry[position] ?? -1]);
export const outcomeAt = (b: Benchmark, position: number) => present(b.outcomes[b.runs.outcome[position] ?? -1]);

export function findTask(b: Benchmark, id: string): Task {
  const task = b.taskById.get(id);
  if (!task) throw new NotFound(`${b.definition.title} has no task "${id}"`);
  return task;
}

export function findEntry(b: Benchmark, id: string): Entry {
  const entry = b.entryById.get(id);
  if (!entry) throw new NotFound(`${b.definition.title} has no entry "${id}"`);
  return entry;
}
