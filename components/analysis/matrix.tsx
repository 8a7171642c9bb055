import type { PageContext } from "@/components/shell/context";
import { Pager, TaskLink } from "@/components/ui/links";
import { Section } from "@/components/ui/section";
import { square } from "@/components/ui/squares";
import { DataLinks, Table } from "@/components/ui/table";
import { pageUrl } from "@/lib/format/links";
import { plural } from "@/lib/format/numbers";
import type { Matrix as MatrixData } from "@/lib/queries/figures/matrix";

type Row = MatrixData["items"][number];

export function Matrix({ context: { profile, here }, data }: { context: PageContext; data: MatrixData }) {
  const solved = data.items.filter((task) => task.cells.some((cell) => cell?.outcomes[0] === 0)).length;
  return (
    <Section
      title="Task × entry"
      finding={`${data.entries.length === 1 ? "This entry" : `Between them, these ${plural(data.entries.length, "entry", "entries")}`} solved ${data.items.length === 1 ? `${solved ? "the one" : "no"} task` : `${solved} of these ${plural(data.items.length, "task")}`}. The easiest tasks and the best entries come first; each square opens its run.`}
    >
      <Table<Row>
        label="Outcomes by task and entry"
        className="grid"
        rows={data.items}
        columns={[
          { header: "Task", cell: (task) => <TaskLink profile={profile} {...task} /> },
          ...data.entries.map((entry, n) => ({
            header: (
              <a href={pageUrl(profile.id, `entries/${entry.id}`)}>
                {entry.label}
                {entry.origin === "added" && " (added)"}
              </a>
            ),
            cell: (task: Row) =>
              square({
                profile,
                cell: task.cells[n] ?? null,
                name: `${entry.label} on ${task.name}`,
                filter: { entry: entry.id, task: task.id },
              }),
          })),
        ]}
        pager={
          <div className="row">
            <Pager here={here} paging={data} noun="tasks" />
            <Pager here={here} paging={data.entryPaging} noun="entries" name="entryPage" />
          </div>
        }
        tools={<DataLinks benchmark={profile.id} path="matrix" query={here.query} />}
      />
    </Section>
  );
}
