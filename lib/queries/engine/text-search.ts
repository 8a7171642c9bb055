import { sql } from "drizzle-orm";
import { indexedRuns } from "@/db/schema";
import { EVIDENCE_KINDS, type EvidenceKind } from "@/lib/model/evidence";
import { indexQuery } from "@/lib/search/index-text";
import { phrasesOf } from "@/lib/search/query";
import { type Benchmark, memoise, once } from "./benchmark";
import { locate, nearBenchmark, runsListed } from "./run-keys";
import type { Run } from "./runs";

export const kindsSearched = (chosen: readonly EvidenceKind[] = []) => (chosen.length > 0 ? chosen : EVIDENCE_KINDS);

function runsMatching(b: Benchmark, query: string): Run[] {
  return memoise(b, `text ${query}`, () => {
    const rows = b.db.all<{ runKey: number }>(
      sql`select rowid as runKey from search_index where search_index match ${query}`,
    );
    return locate(b, rows).map(({ run }) => run);
  });
}

/** The runs that have every word and phrase of `text` somewhere in these kinds of their evidence. */
export function runsWithText(b: Benchmark, text: string, kinds?: readonly EvidenceKind[]): Run[] {
  const phrases = phrasesOf(text);
  return phrases.length > 0 ? runsMatching(b, indexQuery(phrases, kindsSearched(kinds))) : [];
}

/** Whether one run has any of them in this kind. The index then skips every other run's words. */
export function hasAnyOf(b: Benchmark, runKey: number, text: string, kind: EvidenceKind): boolean {
  const query = indexQuery(phrasesOf(text), [kind], "OR");
  // A bound number arrives as a real, by which the index does not narrow.
  const isTheRun = sql`rowid = cast(${runKey} as integer)`;
  return b.db.all(sql`select 1 from search_index where search_index match ${query} and ${isTheRun}`).length > 0;
}

/** Runs that have the same kinds of evidence, together. */
function indexed(b: Benchmark) {
  return once(b, "indexed runs", () =>
    b.db
      .select({ kinds: indexedRuns.kinds, keys: sql<string>`json_group_array(${indexedRuns.runKey})` })
      .from(indexedRuns)
      .where(nearBenchmark(b, indexedRuns.runKey))
      .groupBy(indexedRuns.kinds)
      .all()
      .map(({ kinds, keys }) => ({ kinds, runs: runsListed(b, keys) }))
      .filter(({ runs }) => runs.length > 0),
  );
}

/** The runs that have evidence of one of these kinds. Of the others, a search knows nothing. */
export function searchableRuns(b: Benchmark, kinds?: readonly EvidenceKind[]): Run[] {
  const wanted = kindsSearched(kinds);
  return indexed(b).flatMap((row) => (row.kinds.some((kind) => wanted.includes(kind)) ? row.runs : []));
}

export function searchableKinds(b: Benchmark): EvidenceKind[] {
  return once(b, "searchable kinds", () =>
    EVIDENCE_KINDS.filter((kind) => indexed(b).some((row) => row.kinds.includes(kind))),
  );
}
