import { RunsLink } from "@/components/ui/links";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { formatCount, formatDuration, formatShare, plural, UNKNOWN } from "@/lib/format/numbers";
import type { RunFilter } from "@/lib/queries/engine/run-filter";
import type { Panel, PanelRow } from "@/lib/queries/figures/panel";
import type { Profile } from "@/lib/queries/site/profile";

interface Props {
  profile: Profile;
  panel: (Panel & { runs?: number }) | null;
  /** Null for the published panel. */
  filter: RunFilter | null;
}

export function VerifierPanel({ profile, panel, filter }: Props) {
  const rate = (row: PanelRow) => row.broke / Math.max(1, row.rounds);
  const [strongest] = panel?.rows.toSorted((a, b) => rate(b) - rate(a)) ?? [];
  if (!panel || !strongest) return null;
  const { rows, medianSecToBreak, runs } = panel;
  return (
    <Section
      id={filter ? "panel" : "published-panel"}
      title="The verifier panel"
      basis={filter ? "runs" : "published"}
      finding={`${runs === undefined ? "" : `Over the ${plural(runs, "run")} with rounds on record, `}${strongest.slot} broke the most: ${formatShare(strongest.broke, strongest.rounds)} of those it tried.${medianSecToBreak === null ? "" : ` The median time to a counterexample is ${formatDuration(medianSecToBreak)}.`}`}
    >
      <Table<PanelRow>
        label={filter ? "Verifiers" : "Verifiers, as published"}
        rows={rows}
        columns={[
          {
            header: "Verifier",
            cell: ({ slot, model, effort }) => (
              <>
                <code>{slot}</code> {[model, effort].filter(Boolean).join(" / ")}
              </>
            ),
          },
          { header: "Rounds", kind: "number", from: "tablet", cell: (row) => formatCount(row.rounds) },
          {
            header: "Broke",
            kind: "number",
            cell: (row) => (
              <RunsLink profile={profile} filter={filter} and={{ brokenBy: row.slot }} count={row.broke} />
            ),
          },
          { header: "Break rate", kind: "number", cell: (row) => formatShare(row.broke, row.rounds) },
          rows.some((row) => row.only !== null) && {
            header: "Found alone",
            title: "Runs that no other verifier broke",
            kind: "number",
            cell: (row) =>
              row.only === null ? (
                UNKNOWN
              ) : (
                <RunsLink profile={profile} filter={filter} and={{ onlyBrokenBy: row.slot }} count={row.only} />
              ),
          },
          rows.some((row) => row.medianSecToBreak !== null) && {
            header: "Median time to a break",
            kind: "number",
            from: "tablet",
            cell: (row) => formatDuration(row.medianSecToBreak),
          },
        ]}
      />
    </Section>
  );
}
