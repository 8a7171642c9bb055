import * as z from "zod";
import type { ReviewVerdict } from "@/lib/model/review";
import type { SourceItem } from "@/lib/model/source";
import { quote } from "../input/text";
import type { RunList } from "./run-list";

const REVIEWER = "HarnessBench's judge";

const verdictSchema = z.enum([
  "true_failure",
  "core_false_negative",
  "regression_false_negative",
  "case_design_review",
  "infra_failure",
]);

const VERDICTS: Record<z.infer<typeof verdictSchema>, ReviewVerdict> = {
  true_failure: "true_failure",
  core_false_negative: "false_negative",
  regression_false_negative: "false_negative",
  case_design_review: "case_design",
  infra_failure: "infrastructure",
};

/** Written in English and Japanese. */
const prose = z
  .union([z.string(), z.object({ en: z.string().nullish(), ja: z.string().nullish() })])
  .nullish()
  .transform((value) => (typeof value === "string" ? value : value?.en || value?.ja) || null);

export const reviewsSchema = z.object({
  reviews: z.array(
    z.object({
      case_id: z.string(),
      condition_id: z.string(),
      verdict: verdictSchema,
      confidence: z.string().nullish(),
      failure_mode: prose,
      evidence: prose,
      recommendation: prose,
    }),
  ),
});

export function reviewItems({ reviews }: z.infer<typeof reviewsSchema>, runs: RunList, file: string): SourceItem[] {
  return reviews.map((entry) => {
    const run = runs.find(entry.case_id, entry.condition_id);
    if (!run) {
      const which = `${quote(entry.condition_id)} on ${quote(entry.case_id)}`;
      return { kind: "warning", message: `${file}: left out the review of ${which}, as there is no such run` };
    }
    const review = {
      verdict: VERDICTS[entry.verdict],
      confidence: entry.confidence ?? null,
      summary: entry.failure_mode ?? "",
      evidence: entry.evidence,
      recommendation: entry.recommendation,
      reviewer: REVIEWER,
      modelWritten: true,
    };
    return { kind: "review", run, review, file };
  });
}
