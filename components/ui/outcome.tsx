import { formatCount } from "@/lib/format/numbers";
import type { OutcomeRule } from "@/lib/model/definition";
import type { RunFilter } from "@/lib/queries/engine/run-filter";
import type { Profile } from "@/lib/queries/site/profile";
import { RunsLink } from "./links";
import { each } from "./text";

export function outcomeRule(profile: Profile, id: string): OutcomeRule | undefined {
  return profile.outcomes.find((outcome) => outcome.id === id);
}

export function Outcome({ profile, id }: { profile: Profile; id: string }) {
  const outcome = outcomeRule(profile, id);
  return (
    <span className="outcome" data-tone={outcome?.tone} title={outcome?.meaning}>
      <span className="square" data-tone={outcome?.tone} />
      {outcome?.label}
    </span>
  );
}

interface CountsProps {
  profile: Profile;
  counts: Record<string, number>;
  filter: RunFilter | null;
}

const occurring = ({ profile, counts }: CountsProps) =>
  profile.outcomes.map((outcome) => ({ ...outcome, count: counts[outcome.id] ?? 0 })).filter(({ count }) => count > 0);

/** The key to the colours, with each outcome's plain meaning and its runs. */
export function OutcomeKey(props: CountsProps) {
  return (
    <ul className="key" aria-label="Outcomes">
      {occurring(props).map(({ id, label, meaning, tone, count }) => (
        <li key={id}>
          <RunsLink
            profile={props.profile}
            filter={props.filter}
            and={{ outcome: [id], counted: undefined }}
            count={count}
          >
            <span className="square" data-tone={tone} />
            <b>{formatCount(count)}</b> {label.toLowerCase()}
            {meaning && <span className="muted">: {meaning.charAt(0).toLowerCase() + meaning.slice(1)}</span>}
          </RunsLink>
        </li>
      ))}
    </ul>
  );
}

export function PartsBar({ parts }: { parts: { tone: string; label: string; count: number }[] }) {
  const texts = parts.map(({ count, label }) => `${formatCount(count)} ${label.toLowerCase()}`);
  return (
    <span className="outcome-bar" role="img" aria-label={texts.join(", ") || "No runs"}>
      {each(parts, ({ tone, count }, index) => (
        <span data-tone={tone} style={{ flexGrow: count }} title={texts[index]} />
      ))}
    </span>
  );
}

export const OutcomeBar = (props: CountsProps) => <PartsBar parts={occurring(props)} />;

/** The colours that occur in some rows, small enough for a column's header. */
export function MiniKey({ profile, rows }: { profile: Profile; rows: { outcomes: Record<string, number> }[] }) {
  return (
    <span className="mini-key">
      {profile.outcomes
        .filter(({ id }) => rows.some((row) => row.outcomes[id]))
        .map(({ id, label, meaning, tone }) => (
          <span key={id} title={meaning}>
            <span className="square" data-tone={tone} />
            {label.toLowerCase()}
          </span>
        ))}
    </span>
  );
}
