import * as z from "zod";
import { parseJsonText, validate } from "../input/json";
import { describeFailure } from "./assertion";
import { DEFAULT_MODULE, type TestResult } from "./test-result";

const VERDICTS = { passed: "pass", failed: "fail", skipped: "skip", pending: "skip", other: "error" } as const;
const text = z.string().nullish();

const reportSchema = z.object({
  results: z.object({
    tests: z.array(
      z.object({
        name: z.string(),
        status: z
          .string()
          .toLowerCase()
          .pipe(z.enum(["passed", "failed", "skipped", "pending", "other"])),
        suite: z.union([z.string(), z.array(z.string())]).nullish(),
        filePath: text,
        message: text,
        trace: text,
      }),
    ),
  }),
});

/** The Common Test Report Format: ctrf.io. */
export function parseCtrf(json: string, file: string): TestResult[] {
  return validate(reportSchema, parseJsonText(json, file), file).results.tests.map((test) => {
    const pytestFile = test.name.includes("::") ? test.name.split("::", 1)[0] : null;
    return {
      module: [test.suite ?? []].flat().join(" > ") || pytestFile || test.filePath || DEFAULT_MODULE,
      name: test.name,
      verdict: VERDICTS[test.status],
      ...describeFailure(test.message ?? "", test.trace ?? ""),
    };
  });
}
