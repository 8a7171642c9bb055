import { formatCount, formatPassRate, formatScore, formatUsd, plural, UNKNOWN } from "@/lib/format/numbers";
import type { CostKind } from "@/lib/model/cost";
import type { RunItem } from "@/lib/queries/engine/run-list";
import type { Interval } from "@/lib/stats/interval";

export const COST_NOTES: Record<CostKind, string> = {
  reported: "As the run's source gives it, metered or estimated",
  computed: "Computed from tokens at list prices",
  "upper-bound": "An upper bound: computed from tokens, with no cache reads on record",
};

export function Cost({ usd, kind }: { usd: number | null; kind: CostKind | null }) {
  if (usd === null) return UNKNOWN;
  return (
    <span title={kind ? COST_NOTES[kind] : undefined}>{`${kind === "upper-bound" ? "≤ " : ""}${formatUsd(usd)}`}</span>
  );
}

/** Marks a mean that some runs are missing from. */
export function Covering({ known, of }: { known: number; of: number }) {
  return known > 0 && known < of ? (
    <small title={`Known for ${known} of ${of} runs`}> ({plural(known, "run")})</small>
  ) : null;
}

export function ratio(passed: number | null, total: number | null): string {
  return passed === null || total === null ? UNKNOWN : `${formatCount(passed)}/${formatCount(total)}`;
}

export function passRate({ checksPassed, checksTotal, checksComplete }: Omit<RunItem, "gates">): string {
  return checksPassed === null || checksTotal === null
    ? UNKNOWN
    : formatPassRate(checksPassed, checksTotal, checksComplete);
}

export function intervalText(interval: Interval | null): string {
  return interval ? `${formatScore(interval[0])}–${formatScore(interval[1])}` : UNKNOWN;
}

const WIDTH = 84;

/** A score on the scale from 0 to 100, with its interval. */
export function Whisker({ score, interval }: { score: number | null; interval: Interval | null }) {
  if (score === null) return null;
  const x = (value: number) => Number(((value * WIDTH) / 100).toFixed(1));
  const text = interval ? `95% interval ${intervalText(interval)}` : "No interval";
  return (
    <svg className="whisker" width={WIDTH} height="10" role="img" aria-label={text}>
      <title>{text}</title>
      <line className="track" x2={WIDTH} y1="5" y2="5" />
      {interval && <line x1={x(interval[0])} x2={x(interval[1])} y1="5" y2="5" strokeWidth="2" />}
      <circle cx={x(score)} cy="5" r="3.5" />
    </svg>
  );
}
