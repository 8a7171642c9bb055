import { basename, dirname, join, resolve } from "node:path";
import * as z from "zod";
import { InputError } from "@/lib/model/errors";
import type { SourceFile } from "@/lib/model/source";
import { fileInside, folderInside, listFolder, readBytes, sourceFile } from "../input/files";
import { parseJson, validate } from "../input/json";

const BENCHMARK_FOLDER = "human-eval-plus";

const answersSchema = z.array(
  z.object({ task_id: z.string(), prompt: z.string(), completion_processed: z.string(), completion_raw: z.string() }),
);

const scoresSchema = z.object({
  answers: z.array(z.object({ task_id: z.string(), success: z.object({ base: z.boolean(), plus: z.boolean() }) })),
  scores: z.object({ base: z.number(), plus: z.number() }),
});

/** One evaluation of one model. */
export interface ReportFolder {
  path: string;
  id: string;
  model: string;
}

export interface Answer {
  task: string;
  attempt: number;
  prompt: string;
  code: string;
  raw: string;
  base: boolean;
  plus: boolean;
}

function foldersBelow(path: string, levels: number): string[] {
  if (levels === 0) return [path];
  return listFolder(path, path).flatMap((entry) => (entry.isDirectory ? foldersBelow(entry.path, levels - 1) : []));
}

/** `path` is any folder on the way to `reports/human-eval-plus/<model>/<id>`. */
export function findReports(path: string): ReportFolder[] {
  if (!folderInside(path, path)) return [];
  const whole = resolve(path);
  const inside = [join(path, "reports", BENCHMARK_FOLDER), join(path, BENCHMARK_FOLDER)].find((to) =>
    folderInside(path, to),
  );
  const depth = [whole, dirname(whole), dirname(dirname(whole))].findIndex((up) => basename(up) === BENCHMARK_FOLDER);
  const folders = inside ? foldersBelow(inside, 2) : depth === -1 ? [] : foldersBelow(path, 2 - depth);
  return folders
    .filter((folder) => ["answers.json", "scores.json"].some((name) => fileInside(path, join(folder, name))))
    .map((folder) => ({
      path: folder,
      id: basename(resolve(folder)),
      model: basename(dirname(resolve(folder))).replaceAll("--", "/"),
    }));
}

export function readReport(root: string, { path }: ReportFolder) {
  const files: SourceFile[] = [];
  const read = <Schema extends z.ZodType>(name: string, schema: Schema) => {
    const file = join(path, name);
    const bytes = readBytes(file);
    files.push(sourceFile(root, file, bytes));
    return validate(schema, parseJson(bytes, file), file);
  };
  const replies = read("answers.json", answersSchema);
  const { answers: verdicts, scores } = read("scores.json", scoresSchema);
  const unpaired = (cause: string) =>
    new InputError({ file: join(path, "scores.json"), cause: `${cause}; the two files must come from one evaluation` });
  if (verdicts.length !== replies.length)
    throw unpaired(`it scores ${verdicts.length} answers, and answers.json has ${replies.length}`);

  const attempts = new Map<string, number>();
  const answers = replies.map((reply, index): Answer => {
    const { task_id: task, prompt, completion_processed: code, completion_raw: raw } = reply;
    const verdict = verdicts[index];
    if (verdict?.task_id !== task)
      throw unpaired(`answer ${index + 1} is for ${verdict?.task_id} here, and for ${task} in answers.json`);
    const attempt = (attempts.get(task) ?? 0) + 1;
    attempts.set(task, attempt);
    return { task, attempt, prompt, code, raw, ...verdict.success };
  });
  return { answers, scores, files };
}
