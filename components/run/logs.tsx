import { Disclosure, Section } from "@/components/ui/section";
import { pageUrl } from "@/lib/format/links";
import { plural } from "@/lib/format/numbers";
import type { RunLogs } from "@/lib/queries/evidence/logs";
import type { Profile } from "@/lib/queries/site/profile";
import { TerminalText } from "./terminal-text";

export const logUrl = (profile: Profile, runId: string, log: string, line?: number) =>
  pageUrl(profile.id, `runs/${runId}/logs/${log}`, { line }) + (line ? `#L${line}` : "");

interface LinesProps {
  name: string;
  lines: { number: number; text: string }[];
  words?: string[];
  /** Makes each line's number a link, and the line its target. */
  linkTo?: (line: number) => string;
}

export function LogLines({ name, lines, words, linkTo }: LinesProps) {
  return (
    <table className="listing log" aria-label={`Lines of ${name}`}>
      <tbody>
        {lines.map(({ number, text }, index) => (
          <tr
            key={number}
            id={linkTo && `L${number}`}
            className={index > 0 && lines[index - 1]?.number !== number - 1 ? "after-gap" : undefined}
          >
            <td className="line-number">
              {linkTo ? (
                <a href={linkTo(number)} tabIndex={-1}>
                  {number}
                </a>
              ) : (
                number
              )}
            </td>
            <td>
              <TerminalText text={text} words={words} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function LogExcerpts({ profile, runId, excerpts }: { profile: Profile; runId: string } & RunLogs) {
  if (excerpts.length === 0) return null;
  return (
    <Section id="logs" title={excerpts.length > 1 ? "Logs" : "Log"}>
      {excerpts.map(({ id, name, total, lines }, index) => (
        <Disclosure key={id} open={index === 0} summary={<code>{name}</code>}>
          <LogLines name={name} lines={lines} />
          <a className="note" href={logUrl(profile, runId, id)}>
            Read and search {total === 1 ? "its one line" : `all ${plural(total, "line")}`}
          </a>
        </Disclosure>
      ))}
    </Section>
  );
}
