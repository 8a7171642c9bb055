import { Chart } from "@/components/charts/chart";
import type { PageContext } from "@/components/shell/context";
import { Choice, EmbedLink } from "@/components/ui/links";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { Notice } from "@/components/ui/text";
import { runsUrl } from "@/lib/format/links";
import { formatCount, plural } from "@/lib/format/numbers";
import { capitalise } from "@/lib/format/words";
import { captionOf } from "@/lib/pictures/caption";
import type { RubricReport } from "@/lib/queries/rubrics/overview";
import type { Profile } from "@/lib/queries/site/profile";
import { SCORE_BINS } from "@/lib/stats/rubric-score";
import { formatFraction, labellers } from "./parts";

type Distribution = RubricReport["distributions"][number];

const COLOURS = { passing: "var(--accepted-fill)", failing: "var(--failed)" };
const nameOf = ({ axis }: Distribution) => axis ?? "Whole rubric";
const edge = (bin: number) => (bin / SCORE_BINS).toFixed(1);

function Histogram({
  profile,
  report,
  of,
  side,
}: {
  profile: Profile;
  report: RubricReport;
  of: Distribution;
  side: "passing" | "failing";
}) {
  const { bins, count } = of[side];
  const { filter } = report[side];
  if (count === 0) return <Notice>There is no {side} patch to show.</Notice>;
  const patches = (number: number) => plural(number, `${side} patch`, `${side} patches`);
  const bars = bins.map((value, bin) => ({
    label: edge(bin),
    value,
    text: value > 0 ? formatCount(value) : "",
    tip: `${patches(value)} from ${edge(bin)} to ${bin === SCORE_BINS - 1 ? "" : "under "}${edge(bin + 1)}`,
    colour: COLOURS[side],
    href: filter ? runsUrl(profile.id, { ...filter, rubricBin: `${of.axis ?? ""}:${bin}` }) : undefined,
  }));
  return (
    <div className="stack tight">
      <h3>{patches(count)}</h3>
      <Chart
        spec={{
          kind: "bars",
          title: `${capitalise(side)} patches by score: ${nameOf(of)}`,
          height: 190,
          bars,
          axisLabel: `${nameOf(of)} score, by the start of each tenth`,
        }}
        tools={<EmbedLink benchmark={profile.id} figure="rubric-scores" query={{ ...report.filter, axis: of.axis }} />}
        caption={captionOf(
          profile,
          { basis: "runs", filter: report.filter },
          `Of ${patches(count)}, how many score in each tenth.`,
          [labellers(report.labelledBy)],
        )}
      />
    </div>
  );
}

function finding([whole, ...axes]: Distribution[]): string {
  if (!whole || whole.rocAuc === null)
    return "Every patch had the same test result, so there is nothing to tell apart.";
  const means = `Passing patches average ${formatFraction(whole.passing.mean, 2)} and failing ones ${formatFraction(whole.failing.mean, 2)}.`;
  const [best, second] = axes.toSorted((a, b) => (b.rocAuc ?? 0) - (a.rocAuc ?? 0));
  const leads = best && second && (best.rocAuc ?? 0) > Math.max(0.5, second.rocAuc ?? 0);
  return leads ? `${means} Of the axes, ${best.axis} tells them apart best.` : means;
}

export function ScoreDistributions({
  context,
  report,
  axis,
}: {
  context: PageContext;
  report: RubricReport;
  axis: string | null;
}) {
  const { distributions } = report;
  const shown = distributions.find((distribution) => distribution.axis === axis);
  return (
    <Section id="scores" title="Scores of passing and failing patches" finding={finding(distributions)}>
      <Choice
        label="Axis"
        here={context.here}
        name="axis"
        current={axis ?? ""}
        options={distributions.map((distribution) => [distribution.axis ?? "", nameOf(distribution)])}
        anchor="scores"
      />
      {shown && (
        <div className="columns">
          <Histogram of={shown} side="passing" profile={context.profile} report={report} />
          <Histogram of={shown} side="failing" profile={context.profile} report={report} />
        </div>
      )}
      <Table<Distribution>
        label="Scores by axis"
        rows={distributions}
        columns={[
          { header: "Axis", cell: (row) => (row.axis === null ? <b>{nameOf(row)}</b> : row.axis) },
          { header: "Mean, passing", kind: "number", cell: (row) => formatFraction(row.passing.mean, 2) },
          { header: "Mean, failing", kind: "number", cell: (row) => formatFraction(row.failing.mean, 2) },
          { header: "ROC-AUC", kind: "number", cell: (row) => formatFraction(row.rocAuc, 3) },
        ]}
      />
    </Section>
  );
}
