import type { ReactNode } from "react";
import { EntryLink, TaskLink } from "@/components/ui/links";
import { Table } from "@/components/ui/table";
import { Tag } from "@/components/ui/text";
import { apiUrl, pageUrl } from "@/lib/format/links";
import { KIND_LABELS, shorten } from "@/lib/format/words";
import type { CounterexampleItem } from "@/lib/queries/evidence/counterexamples";
import type { Profile } from "@/lib/queries/site/profile";

interface Props {
  profile: Profile;
  items: CounterexampleItem[];
  pager?: ReactNode;
  tools?: ReactNode;
}

export function CounterexamplesTable({ profile, items, ...footer }: Props) {
  return (
    <Table<CounterexampleItem>
      {...footer}
      label="Counterexamples"
      rows={items}
      columns={[
        {
          header: "What differs",
          cell: ({ id, name, summary, input, entry }) => (
            <a href={pageUrl(profile.id, `counterexamples/${id}`)}>
              {input === null ? shorten(summary || name, 200) : <code>{shorten(input, 120)}</code>}
              {input === null && <small className="below mono">{name}</small>}
              <small className="phone-only">{entry}</small>
            </a>
          ),
        },
        items.some(({ kind, actual }) => kind ?? actual) && {
          header: "Result",
          cell: ({ kind, actual }) =>
            actual === null ? kind && KIND_LABELS[kind] : <code>{shorten(actual, 60)}</code>,
        },
        {
          header: "Task",
          from: "tablet",
          cell: (item) => <TaskLink profile={profile} id={item.taskId} name={item.task} />,
        },
        {
          header: "Entry",
          from: "tablet",
          cell: (item) => <EntryLink profile={profile} id={item.entryId} label={item.entry} origin={item.origin} />,
        },
        {
          header: "Bundle",
          kind: "fit",
          cell: ({ id, name, replayable }) => (
            <>
              <a
                href={apiUrl(profile.id, `counterexamples/${id}/bundle.zip`)}
                aria-label={`Download the bundle of ${name}`}
              >
                zip ↓
              </a>{" "}
              <Tag>{replayable ? "replayable" : "incomplete"}</Tag>
            </>
          ),
        },
      ]}
    />
  );
}
