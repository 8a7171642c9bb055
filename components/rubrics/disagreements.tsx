import type { PageContext } from "@/components/shell/context";
import { ratio } from "@/components/ui/figures";
import { Pager, RunsLink } from "@/components/ui/links";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { each, Mark } from "@/components/ui/text";
import { pageUrl } from "@/lib/format/links";
import { plural } from "@/lib/format/numbers";
import type { RubricReport } from "@/lib/queries/rubrics/overview";
import { formatRubricScore, ItemText } from "./parts";

type List = RubricReport["passingButRejected"];
type Row = List["items"][number];
type Item = RubricReport["itemsAgainstPassing"]["items"][number];

interface Props {
  context: PageContext;
  report: RubricReport;
}

const MOST_ITEMS = 4;

const gridUrl = ({ profile }: PageContext, report: RubricReport, taskId: string) =>
  `${pageUrl(profile.id, `tasks/${taskId}`, { model: report.filter.model })}#rubric`;

function Missed({ row: { rubric, missed }, href }: { row: Row; href: string }) {
  if (!rubric) return <p>Its task has no rubric.</p>;
  if (missed.length === 0) return <p>It met every item: the rubric, or its judge, missed what the tests found.</p>;
  return (
    <div>
      {each(missed.slice(0, MOST_ITEMS), (item) => (
        <p className="rubric-item">
          <Mark passed={item.verdict} />
          <span>
            <ItemText item={item} />
          </span>
        </p>
      ))}
      {missed.length > MOST_ITEMS && (
        <a className="note indented" href={href}>
          {plural(missed.length - MOST_ITEMS, "more item")}
        </a>
      )}
    </div>
  );
}

function Candidates({ context, report, list, name }: Props & { list: List; name: "rejected" | "accepted" }) {
  if (list.total === 0) return null;
  return (
    <>
      <ul className="items">
        {list.items.map((row) => {
          const href = `${pageUrl(context.profile.id, `runs/${row.id}`)}#rubric`;
          return (
            <li key={row.id} className="disagreement">
              <div>
                <a href={href}>
                  {report.generators > 1 && `${row.generator} `}#{row.candidate}
                </a>{" "}
                {row.rubric && (
                  <>
                    scores <b>{formatRubricScore(row.rubric)}</b>
                  </>
                )}
                <p className="note">
                  on <a href={gridUrl(context, report, row.taskId)}>{row.task}</a>
                </p>
              </div>
              <Missed row={row} href={href} />
            </li>
          );
        })}
      </ul>
      <Pager here={context.here} paging={list} noun={`${name} patches`} name={`${name}Page`} anchor={name} />
    </>
  );
}

export function Disagreements({ context, report }: Props) {
  const { passingButRejected: rejected, failingButAccepted: accepted, threshold } = report;
  const share = ({ total }: List, side: "passing" | "failing") => (
    <>
      <RunsLink
        profile={context.profile}
        filter={report[side].filter}
        and={{ rubric: side === "passing" ? "rejected" : "accepted" }}
        count={total}
      />{" "}
      of {plural(report[side].count, `${side} patch`, `${side} patches`)}
    </>
  );
  const verb = ({ total }: List) => (total === 1 ? "scores" : "score");
  return (
    <>
      <Section
        id="rejected"
        title="Passed the tests, rejected by the rubric"
        finding={
          <>
            {share(rejected, "passing")}
            {` ${verb(rejected)} under ${threshold}, the mark for acceptance.${rejected.total > 0 ? " The items missed may be too specific, or may show a fault that the tests overlook." : ""}`}
          </>
        }
      >
        <Candidates context={context} report={report} list={rejected} name="rejected" />
      </Section>
      <Section
        id="accepted"
        title="Failed the tests, accepted by the rubric"
        finding={
          <>
            {share(accepted, "failing")}
            {` ${verb(accepted)} ${threshold} or more.${accepted.total > 0 ? " The items missed weighed too little to reject them." : ""}`}
          </>
        }
      >
        <Candidates context={context} report={report} list={accepted} name="accepted" />
      </Section>
    </>
  );
}

export function ItemsAgainstPassing({ context, report }: Props) {
  const list = report.itemsAgainstPassing;
  const missedBy = (side: "passing" | "failing") => ({
    header: `Missed by ${side}`,
    kind: "number" as const,
    cell: (item: Item) => <a href={gridUrl(context, report, item.taskId)}>{ratio(item[side].missed, item[side].of)}</a>,
  });
  return (
    <Section
      id="items"
      title="Items that mark down passing patches"
      finding={
        list.total === 0
          ? "No passing patch was marked down on any item."
          : `${plural(list.total, "item")} went against a patch that passes the hidden tests. One that every passing patch misses may be over-specific: it may ask for one solution where others are right too.`
      }
    >
      {list.total > 0 && (
        <Table<Item>
          label="Items that mark down passing patches"
          rows={list.items}
          columns={[
            {
              header: "Item",
              cell: (item) => (
                <>
                  <ItemText item={item} />
                  <small className="below">
                    <a href={gridUrl(context, report, item.taskId)}>{item.task}</a> · {item.axis}
                  </small>
                </>
              ),
            },
            missedBy("passing"),
            missedBy("failing"),
          ]}
          pager={<Pager here={context.here} paging={list} noun="items" name="itemPage" anchor="items" />}
        />
      )}
    </Section>
  );
}
