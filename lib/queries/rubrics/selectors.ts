import { group } from "d3-array";
import { rubricScore, SCORE_BINS, scoreBin, type Weights, weigh } from "@/lib/stats/rubric-score";
import { averagePrecision, bestAtK, rocAuc, tiersOf } from "@/lib/stats/selection";
import { compareNames } from "../engine/paging";
import { type Judged, selectorNames, selectorScore } from "./candidates";

const EVERY_K_UP_TO = 16;

interface Selector {
  kind: "oracle" | "rubric" | "other" | "random";
  name: string;
  /** Null ranks last. */
  score: (candidate: Judged) => number | null;
}

/** Every K at first, then doubling, and always the largest. */
function drawSizes(most: number): number[] {
  const sizes = [];
  for (let k = 1; k < most; k = k < EVERY_K_UP_TO ? k + 1 : 2 * k) sizes.push(k);
  return most > 0 ? [...sizes, most] : [];
}

/** Each pool is one task's candidates. Best@K is in percent, one figure for each of `ks`. */
export function compareSelectors(pools: Judged[][]) {
  const all = pools.flat();
  const ks = drawSizes(pools.reduce((most, pool) => Math.max(most, pool.length), 0));
  const selectors: Selector[] = [
    { kind: "oracle", name: "Oracle", score: ({ passed }) => Number(passed) },
    { kind: "rubric", name: "Rubric", score: ({ weights }) => rubricScore(weights) },
    ...selectorNames(all)
      .sort(compareNames)
      .map((name): Selector => ({ kind: "other", name, score: (candidate) => selectorScore(candidate, name) })),
    { kind: "random", name: "Random", score: () => 0 },
  ];
  const measure = ({ kind, name, score }: Selector) => {
    const rank = (pool: Judged[]) =>
      tiersOf(pool.map((one) => ({ score: score(one) ?? Number.NEGATIVE_INFINITY, passed: one.passed })));
    const [byTask, pooled] = [pools.map(rank), rank(all)];
    return {
      kind,
      name,
      scored: all.filter((candidate) => score(candidate) !== null).length,
      bestAtK: ks.map((k) => (100 * byTask.reduce((sum, tiers) => sum + bestAtK(tiers, k), 0)) / pools.length),
      rocAuc: rocAuc(pooled),
      prAuc: averagePrecision(pooled),
    };
  };
  return { ks, selectors: selectors.map(measure) };
}

type Weighed = Pick<Judged, "weights" | "passed">;

function histogram(scores: Weights[]) {
  const bins = new Array<number>(SCORE_BINS).fill(0);
  for (const bin of scores.map(scoreBin)) bins[bin] = (bins[bin] ?? 0) + 1;
  const sum = scores.reduce((total, weights) => total + rubricScore(weights), 0);
  return { count: scores.length, mean: scores.length > 0 ? sum / scores.length : null, bins };
}

function distribution(axis: string | null, weighed: Weighed[]) {
  const side = (passed: boolean) => histogram(weighed.filter((one) => one.passed === passed).map((one) => one.weights));
  const tiers = tiersOf(weighed.map(({ weights, passed }) => ({ score: rubricScore(weights), passed })));
  return { axis, passing: side(true), failing: side(false), rocAuc: rocAuc(tiers) };
}

/** The whole rubric first, with a null axis. An axis covers the tasks whose rubric has it. */
export function scoreDistributions(pools: Judged[][]) {
  const onAxes = pools.flatMap((pool) =>
    [...group(pool[0]?.items ?? [], (item) => item.axis)].flatMap(([axis, items]) =>
      pool.map(({ verdicts, passed }) => ({ axis, weights: weigh(items, verdicts), passed })),
    ),
  );
  const axes = [...group(onAxes, ({ axis }) => axis)].map(([axis, weighed]) => distribution(axis, weighed));
  return [distribution(null, pools.flat()), ...axes];
}
