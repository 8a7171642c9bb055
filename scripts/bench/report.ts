import { formatCount } from "@/lib/format/numbers";

export interface Line {
  what: string;
  measured: string;
  baseline?: string;
  ratio?: number;
  /** Absent on a line that only informs. */
  target?: [text: string, holds: boolean];
}

export const whole = (value: number) => formatCount(Math.round(value));
export const milliseconds = (value: number) => `${whole(value)} ms`;
export const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;
export const megabytes = (bytes: number) => `${whole(bytes / 1e6)} MB`;

/** By nearest rank. */
export function percentile(values: number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((percent * values.length) / 100) - 1] ?? Number.NaN;
}

export function largest<T>(items: T[], value: (item: T) => number): T {
  return items.reduce((best, item) => (value(item) > value(best) ? item : best));
}

const tableRow = (cells: string[]) => `| ${cells.join(" | ")} |`;
const COLUMNS = ["What", "Measured", "Baseline", "Ratio", "Target", "Result"];

export const TABLE_HEAD = `${tableRow(COLUMNS)}\n${tableRow(COLUMNS.map(() => "---"))}`;

export function markdownRow({ what, measured, baseline = "", ratio, target }: Line): string {
  const result = target === undefined ? "" : target[1] ? "holds" : "**does not hold**";
  const times = ratio === undefined ? "" : `${ratio.toFixed(2)} ×`;
  return tableRow([what, measured, baseline, times, target?.[0] ?? "", result]);
}
