import { csvLine } from "@/lib/http/csv";
import type { Workspace } from "../../support/cli";

type Row = Record<string, string | number | boolean | null>;

function csvOf(rows: Row[]): string {
  return [Object.keys(rows[0]), ...rows.map(Object.values)].map(csvLine).join("");
}

function grid(tasks: number, models: number, row: (task: number, model: number) => Row | Row[]): Row[] {
  return Array.from({ length: tasks * models }, (_, n) => [Math.floor(n / models), n % models]).flatMap(
    ([task, model]) =>
      [row(task, model)].flat().map((rest) => ({ task: `task-${task}`, model: `example-model-${model}`, ...rest })),
  );
}

/** Three gates with blank cells, repeats, categories, invalid and added runs, and an entry that lacks most tasks. */
const gated = grid(6, 4, (task, model) =>
  (model === 3 && task > 1 ? [] : task % 2 ? [1, 2, 3] : [1]).map((attempt) => {
    const story = (task * 5 + model * 3 + attempt) % 8;
    const [build, tests, review] = [
      [true, true, true],
      [true, true, false],
      [true, false, null],
      [false, null, null],
      [false, true, null],
      [true, null, true],
      [null, null, null],
      [true, true, null],
    ][story];
    return {
      attempt,
      effort: model % 2 ? "high" : "low",
      ...(model === 1 && { model: "example-model-0" }),
      origin: model === 2 && task < 4 ? "added" : null,
      category: ["parsing", "network", null][task % 3],
      valid: story !== 6,
      score: [1, 0.6, 0.25, 0, 0, 1, null, 0.6][story],
      "gate:build": build,
      "gate:tests": tests,
      "gate:review": review,
      checks_passed: tests === null ? null : tests ? 20_000 : 19_999,
      checks_total: tests === null ? null : 20_000,
      cost_usd: story === 3 ? null : (task + 1) * (model + 1) * 0.07,
      duration_sec: 30 + 20 * story,
    };
  }),
).map((row) => Object.fromEntries(Object.entries(row).sort()));

/** Invented results, by the id of the benchmark that each is loaded into. */
export const TABLES: Record<string, Row[]> = {
  gated,
  "one-run": grid(1, 1, () => ({ passed: true, cost_usd: 0 })),
  "only-invalid": grid(2, 2, () => ({ score: null, valid: false })),
  "no-costs": grid(3, 2, () => ({ passed: false })),
  "sixty-tasks": grid(60, 3, (task, model) => ({ passed: task % (model + 2) > 0, cost_usd: 0.5 })),
  fractions: grid(7, 3, (task, model) => ({ score: task === 0 ? 0.99996 : ((task * 3 + model) % 11) / 11 })),
};

export async function loadTable(space: Workspace, id: string): Promise<void> {
  await space.json(["ingest", space.write(`${id}.csv`, csvOf(TABLES[id])), "--benchmark", id]);
}
