import { Whisker } from "@/components/ui/figures";
import { Heading } from "@/components/ui/section";
import { DataLinks, Table } from "@/components/ui/table";
import { AsPublished, Notice, Tag } from "@/components/ui/text";
import { pageUrl } from "@/lib/format/links";
import { formatScore } from "@/lib/format/numbers";
import type { Published } from "@/lib/model/published";
import type { Profile } from "@/lib/queries/site/profile";

type Selectors = NonNullable<Published["selectors"]>;
type Row = Selectors["rows"][number];

/** A published Best@K table, for a benchmark whose authors released no records. */
export function PublishedSelectors({ profile, selectors }: { profile: Profile; selectors: Selectors }) {
  const { k, generators, rows, notes } = selectors;
  const last = generators.length - 1;
  const [best] = rows.filter((row) => !row.reference).toSorted((a, b) => (b.values[last] ?? 0) - (a.values[last] ?? 0));
  return (
    <Heading
      title={
        <>
          Choosing among {k} patches, {best?.name} solves {formatScore(best?.values[last] ?? null)}% of tasks.{" "}
          <AsPublished />
        </>
      }
    >
      <p className="finding">
        {profile.definition.summary} {profile.definition.scoringNote} The headline is for {generators[last]}'s patches.
      </p>
      <Table<Row>
        label={`Best@${k} by selector`}
        rows={rows}
        columns={[
          {
            header: "Selector",
            cell: (row) => (
              <>
                <b>{row.name}</b> {row.reference && <Tag>reference</Tag>}
              </>
            ),
          },
          { header: "How it picks", from: "tablet", cell: (row) => row.method },
          ...generators.map((generator, index) => ({
            kind: "fit" as const,
            header: `Best@${k}, ${generator}`,
            cell: ({ values }: Row) => (
              <span className="score-cell">
                <b>{formatScore(values[index] ?? null)}</b>
                <Whisker score={values[index] ?? null} interval={null} />
              </span>
            ),
          })),
        ]}
        tools={<DataLinks benchmark={profile.id} path="leaderboard" />}
      />
      <Notice>
        {notes.join(" ")}{" "}
        {profile.example?.loaded && (
          <a href={pageUrl(profile.example.id, "rubrics")}>See the full analysis working on a sample.</a>
        )}
      </Notice>
    </Heading>
  );
}
