import { closeSync, openSync, writeSync } from "node:fs";
import { shuffler } from "d3-array";
import { seeded } from "./random";

export const GATES = ["audit", "checks", "verifiers"];
const EFFORTS = ["low", "medium", "high", "xhigh", "max"];
const HARNESSES = ["example-cli", "example-ide"];
const CATEGORIES = ["build", "database", "framework", "language", "network", "platform", "runtime", "tooling"];
const VERIFIERS = 6;

/** Run `i` is entry `i / tasks.length` on task `i % tasks.length`. */
export function generateRuns(entryCount: number, taskCount: number) {
  const random = seeded(entryCount * taskCount);
  const perModel = EFFORTS.length * HARNESSES.length;
  const modelSkills = Array.from({ length: Math.ceil(entryCount / perModel) }, () => 4 * random() - 2);
  const entries = Array.from({ length: entryCount }, (_, n) => ({
    model: `example-model-${Math.floor(n / perModel) + 1}`,
    effort: EFFORTS[n % EFFORTS.length] ?? "",
    harness: HARNESSES[Math.floor(n / EFFORTS.length) % HARNESSES.length] ?? "",
    skill: (modelSkills[Math.floor(n / perModel)] ?? 0) + 0.15 * (n % EFFORTS.length) + 0.3 * random(),
    price: (1 + (n % EFFORTS.length)) * (0.2 + 2 * random()),
  }));
  const tasks = Array.from({ length: taskCount }, (_, n) => ({
    name: `example-task-${n + 1}`,
    category: CATEGORIES[n % CATEGORIES.length] ?? "",
    difficulty: 6 * random() - 3,
    checks: 20 + Math.floor(random() ** 2 * 6500),
  }));

  const count = entryCount * taskCount;
  const runs = {
    /** Bit n is set where gate n was passed. */
    gatesPassed: new Uint8Array(count),
    score: new Uint8Array(count),
    checksPassed: new Uint16Array(count),
    seconds: new Uint16Array(count),
    cents: new Uint16Array(count),
    tokens: new Uint32Array(count),
  };
  let i = 0;
  for (const entry of entries) {
    for (const task of tasks) {
      const passes = (ease: number) => random() < 1 / (1 + Math.exp(task.difficulty - entry.skill - ease));
      const [audit, checks] = [passes(1.5), passes(0)];
      const survived = audit && checks ? (passes(0) ? VERIFIERS : Math.floor(random() * VERIFIERS)) : null;
      runs.gatesPassed[i] = Number(audit) | (Number(checks) << 1) | (Number(survived === VERIFIERS) << 2);
      runs.score[i] = survived === null ? 0 : 40 + (60 * survived) / VERIFIERS;
      runs.checksPassed[i] = checks ? task.checks : task.checks - 1 - Math.floor(random() ** 6 * task.checks);
      runs.seconds[i] = 60 + random() ** 2 * 20_000;
      runs.cents[i] = 1 + entry.price * 400 * random();
      runs.tokens[i++] = 10_000 + entry.price * 2_000_000 * random();
    }
  }
  return { entries, tasks, count, ...runs };
}

export type GeneratedRuns = ReturnType<typeof generateRuns>;

/** A verdict for each gate. The last has none unless the others were passed. */
export function verdictsOf(gatesPassed: number): (boolean | undefined)[] {
  return GATES.map((_, bit) => (bit === 2 && (gatesPassed & 3) !== 3 ? undefined : ((gatesPassed >> bit) & 1) === 1));
}

export function rowOrder({ count }: GeneratedRuns, shuffled: boolean): Uint32Array {
  const order = new Uint32Array(count).map((_, i) => i);
  return shuffled ? shuffler(seeded(count))(order) : order;
}

const ROWS_PER_WRITE = 10_000;

export function writeTable(path: string, runs: GeneratedRuns, order: Uint32Array): void {
  const gateCells = Array.from({ length: 2 ** GATES.length }, (_, bits) =>
    verdictsOf(bits).map((verdict) => (verdict === undefined ? "" : verdict ? "pass" : "fail")),
  );
  const line = (i: number) => {
    const entry = runs.entries[Math.floor(i / runs.tasks.length)];
    const task = runs.tasks[i % runs.tasks.length];
    const names = `${task?.name},${task?.category},${entry?.model},${entry?.effort},${entry?.harness}`;
    const verdict = `${runs.score[i]}%,${gateCells[runs.gatesPassed[i] ?? 0]},${runs.checksPassed[i]},${task?.checks}`;
    return `${names},${verdict},${runs.seconds[i]},${(runs.cents[i] ?? 0) / 100},${runs.tokens[i]}\n`;
  };
  const file = openSync(path, "w");
  const gates = GATES.map((gate) => `gate:${gate}`);
  writeSync(file, `task,category,model,effort,harness,score,${gates},`);
  writeSync(file, "checks_passed,checks_total,duration_sec,cost_usd,tokens\n");
  for (let start = 0; start < order.length; start += ROWS_PER_WRITE) {
    writeSync(file, Array.from(order.subarray(start, start + ROWS_PER_WRITE), line).join(""));
  }
  closeSync(file);
}
