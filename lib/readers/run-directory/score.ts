import * as z from "zod";
import { validate } from "../input/json";
import { auditSamplesSchema, checkSchema } from "./criteria";
import { bareTask, count, listIn, optional, prose, requireSchema, unitStatus, weight } from "./fields";
import { roundSchema } from "./rounds";

const tally = optional(count, 0);

const moduleRowSchema = z.object({
  id: z.string(),
  weight,
  rate: z.number().nullish(),
  complete: z.boolean().nullish(),
  status: unitStatus,
  checks: z.object({ passed: tally, failed: tally, errored: tally, skipped: tally }),
});

const verifiersSchema = z.object({ models_total: tally, models_survived: tally });

/** Stages that ran but earned nothing. Under `uncounted`, `modules` is a count. */
const unscoredSchema = z
  .object({
    behavioural: z
      .object({
        rate: z.number().nullish(),
        complete: z.boolean().nullish(),
        status: z.string().nullish(),
        error: z.unknown().optional(),
        modules: z.union([z.number(), z.array(moduleRowSchema)]).nullish(),
      })
      .nullish(),
    verification: verifiersSchema.nullish(),
  })
  .nullish();

const scoreSchema = z
  .object({
    task: z.string().min(1).transform(bareTask),
    score: z.number().nonnegative(),
    max_score: optional(z.number().positive(), 100),
    valid: z.boolean(),
    harness_error: prose,
    audit_gate: z.enum(["pass", "fail", "not-run"]),
    blocked_by: prose,
    audit_failures: listIn(checkSchema),
    behavioural: z.object({ rate: z.number().nullish(), modules: listIn(moduleRowSchema) }).nullish(),
    verification: verifiersSchema
      .extend({ breaks: listIn(z.object({ adversary: prose, summary: prose })) })
      .refine((stage) => stage.models_survived <= stage.models_total, "models_survived is above models_total")
      .nullish(),
    notes: listIn(z.string()),
    metadata: z
      .object({
        audit: z.object({ samples: auditSamplesSchema }).nullish(),
        verification: z.object({ rounds: listIn(roundSchema) }).nullish(),
      })
      .nullish(),
    unscored: unscoredSchema,
    uncredited: unscoredSchema,
    uncounted: unscoredSchema,
  })
  .refine((file) => file.score <= file.max_score, { path: ["score"], message: "is above max_score" });

export type Score = z.infer<typeof scoreSchema>;
export type ModuleRow = z.infer<typeof moduleRowSchema>;

export function parseScore(json: unknown, file: string): Score {
  requireSchema(json, "score", file);
  return validate(scoreSchema, json, file);
}

export function unscoredStage<Stage extends "behavioural" | "verification">(score: Score, stage: Stage) {
  return [score.unscored, score.uncredited, score.uncounted].find((stages) => stages?.[stage])?.[stage];
}
