import { plural } from "@/lib/format/numbers";
import type { Holdings } from "@/lib/ingest/holdings";

export function describeHoldings(holdings: Holdings): string {
  const { runs, addedRuns, entries, runsWithEvidence, counterexamples, reviews } = holdings;
  const added = addedRuns > 0 ? ` (${addedRuns.toLocaleString("en")} added)` : "";
  return [
    `${plural(runs, "run")}${added} in ${plural(entries, "entry", "entries")}`,
    runsWithEvidence > 0 && `evidence for ${plural(runsWithEvidence, "run")}`,
    counterexamples > 0 && plural(counterexamples, "counterexample"),
    reviews > 0 && plural(reviews, "review"),
  ]
    .filter(Boolean)
    .join(", ");
}

export function describeSize(bytes: number): string {
  return `${(bytes / 1024 / 1024).toFixed(1)} MB`;
}
