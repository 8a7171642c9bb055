import { slug } from "@/lib/model/ids";
import type { Options } from "@/lib/model/options";
import { PAGING, someOf, text, texts } from "@/lib/model/options";
import { ladderScore } from "@/lib/model/outcome";
import { type Benchmark, once } from "../engine/benchmark";
import { FILTERS } from "../engine/filters";
import { compareNames, paginate } from "../engine/paging";
import { roundsByRun } from "../engine/rounds";
import { tidy } from "../engine/run-filter";
import { runScope, SCOPE } from "../engine/scope";
import { countRuns, selectRuns } from "../engine/select-runs";
import { gatesInUse, meanScore } from "../engine/tally";
import { countedScores, gateBits } from "../engine/verdicts";
import { ranking } from "../ranking/leaderboard";
import { standings } from "../ranking/standings";

export function verifierSlots(b: Benchmark): string[] {
  return [...new Set([...roundsByRun(b).values()].flat().map((round) => round.slot))].sort(compareNames);
}

/** Whether clearing the gates is all that a full score takes, so that a run's score can be known without one of them. */
function gatesDecideScore(b: Benchmark): boolean {
  return once(b, "gates decide", () => {
    const cleared = selectRuns(b, { counted: 1, passed: b.definition.gates.map(({ id }) => id) });
    const { score } = b.runs;
    return cleared.every((position) => score[position] === 100);
  });
}

/**
 * The scores, by position, once the runs at `positions` are scored under other rules. `unknown` lists those that never
 * met a gate that now matters.
 */
export function rescore(b: Benchmark, positions: Uint32Array, gatesOff: string[], slotsOff: string[]) {
  const { gates, ladder, outcomes } = b.definition;
  const { gatesPassed, gatesFailed, outcome } = b.runs;
  const verifiers = ladder && gates.find(({ id, role }) => role === "verifiers" && !gatesOff.includes(id));
  const neededGates = gates.filter((gate) => gate !== verifiers && !gatesOff.includes(gate.id)).map(({ id }) => id);
  const needed = gateBits(b, neededGates);
  const off = gateBits(b, gatesOff);
  const decided = gatesOff.length > 0 && gatesDecideScore(b);
  const rounds = slotsOff.length > 0 ? roundsByRun(b) : null;
  if (off === 0 && !rounds) return { scores: countedScores(b), unknown: new Uint32Array() };

  const scores = countedScores(b).slice();
  /** Writes the run's score if it changes, and says whether it is known. */
  const settle = (position: number): boolean => {
    const passed = gatesPassed[position] ?? 0;
    if (outcome[position] === outcomes.length) return true;
    if ((passed & needed) !== needed) return ((gatesFailed[position] ?? 0) & needed) !== 0;
    const neededTheChange = (passed & off) !== off;
    if (!ladder || !verifiers) {
      if (neededTheChange && decided) scores[position] = 100;
      return !neededTheChange || decided;
    }
    if (neededTheChange) scores[position] = ladder.base;
    if (neededTheChange || !rounds) return !neededTheChange;
    const kept = rounds.get(position)?.filter((round) => !slotsOff.includes(round.slot));
    if (!kept) return scores[position] === 100;
    const survived = kept.filter((round) => round.outcome === "survived").length;
    scores[position] = kept.length ? ladderScore(ladder, survived, kept.length) : 100;
    return true;
  };
  return { scores, unknown: positions.filter((position) => !settle(position)) };
}

export function countFullScores(scores: Float64Array, positions: Uint32Array): number {
  let count = 0;
  for (let n = 0; n < positions.length; n++) count += +(scores[positions[n] ?? 0] === 100);
  return count;
}

export const WHAT_IF = {
  ...SCOPE,
  model: text("Accepted, but the ranking always has every model"),
  off: someOf("Ids of gates to switch off", (b: Benchmark) => b.definition.gates.map(({ id }) => id)),
  withoutVerifier: texts("Slots of verifiers to leave out"),
  without: FILTERS.without,
  ...PAGING,
};

export function whatIf(b: Benchmark, options: Options<typeof WHAT_IF>, defaultLimit?: number) {
  const scope = tidy({ ...runScope(b, options), model: undefined });
  const gates = gatesInUse(b, scope);
  const slots = verifierSlots(b);
  const gatesOff = gates.map(({ id }) => id).filter((id) => options.off?.includes(id));
  const slotsOff = slots.filter((slot) => options.withoutVerifier?.includes(slot));
  const without = (options.without ?? []).map(slug).filter((id) => b.taskById.has(id));
  const filter = tidy({ ...scope, without });

  const positions = selectRuns(b, { ...filter, counted: 1 });
  const { scores, unknown } = rescore(b, positions, gatesOff, slotsOff);
  const atMost = unknown.length > 0 ? scores.slice() : scores;
  for (const position of unknown) atMost[position] = 100;
  const counts = {
    runs: positions.length,
    passing: countFullScores(scores, positions),
    passingBefore: countFullScores(countedScores(b), positions),
    passingAtMost: countFullScores(atMost, positions),
    unknown: unknown.length,
  };
  const before = new Map(ranking(b, scope, "entries").rows.map((row) => [row.id, row]));
  const rows = standings(b, filter, "entries", scores).rows.map((row) => ({
    id: row.id,
    label: row.label,
    model: row.model,
    effort: row.effort,
    harness: row.harness,
    origin: row.origin,
    score: row.score,
    scoreAtMost: unknown.length > 0 ? meanScore(b, row.positions, atMost) : row.score,
    rank: row.rank,
    scoreBefore: before.get(row.id)?.score ?? null,
    rankBefore: before.get(row.id)?.rank ?? null,
    runs: row.positions.length,
    filter: row.filter ?? {},
  }));
  const climb = (row: (typeof rows)[number]) => (row.rankBefore && row.rank ? row.rankBefore - row.rank : 0);
  const [riser] = rows.filter((row) => climb(row) > 0).sort((x, y) => climb(y) - climb(x));
  // The passing runs can be listed wherever the remaining gates alone say which they are.
  const passed = gates.map(({ id }) => id).filter((id) => !gatesOff.includes(id));
  const passingFilter = tidy({ ...filter, counted: 1, passed });
  const listable = gates.length > 0 && slotsOff.length === 0 && countRuns(b, passingFilter) === counts.passing;
  return {
    official: false as const,
    gates: gates.map(({ id, label }) => ({ id, label, off: gatesOff.includes(id) })),
    verifiers: slots.map((slot) => ({ slot, off: slotsOff.includes(slot) })),
    without,
    changed: gatesOff.length + slotsOff.length + without.length > 0,
    ...counts,
    passingFilter: listable ? passingFilter : null,
    riser: riser ?? null,
    ...paginate(rows, options, defaultLimit),
  };
}

export type WhatIf = ReturnType<typeof whatIf>;
