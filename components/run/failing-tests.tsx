import { Segments } from "@/components/diff/diff-view";
import type { PageContext } from "@/components/shell/context";
import { Pager } from "@/components/ui/links";
import { Disclosure, Section } from "@/components/ui/section";
import { each, Mark, Tag } from "@/components/ui/text";
import { type Sides, sidesOf } from "@/lib/diff/sides";
import { diffCharacters } from "@/lib/diff/text";
import { formatCount, plural } from "@/lib/format/numbers";
import { gateWithRole } from "@/lib/model/definition";
import type { RunLogs } from "@/lib/queries/evidence/logs";
import type { RunDetail } from "@/lib/queries/evidence/run-detail";
import { logUrl } from "./logs";

function ComparedValues({ names, values }: Sides) {
  const { left, right } = diffCharacters(...values);
  return (
    <div className={names[0] === "Expected" ? "sides original-is-right" : "sides neither-is-known"}>
      {each([left, right], (segments, side) => (
        <figure>
          <figcaption>{names[side]}</figcaption>
          <pre>
            <Segments segments={segments} side={side ? "added" : "removed"} />
          </pre>
        </figure>
      ))}
    </div>
  );
}

export function FailingTests({
  context: { profile, here },
  run,
  places,
}: {
  context: PageContext;
  run: RunDetail;
  places: RunLogs["places"];
}) {
  const { total } = run.failingChecksPage;
  if (total === 0) return null;
  const noun = gateWithRole(profile.definition, "checks") ? "check" : "test";
  const isUnexplained = run.failingChecks.every(({ summary, detail }, index) => !summary && !detail && !places[index]);
  return (
    <Section
      id="failing-checks"
      title={`${plural(total, noun)} did not pass`}
      finding={isUnexplained && "The run's source names them, but has no output that says why."}
    >
      <ul className="items">
        {each(run.failingChecks, ({ name, verdict, summary, detail }, index) => {
          const [place, sides] = [places[index], sidesOf(summary, detail)];
          return (
            <li className="stack tight">
              <p>
                <Mark passed={false} />
                <code>{name}</code> {verdict !== "fail" && <Tag>{verdict}</Tag>}{" "}
                {place && (
                  <a className="note" href={logUrl(profile, run.id, place.log, place.line)}>
                    Line {formatCount(place.line)} of the log
                  </a>
                )}
              </p>
              <div className="indented stack tight">
                {summary && <p className="mono">{summary}</p>}
                {sides && <ComparedValues {...sides} />}
                {detail && (
                  <Disclosure summary={<span className="note">As it was reported</span>}>
                    <pre>{detail}</pre>
                  </Disclosure>
                )}
              </div>
            </li>
          );
        })}
      </ul>
      <Pager here={here} paging={run.failingChecksPage} noun={`${noun}s`} anchor="failing-checks" />
    </Section>
  );
}
