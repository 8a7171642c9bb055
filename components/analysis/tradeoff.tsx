import { logAxis, scoreAxis } from "@/components/charts/axes";
import { Chart } from "@/components/charts/chart";
import { hue, type Line } from "@/components/charts/spec";
import type { PageContext } from "@/components/shell/context";
import { Covering } from "@/components/ui/figures";
import { Choice } from "@/components/ui/links";
import { Section } from "@/components/ui/section";
import { DataLinks, Table } from "@/components/ui/table";
import { pageUrl } from "@/lib/format/links";
import { formatScore, formatTokens, formatUsd, plural } from "@/lib/format/numbers";
import { capitalise } from "@/lib/format/words";
import { effortOrder } from "@/lib/model/effort";
import { captionOf } from "@/lib/pictures/caption";
import type { Tradeoff as TradeoffData } from "@/lib/queries/figures/tradeoff";
import type { Profile } from "@/lib/queries/site/profile";

type Item = TradeoffData["items"][number];

const MOST_POINTS = 40;

const MEASURES = {
  cost: { axis: "Dollars per task", format: formatUsd, tick: (usd: number) => `$${usd}`, unit: 1 },
  tokens: { axis: "Tokens per task", format: formatTokens, tick: formatTokens, unit: 1 },
  time: {
    axis: "Median minutes per task",
    format: (minutes: number) => `${minutes.toFixed(1)} min`,
    tick: String,
    unit: 60,
  },
};

function amountOf({ measure }: TradeoffData, item: Item): string {
  return `${item.upperBound ? "≤ " : ""}${MEASURES[measure].format(item.amount / MEASURES[measure].unit)}`;
}

function linesOf(profile: Profile, data: TradeoffData, items: Item[], zero = 0): Line[] {
  const point = (item: Item) => ({
    x: item.amount / MEASURES[data.measure].unit || zero,
    y: item.score,
    tip: `${item.label}: ${formatScore(item.score)} at ${amountOf(data, item)}`,
    href: pageUrl(profile.id, `entries/${item.id}`),
    hollow: item.upperBound,
    ringed: item.onFrontier,
  });
  const nameOf = ({ model, harness }: Item) => (profile.namesHarness && harness ? `${model} in ${harness}` : model);
  const models = [...new Set(items.map(nameOf))].map((name): Line => {
    const members = items
      .filter((item) => nameOf(item) === name)
      .sort((a, b) => effortOrder(profile.definition)(a.effort, b.effort));
    const [only] = members.length === 1 ? members : [];
    return {
      label: only?.label ?? name,
      colour: hue(profile.models.indexOf(members[0]?.model ?? "")),
      points: members.map((item) => ({ ...point(item), label: only ? undefined : (item.effort ?? undefined) })),
    };
  });
  const frontier = items.filter((item) => item.onFrontier).sort((a, b) => a.amount - b.amount);
  return [{ label: "", colour: "var(--line-strong)", guide: true, points: frontier.map(point) }, ...models];
}

/** `brief` leaves out the table, for the leaderboard, which already has one. */
export function Tradeoff({
  context: { profile, here },
  data,
  brief,
}: {
  context: PageContext;
  data: TradeoffData;
  brief?: boolean;
}) {
  const { measure } = data;
  const items = data.items.filter((item, index) => item.onFrontier || index < MOST_POINTS);
  // A logarithmic axis has no place for zero, so that gets a tick of its own, left of the rest.
  const amounts = items.flatMap((item) => item.amount / MEASURES[measure].unit || []);
  const zero = amounts.length < items.length ? Math.min(...amounts, 1e9) / 4 : undefined;
  const frontier = data.items.filter((item) => item.onFrontier).sort((a, b) => b.amount - a.amount);
  const [top, next] = frontier;
  if (!top || items.length < 2) return null;
  const { axis, tick } = MEASURES[measure];
  const costSource =
    data.costBasis === "published"
      ? "as published"
      : items.every((item) => item.costKind === "reported")
        ? "as the runs' sources give or estimate it"
        : "computed from tokens";
  const axisLabel = `${axis}${measure === "cost" ? `, ${costSource}` : ""} (log scale)`;
  const finding = `${top.label} scores ${formatScore(top.score)} at ${amountOf(data, top)} a task${next ? `; the best for less is ${next.label}, with ${formatScore(next.score)} at ${amountOf(data, next)}` : ", and no entry takes less"}.`;
  const notes = [
    "Ringed points form the Pareto frontier: nothing scores more for less. Lines join a model's efforts.",
    items.some((item) => item.upperBound) && "A hollow point's cost is an upper bound.",
    zero !== undefined && "Zero is off the scale, and drawn at its left end.",
    data.unknown > 0 && `The ${measure} of ${plural(data.unknown, "entry", "entries")} is unknown.`,
    items.length < data.items.length &&
      `${items.length} of ${data.items.length} entries are drawn: the best, and the frontier.`,
  ].filter((note) => note !== false);
  return (
    <Section
      id="tradeoff"
      title={`Score against ${measure}`}
      basis={data.basis}
      tools={
        <Choice
          label="Measure"
          here={here}
          name="x"
          current={measure}
          options={data.measures.map((id) => [id, capitalise(id)])}
          always
          anchor="tradeoff"
        />
      }
      finding={finding}
    >
      <Chart
        spec={{
          kind: "lines",
          title: `Score against ${measure}`,
          height: 420,
          x: logAxis(axisLabel, amounts, tick, zero),
          y: scoreAxis(
            "Score",
            items.map((item) => item.score),
          ),
          lines: linesOf(profile, data, items, zero),
        }}
        caption={captionOf(profile, data, finding, notes)}
        tools={<DataLinks benchmark={profile.id} path="tradeoff" embed query={here.query} />}
      />
      <p className="note">{notes.join(" ")}</p>
      {!brief && (
        <Table<Item>
          label="The frontier"
          rows={frontier}
          columns={[
            {
              header: "On the frontier",
              cell: (item) => <a href={pageUrl(profile.id, `entries/${item.id}`)}>{item.label}</a>,
            },
            { header: "Score", kind: "number", cell: (item) => formatScore(item.score) },
            {
              header: axis,
              kind: "number",
              cell: (item) => (
                <>
                  {amountOf(data, item)}
                  <Covering known={item.covered} of={item.runs} />
                </>
              ),
            },
          ]}
        />
      )}
    </Section>
  );
}
