import type { ReactNode } from "react";
import type { Basis } from "@/lib/queries/engine/scope";
import { AsPublished, each } from "./text";

interface SectionProps {
  id?: string;
  title: ReactNode;
  /** Published figures are tagged as such. */
  basis?: Basis;
  /** One computed sentence: what the section shows. */
  finding?: ReactNode;
  tools?: ReactNode;
  children?: ReactNode;
}

export function Section({ id, title, basis, finding, tools, children }: SectionProps) {
  return (
    <section id={id} className="stack">
      <div className="stack tight">
        <div className="row spread">
          <h2>
            {title} <AsPublished when={basis === "published"} />
          </h2>
          {tools}
        </div>
        {finding && <p className="finding">{finding}</p>}
      </div>
      {children}
    </section>
  );
}

interface HeadingProps {
  crumbs?: [label: string, href: string][];
  title: ReactNode;
  aside?: ReactNode;
  children?: ReactNode;
}

export function Heading({ crumbs, title, aside, children }: HeadingProps) {
  return (
    <div className="stack">
      <div className="stack tight">
        {crumbs && (
          <nav className="crumbs" aria-label="Breadcrumbs">
            {each(crumbs, ([label, href]) => (
              <a href={href}>{label}</a>
            ))}
          </nav>
        )}
        <div className="row spread">
          <h1>{title}</h1>
          {aside}
        </div>
      </div>
      {children}
    </div>
  );
}

export function Disclosure({ summary, open, children }: { summary: ReactNode; open?: boolean; children: ReactNode }) {
  return (
    <details open={open}>
      <summary>{summary}</summary>
      <div className="stack">{children}</div>
    </details>
  );
}
