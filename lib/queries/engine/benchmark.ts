import { eq, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Db } from "@/db/driver";
import { oneRow, preparedOnce } from "@/db/rows";
import { benchmarks } from "@/db/schema";
import type { Definition, OutcomeRule } from "@/lib/model/definition";
import type { EntryFacts, ReportedScore } from "@/lib/model/entry";
import type { FieldValues } from "@/lib/model/fields";
import type { Metric } from "@/lib/model/metrics";
import type { Provenance } from "@/lib/model/provenance";
import type { PanelSlot, Published } from "@/lib/model/published";
import type { EntryName, Origin } from "@/lib/model/run";
import { splitAddress } from "@/lib/model/version";
import type { Field } from "./fields";
import type { COLUMNS, Columns } from "./packed";
import type { Scoring } from "./scoring";
import { takeSnapshot } from "./snapshot";
import { listVersions, type Version } from "./versions";
import type { View } from "./view";

export interface Task {
  /** Its place in `Benchmark.tasks`. */
  index: number;
  key: number;
  id: string;
  name: string;
  title: string | null;
  category: string | null;
  facets: Record<string, string> | null;
  /** As they are stored. `fieldValue` reads one. */
  fields: FieldValues | null;
  /** Why it is withdrawn, if it is. */
  withdrawn: string | null;
  /** Only its verdicts are published. No query needs to check this: the rest is not there to be read. */
  isPrivate: boolean | null;
}

/** All that a filter may ask of an entry, whether or not it has runs. */
export interface NamedEntry extends EntryName {
  id: string;
  label: string;
  origin: Origin;
  facts: EntryFacts;
  /** As they are stored. `fieldValue` reads one. */
  fields: FieldValues | null;
  reported: ReportedScore | null;
  provenance: Provenance;
}

export interface Entry extends NamedEntry {
  /** Its place in `Benchmark.entries`. */
  index: number;
  /** For the engine: its runs are at these positions, in order of task. */
  start: number;
  end: number;
}

interface Cache {
  get(key: string): { value: unknown } | undefined;
  set(key: string, cached: { value: unknown }): unknown;
}

/** Work that depends only on a snapshot, its scoring and a key. Each kind has its own cache, so that one never evicts another. */
type Memo = Record<"fixed" | "large" | "small" | "views", Cache>;

export function emptyMemo(): Memo {
  const latest = (max: number) => new LRUCache<string, { value: unknown }>({ max });
  return { fixed: new Map(), large: latest(32), small: latest(512), views: latest(4) };
}

/** One version of a benchmark as of one revision, held in memory. */
export interface Snapshot {
  /** Its address, which names the version where that is not the default one. The database knows it by `definition.id`. */
  id: string;
  version: Version;
  versions: Version[];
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
  /** Those that some run or entry has. */
  metrics: Metric[];
  fields: Field[];
  scoring: Scoring;
  view: View;
  [COLUMNS]: Columns;
  runCount: number;
  officialRunCount: number;
}

export type Benchmark = Snapshot & {
  db: Db;
  memo: Memo;
  /** The memo under the definition's own scoring, which every other scoring can see. */
  sharedMemo: Memo;
};

/** An unknown id: a 404. */
export class NotFound extends Error {}

/** The id of an entry that has been split by its set-ups. */
export class SplitEntry extends NotFound {}

/** Call inside one transaction, so that the snapshot and any further reads agree. */
export function loadBenchmark(db: Db, address: string): Benchmark {
  const { benchmark: id, versionId } = splitAddress(address);
  const row = preparedOnce(db, "revision of a benchmark", () =>
    db
      .select({ revision: benchmarks.revision })
      .from(benchmarks)
      .where(eq(benchmarks.id, sql.placeholder("id"))),
  ).get({ id });
  let snapshot = db.kept.get(address) as Omit<Benchmark, "db"> | undefined;
  if (!snapshot || snapshot.revision !== row?.revision) {
    db.kept.delete(address);
    const stored = oneRow(db, benchmarks, { id });
    if (!stored) throw new NotFound(`There is no benchmark "${id}"`);
    const versions = listVersions(db, stored.definition);
    const version = versions.find((one) => (versionId === undefined ? one.isDefault : one.id === versionId));
    if (!version) throw new NotFound(`${stored.definition.title} has no version "${versionId}"`);
    if (version.address !== address) return loadBenchmark(db, version.address);
    const memo = emptyMemo();
    snapshot = { ...takeSnapshot(db, stored, version, versions), memo, sharedMemo: memo };
    db.kept.set(address, snapshot);
  }
  return { db, ...snapshot };
}

function memoiser(kind: keyof Memo) {
  return <T>({ memo }: Benchmark, key: string, compute: () => T): T => {
    let cached = memo[kind].get(key);
    if (!cached) {
      cached = { value: compute() };
      memo[kind].set(key, cached);
    }
    return cached.value as T;
  };
}

/** Kept as long as the snapshot, so the key must be one of a few that no URL can add to. */
export const once = memoiser("fixed");
/** For results that grow with the runs or the tasks. Only the latest few are kept. */
export const memoise = memoiser("large");
/** The same for a result that no scoring changes. */
export const memoiseShared = <T>(b: Benchmark, key: string, compute: () => T) =>
  memoise({ ...b, memo: b.sharedMemo }, key, compute);
/** For results of a few counts. */
export const memoiseCounts = memoiser("small");
/** For the memo of the benchmark under another scoring. */
export const memoiseView = memoiser("views");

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
