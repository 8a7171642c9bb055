import * as z from "zod";

export const reviewVerdictSchema = z.enum(["true_failure", "false_negative", "case_design", "infrastructure"]);

/** An opinion on why a run failed. It never changes a score. */
export const reviewSchema = z.object({
  verdict: reviewVerdictSchema,
  confidence: z.string().nullable(),
  summary: z.string(),
  evidence: z.string().nullable(),
  recommendation: z.string().nullable(),
  /** A run has one review per reviewer. */
  reviewer: z.string(),
  modelWritten: z.boolean(),
});

export type ReviewVerdict = z.infer<typeof reviewVerdictSchema>;
export type Review = z.infer<typeof reviewSchema>;

/** A run by its id, or by as much of its identity as singles it out. */
export type RunReference =
  | { id: string }
  | {
      task: string;
      model: string;
      effort?: string | null;
      harness?: string | null;
      variant?: string | null;
      attempt?: string;
    };
