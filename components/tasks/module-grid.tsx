import { ratio } from "@/components/ui/figures";
import { outcomeRule } from "@/components/ui/outcome";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { Added } from "@/components/ui/text";
import { pageUrl } from "@/lib/format/links";
import { formatCount, plural } from "@/lib/format/numbers";
import type { TaskDetail } from "@/lib/queries/figures/tasks";
import type { Profile } from "@/lib/queries/site/profile";

type Grid = TaskDetail["moduleGrid"];
type Row = Grid["runs"][number];

export function ModuleGrid({ profile, grid: { modules, runs, total } }: { profile: Profile; grid: Grid }) {
  if (runs.length === 0) return null;
  const failures = modules.map((_, n) => runs.filter((run) => run.cells[n]?.complete === false).length);
  const most = Math.max(...failures);
  return (
    <Section
      id="modules"
      title="Module × run"
      finding={
        <>
          {most === 0 ? (
            "Every run completed every module."
          ) : (
            <>
              <code>{modules[failures.indexOf(most)]}</code> fails most often: in {most} of {plural(runs.length, "run")}
              . A number is the checks that a run failed there.
            </>
          )}
          {total > runs.length && ` These are the best ${runs.length} of ${formatCount(total)} runs.`}
        </>
      }
    >
      <Table<Row>
        label="Failing checks by module and run"
        className="grid"
        rows={runs}
        columns={[
          {
            header: "Run",
            cell: ({ id, entry, origin, outcome }) => (
              <a href={pageUrl(profile.id, `runs/${id}`)}>
                <span
                  className="square"
                  data-tone={outcomeRule(profile, outcome)?.tone}
                  title={outcomeRule(profile, outcome)?.label}
                />{" "}
                {entry} <Added origin={origin} />
              </a>
            ),
          },
          ...modules.map((name, n) => ({
            header: name,
            cell: ({ cells }: Row) => {
              const cell = cells[n];
              if (!cell) return null;
              if (cell.complete) return <span className="muted">✓</span>;
              return (
                <b className="danger" title={`${name}: ${ratio(cell.passed, cell.total)}`}>
                  {cell.total === 0 ? "✗" : formatCount(cell.total - cell.passed)}
                </b>
              );
            },
          })),
        ]}
      />
    </Section>
  );
}
