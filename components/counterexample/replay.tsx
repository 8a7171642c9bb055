import { Copyable } from "@/components/ui/copy-button";
import { Section } from "@/components/ui/section";
import { WithCode } from "@/components/ui/text";
import type { CounterexampleDetail } from "@/lib/queries/evidence/counterexample-detail";

export function Replay({ missing, folder }: Pick<CounterexampleDetail, "missing"> & { folder: string }) {
  const command = `unzip ${folder}.zip && node ${folder}/replay.mjs`;
  return (
    <Section
      id="replay"
      title="Run it yourself"
      finding={
        missing.length === 0
          ? "The bundle holds the test and both sides, with their licence and credit. Its script shows what it is about to run and asks first, since that is other people's code."
          : "The bundle holds what is on record, but it cannot be replayed until you supply the rest."
      }
    >
      {missing.length > 0 && (
        <ul className="items" aria-label="What is missing">
          {missing.map(({ part, reason, cure }) => (
            <li key={part}>
              {reason}{" "}
              <span className="muted">
                <WithCode text={cure} />
              </span>
            </li>
          ))}
        </ul>
      )}
      <Copyable text={command} label="Copy the command" />
    </Section>
  );
}
