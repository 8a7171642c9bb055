import { LRUCache } from "lru-cache";
import { allRows } from "@/db/rows";
import { transcripts } from "@/db/schema";
import type { Options } from "@/lib/model/options";
import { flag, integer, PAGING, words } from "@/lib/model/options";
import { parseTranscript, type Step } from "@/lib/transcript";
import { withoutColours } from "@/lib/transcript/test-log";
import { type Benchmark, NotFound } from "../engine/benchmark";
import { PAGE_SIZE, paginate } from "../engine/paging";
import { wordsIn } from "../engine/word-search";
import { findRun } from "./run-detail";

const parsed = new LRUCache<string, ReturnType<typeof parseTranscript>>({ max: 2 });

export function transcriptFiles(b: Benchmark, runId: string) {
  const rows = allRows(b.db, transcripts, { runKey: findRun(b, runId).key });
  if (rows.length === 0) throw new NotFound("That run has no transcripts");
  return rows.map((row) => ({
    ...row,
    filename: `${row.id}.${row.kind === "agent" ? "json" : "jsonl"}`,
    bytes: () => b.db.readBlob(row.blob),
  }));
}

export function findTranscript(b: Benchmark, runId: string, id: string) {
  const found = transcriptFiles(b, runId).find((file) => file.id === id);
  if (!found) throw new NotFound(`That run has no transcript "${id}"`);
  return found;
}

function holds(step: Step, wanted: string[]): boolean {
  const text = withoutColours([step.title, ...step.parts.map((part) => part.text)].join("\n")).toLowerCase();
  return wanted.every((word) => text.includes(word));
}

export const TRANSCRIPT = {
  q: words,
  errors: flag("Only the steps that failed"),
  step: integer("Turns to the page that holds this step", 0),
  ...PAGING,
};

export function transcriptPage(b: Benchmark, runId: string, id: string, options: Options<typeof TRANSCRIPT>) {
  const { name, kind, blob, bytes } = findTranscript(b, runId, id);
  const transcript = parsed.get(kind + blob) ?? parseTranscript(kind, bytes());
  parsed.set(kind + blob, transcript);
  const wanted = wordsIn(options.q);
  const steps = transcript.steps.filter(
    (step) => (!options.errors || step.isError) && (wanted.length === 0 || holds(step, wanted)),
  );
  const at = steps.findIndex((step) => step.number === options.step);
  return {
    id,
    name,
    kind,
    words: wanted,
    problem: transcript.problem,
    steps: transcript.steps.length,
    errors: transcript.steps.filter((step) => step.isError).length,
    ...paginate(steps, at < 0 ? options : { cursor: at - (at % PAGE_SIZE) }),
  };
}

export type TranscriptPage = ReturnType<typeof transcriptPage>;
