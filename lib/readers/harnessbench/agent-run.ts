import * as z from "zod";
import { InputError } from "@/lib/model/errors";
import type { SourceItem } from "@/lib/model/source";
import { parseJson } from "../input/json";
import { requireSchema } from "../input/schema-name";
import { nameSchema } from "./attempt";

const text = z.string().nullish();

/** The fields that a manifest's run and a raw result share. */
export const agentRunSchema = z.object({
  run_id: z.string(),
  condition_id: nameSchema.nullish(),
  harness: nameSchema,
  model: nameSchema,
  effort: nameSchema.nullish(),
  invalid_run: z.boolean().nullish(),
  invalid_reason: text,
  harness_version: z.object({ version_string: text }).nullish(),
});

export function identify(run: z.infer<typeof agentRunSchema>) {
  return {
    runId: run.run_id,
    condition: run.condition_id ?? [run.harness, run.model, run.effort].join(":"),
    harness: run.harness,
    model: run.model,
    effort: run.effort ?? null,
    invalidReason: run.invalid_reason,
    harnessVersion: run.harness_version?.version_string,
  };
}

export function parseVersioned(bytes: Uint8Array, file: string): unknown {
  const value = parseJson(bytes, file);
  requireSchema(value, "schema_version", [1], file);
  return value;
}

/** One bad run among good ones is a problem, and reading goes on. */
export function problemItems(error: unknown): SourceItem[] {
  if (!(error instanceof InputError)) throw error;
  return error.problems.map((problem) => ({ kind: "problem", problem }));
}
