import * as z from "zod";
import type { Tree } from "./tree";

/** `value`: another result. `error`: it raised where the original did not. `timeout`: no result within the limit. */
export const counterexampleKindSchema = z.enum(["value", "error", "timeout"]);
export type CounterexampleKind = z.infer<typeof counterexampleKindSchema>;

/** Evidence that a run's submission differs from the original. It never changes a score. Text is kept exactly. */
export interface CounterexampleRecord {
  /** Unique within its run. */
  name: string;
  input: string | null;
  expected: string | null;
  actual: string | null;
  kind: CounterexampleKind | null;
  summary: string | null;
  foundBy: string | null;
  /** The limit that a `timeout` passed. */
  timeLimitSec: number | null;
  /** With all four of these it can be replayed: `command` runs in a copy of each tree, and `{test}` is the test's path. */
  test: { filename: string; code: string } | null;
  original: Tree | null;
  submission: Tree | null;
  command: string | null;
}

/** The Python function that a task's solutions are compared with. */
export interface ReferenceSolution {
  /** Runs before the reference's body, and before a solution. */
  prompt: string;
  body: string;
  entryPoint: string;
  tolerance: number;
  /** Each input's arguments as JSON source text, which keeps long integers, and `1.0` apart from `1`. */
  inputs: string[];
}
