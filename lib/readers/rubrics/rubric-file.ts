import * as z from "zod";
import { capitalise } from "@/lib/format/words";
import { InputError } from "@/lib/model/errors";
import { LIMITS } from "@/lib/model/limits";
import type { Rubric } from "@/lib/model/rubric";
import { validate } from "../input/json";
import { decodeText, quote } from "../input/text";
import { parseYaml } from "../input/yaml";

const MAX_WEIGHT = 1000;

const digitsAsNumber = (value: unknown) => (typeof value === "string" && /^\s*\d+\s*$/.test(value) ? +value : value);
const numberAsText = (value: unknown) => (typeof value === "number" ? String(value) : value);

const itemSchema = z.object({
  id: z.preprocess(numberAsText, z.string().trim().min(1).max(LIMITS.nameLength)),
  description: z.string().trim().min(1),
  weight: z.preprocess(digitsAsNumber, z.number().int().min(1).max(MAX_WEIGHT)),
});

const prose = z.string().trim().nullish();

const fileSchema = z.object({
  metadata: z.object({ task_summary: prose, underlying_bug: prose }).nullish(),
  axes: z.record(z.string().max(LIMITS.nameLength), z.array(itemSchema).nullable()),
});

/** `file_change_rubrics` is "File change". */
function axisName(key: string): string {
  const words = key.toLowerCase().replace(/[_\s-]+/g, " ");
  return capitalise(words.replace(/ rubrics?$/, "").trim()) || "Other";
}

/** A model often writes its rubric inside a Markdown fence. Blanking the fence keeps the line numbers. */
function withoutFence(bytes: Uint8Array): Uint8Array {
  const text = decodeText(bytes);
  return text.trimStart().startsWith("```") ? Buffer.from(text.replace(/^```\w*[ \t]*$/gm, "")) : bytes;
}

export function parseRubric(bytes: Uint8Array, file: string): Rubric {
  const { metadata, axes } = validate(fileSchema, parseYaml(withoutFence(bytes), file), file);
  const items = Object.entries(axes).flatMap(([key, list]) =>
    (list ?? []).map(({ id, description, weight }) => ({ id, axis: axisName(key), description, weight })),
  );
  const refuse = (cause: string) => new InputError({ file, place: "field axes", cause });
  if (items.length === 0) throw refuse("has no items");
  const ids = new Set<string>();
  for (const { id } of items) {
    if (ids.has(id)) throw refuse(`two items have the id ${quote(id)}`);
    ids.add(id);
  }
  return { summary: metadata?.task_summary || null, underlyingBug: metadata?.underlying_bug || null, items };
}
