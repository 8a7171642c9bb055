import * as z from "zod";
import { InputError } from "@/lib/model/errors";
import { checkVerdictSchema } from "@/lib/model/evidence";
import { isRecord } from "../input/json";
import { quote } from "../input/text";

const SCHEMA_VERSION = 1;

/** A field that older graders leave out or write as null. */
export function optional<Schema extends z.ZodType, const Fallback>(schema: Schema, fallback: Fallback) {
  return schema.nullish().transform((value) => value ?? fallback);
}

export function listIn<Schema extends z.ZodType>(schema: Schema) {
  return z
    .array(schema)
    .nullish()
    .transform((value) => value ?? []);
}

export const prose = optional(z.string(), "");
export const count = z.number().int().nonnegative();
export const weight = optional(z.number(), 1).transform((value) => Math.max(value, 0));

/** As the grader reads it: any case, and `error` for what it does not know. */
export const verdict = z
  .unknown()
  .optional()
  .transform((value) => checkVerdictSchema.safeParse(typeof value === "string" && value.toLowerCase()).data ?? "error");

export const unitStatus = optional(z.string(), "ok").transform((value) => {
  const status = value.toLowerCase();
  return ["ok", "timeout", "skip", "unreached"].includes(status) ? status : "error";
});

const TASK_PREFIX = /^(?:swerefactor|swemorph)\//;

export function hasTaskPrefix(task: string): boolean {
  return TASK_PREFIX.test(task);
}

export function bareTask(task: string): string {
  return task.replace(TASK_PREFIX, "");
}

/** Checked before the fields, which a newer version may have changed. */
export function requireSchema(json: unknown, kind: "score" | "stage-result", file: string): void {
  if (!isRecord(json) || typeof json.schema !== "string") return;
  const [, found, version] = /^(?:swerefactor|swemorph)\.([\w-]+)\/(\d+)(?:\.\d+)*$/.exec(json.schema) ?? [];
  if (found === kind && Number(version) <= SCHEMA_VERSION) return;
  const known = `swerefactor.${kind}/${SCHEMA_VERSION}`;
  const cause =
    found === kind
      ? `${quote(json.schema)} is newer than ${known}, the newest that this Gateboard reads; update Gateboard`
      : `expected ${known}, not ${quote(json.schema)}`;
  throw new InputError({ file, place: "field schema", cause });
}
