import { namedAxis, scoreAxis } from "@/components/charts/axes";
import { Chart } from "@/components/charts/chart";
import { hue, type Line } from "@/components/charts/spec";
import type { PageContext } from "@/components/shell/context";
import { EmbedLink } from "@/components/ui/links";
import { Disclosure, Section } from "@/components/ui/section";
import { DataLinks, Table } from "@/components/ui/table";
import { formatCount, formatDifference, formatScore, plural } from "@/lib/format/numbers";
import { captionOf } from "@/lib/pictures/caption";
import type { RubricReport } from "@/lib/queries/rubrics/overview";
import { formatFraction, labellers } from "./parts";

type Selector = RubricReport["selectors"][number];

const MOST_LINES = 10;
const final = (selector?: Selector) => selector?.bestAtK.at(-1) ?? 0;
const isReference = ({ kind }: Selector) => kind === "oracle" || kind === "random";

function finding(ranked: Selector[], k: number): string {
  const meaning = "Best@K is the share of tasks whose top-scoring patch, out of K drawn at random, passes.";
  const rival = ranked.find(({ kind }) => kind === "other") ?? ranked.find(({ kind }) => kind === "random");
  const gap = formatDifference(final(ranked.find(({ kind }) => kind === "rubric")) - final(rival));
  const standing = gap === "0.0" ? "level with" : `${gap.slice(1)} points ${gap[0] === "+" ? "ahead of" : "behind"}`;
  const name = rival?.kind === "other" ? `the best other selector, ${rival.name}` : "a random pick";
  return `At K = ${k} the rubric is ${standing} ${name}. ${meaning}`;
}

function lineOf(selector: Selector, { ks, selectors }: RubricReport): Line {
  const { name, kind, bestAtK } = selector;
  return {
    label: name,
    colour: isReference(selector)
      ? "var(--muted)"
      : kind === "rubric"
        ? "var(--ink)"
        : hue(selectors.indexOf(selector)),
    guide: isReference(selector),
    labelAt: ks.length - 1,
    points: bestAtK.map((y, x) => ({ x, y, tip: `${name}, Best@${ks[x]}: ${formatScore(y)}%` })),
  };
}

export function BestAtK({ context: { profile, here }, report }: { context: PageContext; report: RubricReport }) {
  const { ks, tasksWithFewerCandidates, candidates } = report;
  const k = ks.at(-1) ?? 1;
  const ranked = report.selectors.toSorted((a, b) => final(b) - final(a));
  const drawn = ranked.filter(({ kind }, place) => kind !== "other" || place < MOST_LINES);
  return (
    <Section id="best-at-k" title="Best@K" finding={finding(ranked, k)}>
      {k > 1 && (
        <Chart
          spec={{
            kind: "lines",
            title: "Best@K by selector",
            height: 320,
            x: namedAxis("K, the number of candidates to choose from", ks.map(String)),
            y: scoreAxis("Tasks passed, %", [0, final(ranked[0])]),
            lines: drawn.map((selector) => lineOf(selector, report)),
          }}
          tools={<EmbedLink benchmark={profile.id} figure="best-at-k" query={report.filter} />}
          caption={captionOf(
            profile,
            { basis: "runs", filter: report.filter },
            `Of ${plural(report.tasks, "task")}, the share on which the chosen patch passes the hidden tests.`,
            [labellers(report.labelledBy)],
          )}
        />
      )}
      <Table<Selector>
        label="Selectors"
        rows={ranked}
        columns={[
          {
            header: "Selector",
            cell: ({ name, kind, scored }) => (
              <>
                {kind === "rubric" ? <b>{name}</b> : name}
                {kind === "oracle" && <small> knows the results</small>}
                {scored < candidates.count && (
                  <small className="below">scored {formatCount(scored)} candidates; the rest rank last</small>
                )}
              </>
            ),
          },
          { header: `Best@${k}`, kind: "number", cell: (selector) => `${formatScore(final(selector))}%` },
          { header: "ROC-AUC", kind: "number", cell: ({ rocAuc }) => formatFraction(rocAuc, 3) },
          { header: "PR-AUC", kind: "number", cell: ({ prAuc }) => formatFraction(prAuc, 3) },
        ]}
        tools={<DataLinks benchmark={profile.id} path="rubrics" query={here.query} />}
      />
      <p className="note prose">
        {ranked[0]?.rocAuc === null
          ? "ROC-AUC and PR-AUC need both passing and failing patches."
          : "ROC-AUC is the chance that a passing patch outscores a failing one, from any task. PR-AUC is average precision; Random's row shows what chance gives for each."}{" "}
        Best@K is exact: it covers every draw, and breaks ties evenly.
        {tasksWithFewerCandidates > 0 &&
          ` On ${plural(tasksWithFewerCandidates, "task")} with fewer than ${k} candidates, a larger K takes them all.`}
      </p>
      {k > 1 && (
        <Disclosure summary="Best@K for each K">
          <Table<number>
            label="Best@K for each K"
            rows={[...ks.keys()]}
            columns={[
              { header: "K", kind: "fit", cell: (n) => ks[n] },
              ...ranked.map(({ name, bestAtK }) => ({
                header: name,
                kind: "number" as const,
                cell: (n: number) => formatScore(bestAtK[n] ?? null),
              })),
            ]}
          />
        </Disclosure>
      )}
    </Section>
  );
}
