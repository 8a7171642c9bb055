import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import * as z from "zod";
import type { ReferenceSolution } from "@/lib/model/counterexample";
import type { SourceFile, SourceItem } from "@/lib/model/source";
import { mirrorPath } from "@/lib/settings";
import { readBytes, sourceFile } from "../input/files";
import { validate } from "../input/json";
import { parseKeepingInputs } from "./python-json";

export const inputsSchema = z.array(z.string("expected a list of arguments"));

const taskSchema = z.object({
  task_id: z.string().min(1),
  prompt: z.string(),
  entry_point: z.string().regex(/^[\p{L}_][\p{L}\p{N}_]*$/u, "expected the name of a Python function"),
  canonical_solution: z.string(),
  base_input: inputsSchema,
  // One task of MBPP+ has `{}` for no inputs.
  plus_input: inputsSchema.or(z.strictObject({}).transform(() => [])),
  atol: z.number().nonnegative().default(0),
});

export interface PythonTask {
  reference: ReferenceSolution;
  /** The reference's inputs are the original ones, and from this index the added ones. */
  firstAdded: number;
}

export interface TaskFile {
  tasks: Map<string, PythonTask>;
  source: SourceFile;
}

const TASK_FILE_NAME = /^(?:HumanEval|Mbpp)Plus.*\.jsonl(?:\.gz)?$/i;
/** From a FastEval report up to its release. */
const LEVELS_ABOVE = 4;

/** How EvalPlus tells one version of a task file from another. */
export const taskFileHash = (unpacked: Uint8Array) => createHash("md5").update(unpacked).digest("hex");

export function parseTaskFile(unpacked: Uint8Array, file: string): TaskFile {
  const tasks = new Map<string, PythonTask>();
  for (const [index, line] of new TextDecoder().decode(unpacked).split("\n").entries()) {
    if (line.trim() === "") continue;
    const value = parseKeepingInputs(line, ["base_input", "plus_input"], file, index + 1);
    const task = validate(taskSchema, value, file, `line ${index + 1}`);
    const { prompt, canonical_solution: body, entry_point: entryPoint, atol: tolerance } = task;
    const inputs = [...task.base_input, ...task.plus_input];
    tasks.set(task.task_id, {
      reference: { prompt, body, entryPoint, tolerance, inputs },
      firstAdded: task.base_input.length,
    });
  }
  return { tasks, source: sourceFile(file, file, unpacked) };
}

/** A folder that is absent, or not the user's to list, holds none. */
function taskFilesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => TASK_FILE_NAME.test(name))
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** The task file with this hash: in or above `folder`, in the mirror, or where EvalPlus keeps its downloads. */
export function findTaskFile(hash: string, folder: string): TaskFile | null {
  const places = [resolve(folder)];
  for (let level = 0; level < LEVELS_ABOVE; level++) places.push(dirname(places[level] ?? folder));
  places.push(join(mirrorPath(), "humaneval-plus"));
  places.push(join(homedir(), ".cache/evalplus"), join(homedir(), "Library/Caches/evalplus"));
  for (const file of new Set(places.flatMap(taskFilesIn))) {
    const unpacked = readBytes(file);
    if (taskFileHash(unpacked) === hash) return parseTaskFile(unpacked, file);
  }
  return null;
}

/** EvalPlus turns MBPP+'s inputs into tuples and sets, and judges its results, by rules that are not in the task file. */
export const isMbpp = (task: string) => task.startsWith("Mbpp/");

export function taskItems(name: string, { reference, firstAdded }: PythonTask, file: string): SourceItem[] {
  const facts = { "Original inputs": firstAdded, "Added inputs": reference.inputs.length - firstAdded };
  const task = { name, title: `${name}: ${reference.entryPoint}`, description: reference.prompt, facts };
  const items: SourceItem[] = [{ kind: "task", task, file }];
  return isMbpp(name) ? items : [...items, { kind: "reference", task: name, reference, file }];
}
