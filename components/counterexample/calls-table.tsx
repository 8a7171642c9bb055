import type { ReactNode } from "react";
import { Pager } from "@/components/ui/links";
import { Table } from "@/components/ui/table";
import { Series } from "@/components/ui/text";
import type { Here } from "@/lib/format/links";
import { changed, pageUrl } from "@/lib/format/links";
import { formatCount, UNKNOWN } from "@/lib/format/numbers";
import { KIND_LABELS, shorten } from "@/lib/format/words";
import type { CounterexampleGroups } from "@/lib/queries/evidence/counterexamples";
import type { Profile } from "@/lib/queries/site/profile";

type Call = CounterexampleGroups["items"][number];

const MOST_MODELS_NAMED = 6;

interface Props {
  profile: Profile;
  here: Here;
  groups: CounterexampleGroups;
  tools: ReactNode;
}

/** Counterexamples by task and input. */
export function CallsTable({ profile, here, groups, tools }: Props) {
  const url = (id: string) => pageUrl(profile.id, `counterexamples/${id}`);
  const all = (call: Call) => changed(here, { sameAs: call.id });
  return (
    <Table<Call>
      label="Counterexamples by task and input"
      rows={groups.items}
      columns={[
        {
          header: "Input",
          cell: (call) => (
            <a href={url(call.id)}>
              <code className="unbroken">{shorten(call.input ?? (call.summary || call.name), 100)}</code>
              <small className="below">
                {call.task}
                {call.kinds.map((kind) => kind && ` · ${KIND_LABELS[kind]}`)}
              </small>
            </a>
          ),
        },
        {
          header: profile.definition.sides.original,
          from: "desktop",
          cell: ({ expected }) =>
            expected === null ? UNKNOWN : <code className="unbroken">{shorten(expected, 24)}</code>,
        },
        { header: "Models", kind: "number", cell: (call) => <b>{call.models.length}</b> },
        { header: "Runs", kind: "number", cell: (call) => <a href={all(call)}>{formatCount(call.count)}</a> },
        {
          header: "Refuted, the best model first",
          from: "tablet",
          cell: (call) => {
            const named = call.models.slice(0, MOST_MODELS_NAMED);
            const links = named.map(({ model, id }) => (
              <a key={id} href={url(id)}>
                {model}
              </a>
            ));
            return (
              <small className="linked">
                <Series items={links} more={call.models.length - named.length} href={all(call)} />
              </small>
            );
          },
        },
      ]}
      pager={<Pager here={here} paging={groups} noun="inputs" />}
      tools={tools}
    />
  );
}
