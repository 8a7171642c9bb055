import { RunsLink } from "@/components/ui/links";
import { MiniKey, PartsBar } from "@/components/ui/outcome";
import { Table } from "@/components/ui/table";
import { capitalise } from "@/lib/format/words";
import { lossParts } from "@/lib/pictures/figures";
import type { Count, Funnel } from "@/lib/queries/figures/funnel";
import type { Profile } from "@/lib/queries/site/profile";

type Row = { model: string; funnel: Funnel };

/** At which gate each model is stopped: a bar of its runs in the order that they drop out, and the counts. */
export function ModelFunnels({ profile, rows }: { profile: Profile; rows: Row[] }) {
  const steps = rows[0]?.funnel.steps ?? [];
  const bar = ({ funnel }: Row) => {
    const last = { tone: "accepted", label: funnel.steps.at(-1)?.label ?? "", count: funnel.steps.at(-1)?.count ?? 0 };
    const parts = [...funnel.steps.flatMap((step) => lossParts(profile, step)), last].filter(({ count }) => count > 0);
    return <PartsBar parts={parts} />;
  };
  const counted = (header: string, pick: (funnel: Funnel) => Count | undefined) => ({
    header: capitalise(header),
    kind: "number" as const,
    cell: ({ funnel }: Row) => {
      const count = pick(funnel);
      return count && <RunsLink profile={profile} {...count} />;
    },
  });
  return (
    <Table<Row>
      label="The funnel, by model"
      className="funnels"
      rows={rows}
      columns={[
        { header: "Model", cell: (row) => row.model },
        { header: <MiniKey profile={profile} rows={rows.map((row) => row.funnel)} />, kind: "graphic", cell: bar },
        counted("runs", (funnel) => funnel.steps[0]),
        ...steps
          .slice(1)
          .map(({ losses }, gate) => counted(losses[0]?.label ?? "", (funnel) => funnel.steps[gate + 1]?.losses[0])),
        counted(steps.at(-1)?.label ?? "", (funnel) => funnel.steps.at(-1)),
      ]}
    />
  );
}
