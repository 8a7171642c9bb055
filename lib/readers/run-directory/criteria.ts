import * as z from "zod";
import type { Citation, Criterion } from "@/lib/model/evidence";
import { count, listIn, optional, prose, verdict } from "./fields";

// Evidence is free-form, and partly written by a model: what is not a citation's field is passed over.
const loose = <Schema extends z.ZodType>(schema: Schema) => schema.nullable().catch(null);

const citationSchema = z.object({
  path: loose(z.string()),
  line: loose(z.number()),
  quote: loose(z.string()),
  note: loose(z.string()),
  grounded: loose(z.boolean()),
});

export const checkSchema = z.object({
  id: prose,
  name: prose,
  verdict,
  summary: prose,
  detail: prose,
  required: optional(z.boolean(), false),
  evidence: listIn(loose(citationSchema)),
  metadata: z
    .object({
      title: z.string().nullish(),
      votes: z.object({ pass: optional(count, 0), fail: optional(count, 0) }).nullish(),
    })
    .nullish(),
});

export const auditSamplesSchema = listIn(
  z.object({ votes: z.record(z.string(), z.object({ verdict, reasoning: prose })).nullish() }),
);

type Check = z.infer<typeof checkSchema>;

/** Reviewers who agree often cite the same place; the first one's note is kept. */
function citationsOf({ evidence }: Check): Citation[] {
  const distinct = new Map<string, Citation>();
  for (const cited of evidence) {
    const key = JSON.stringify([cited?.path, cited?.line, cited?.quote]);
    if (cited?.path && !distinct.has(key)) distinct.set(key, { ...cited, path: cited.path });
  }
  return [...distinct.values()];
}

function criterionOf(check: Check, advisory: boolean): Criterion {
  return {
    id: check.id || check.name,
    title: check.metadata?.title || null,
    verdict: check.verdict,
    advisory,
    votes: check.metadata?.votes ?? null,
    summary: check.summary,
    detail: check.detail || null,
    citations: citationsOf(check),
  };
}

/** Every gate of audit.json, then what its advisory scan found. */
export function criteriaOf(checks: Check[]): Criterion[] {
  const findings = checks.filter((check) => !check.required && ["fail", "error"].includes(check.verdict));
  return [
    ...checks.filter((check) => check.required).map((check) => criterionOf(check, false)),
    ...findings.map((check) => criterionOf(check, true)),
  ];
}

/** Without audit.json: score.json lists the gates that did not pass, and embeds the reviewers' votes on all. */
export function embeddedCriteria(failures: Check[], samples: z.infer<typeof auditSamplesSchema>): Criterion[] {
  const ballots = samples.flatMap((sample) => Object.entries(sample.votes ?? {}));
  const failed = new Map(failures.map((check) => [check.id || check.name, criterionOf(check, false)]));
  return [...new Set([...ballots.map(([gate]) => gate), ...failed.keys()])].flatMap((id): Criterion | [] => {
    const cast = (side: string) => ballots.filter(([gate, vote]) => gate === id && vote.verdict === side);
    const [pass, fail] = [cast("pass"), cast("fail")];
    const votes = pass.length + fail.length > 0 ? { pass: pass.length, fail: fail.length } : null;
    const failure = failed.get(id);
    if (failure) return { ...failure, votes };
    if (!votes) return [];
    const summary = pass[0]?.[1].reasoning ?? "";
    return { id, title: null, verdict: "pass", advisory: false, votes, summary, detail: null, citations: [] };
  });
}
