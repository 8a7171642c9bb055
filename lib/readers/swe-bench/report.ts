import * as z from "zod";
import { formatCount, plural } from "@/lib/format/numbers";
import type { Gate } from "@/lib/model/definition";
import type { GateVerdicts } from "@/lib/model/run";
import { failuresIn } from "@/lib/transcript/test-log";
import type { TestResult } from "../test-reports";
import { describeFailure } from "../test-reports/assertion";

export const GATES: Omit<Gate, "role">[] = [
  {
    id: "applied",
    label: "Applied",
    passed: "applied",
    lost: "had no patch that applied",
    about: "The patch applies to the repository.",
  },
  {
    id: "fixed",
    label: "Fixed",
    passed: "fixed the issue",
    lost: "did not fix it",
    about: "The tests that failed before now pass (FAIL_TO_PASS).",
  },
  {
    id: "broke-nothing",
    label: "Broke nothing",
    passed: "broke nothing",
    lost: "broke other tests",
    about: "The tests that passed before still pass (PASS_TO_PASS).",
  },
];

const names = z.array(z.string()).default([]);
const group = z.object({ success: names, failure: names }).prefault({});

export const reportSchema = z.object({
  resolved: z.boolean(),
  patch_successfully_applied: z.boolean().nullish(),
  tests_status: z.object({ FAIL_TO_PASS: group, PASS_TO_PASS: group }).nullish(),
});
export type Report = z.infer<typeof reportSchema>;
type Status = NonNullable<Report["tests_status"]>;

/** Finding a test in a log takes a pass over it. Past this many, a run is broken at large. */
const MOST_EXPLAINED = 200;

export function testsOf(status: Status, log: () => string): TestResult[] {
  let find: ReturnType<typeof failuresIn> | undefined;
  return Object.entries(status).flatMap(([module, { success, failure }]): TestResult[] => [
    ...failure.map((name, index): TestResult => {
      find ??= failuresIn(log());
      return {
        module,
        name,
        verdict: "fail",
        ...describeFailure("", (index < MOST_EXPLAINED && find(name)?.report) || ""),
      };
    }),
    ...success.map((name): TestResult => ({ module, name, verdict: "pass", summary: "", detail: null })),
  ]);
}

export function verdictOfTests({ FAIL_TO_PASS: target, PASS_TO_PASS: others }: Status): {
  gates: GateVerdicts;
  summary: string;
} {
  const [unfixed, broken] = [target.failure.length, others.failure.length];
  const broke = `broke ${plural(broken, "test")} that passed before`;
  const still = `${formatCount(unfixed)} of its ${plural(unfixed + target.success.length, "test")} still ${unfixed === 1 ? "fails" : "fail"}`;
  const summary =
    unfixed > 0
      ? `Did not fix the issue: ${still}.${broken > 0 ? ` It also ${broke}.` : ""}`
      : `Fixed the issue, and ${broken > 0 ? broke : "broke nothing"}.`;
  return { gates: { applied: true, fixed: unfixed === 0, "broke-nothing": broken === 0 }, summary };
}
