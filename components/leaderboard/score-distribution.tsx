import { Chart } from "@/components/charts/chart";
import type { PageContext } from "@/components/shell/context";
import { RunsLink } from "@/components/ui/links";
import { Section } from "@/components/ui/section";
import { DataLinks } from "@/components/ui/table";
import { runsUrl } from "@/lib/format/links";
import { formatCount, formatShare, plural } from "@/lib/format/numbers";
import { captionOf } from "@/lib/pictures/caption";
import type { Basis } from "@/lib/queries/engine/scope";
import type { Count } from "@/lib/queries/figures/funnel";

/** Left out for pass/fail data, where it would repeat the funnel. */
export function ScoreDistribution({
  context: { profile, here },
  basis,
  bins,
}: {
  context: PageContext;
  basis: Basis;
  bins: Count[];
}) {
  const [commonest] = bins.toSorted((a, b) => b.count - a.count);
  if (!commonest || bins.length < 3) return null;
  const total = bins.reduce((sum, bin) => sum + bin.count, 0);
  const bars = bins.map(({ label, count, filter }) => ({
    label,
    value: count,
    text: count < 10_000 ? formatCount(count) : formatShare(count, total),
    tip: `${plural(count, "run")} scored ${label}`,
    href: filter ? runsUrl(profile.id, filter) : undefined,
  }));
  return (
    <Section
      id="scores"
      title="Run scores"
      basis={basis}
      finding={
        <>
          The commonest score is {commonest.label}:{" "}
          <RunsLink profile={profile} {...commonest}>
            {plural(commonest.count, "run")}
          </RunsLink>
          , or {formatShare(commonest.count, total)}.
        </>
      }
    >
      <Chart
        spec={{ kind: "bars", title: "Runs by score", height: 240, axisLabel: "Score", bars }}
        caption={captionOf(
          profile,
          { basis, filter: commonest.filter },
          `Of ${plural(total, "valid run")}, how many have each score.`,
        )}
        tools={<DataLinks benchmark={profile.id} path="scores" embed query={here.query} />}
      />
    </Section>
  );
}
