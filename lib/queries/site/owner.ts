import MarkdownIt from "markdown-it";
import type { Db } from "@/db/driver";
import { oneRow } from "@/db/rows";
import { meta } from "@/db/schema";
import { apiLink, siteLink } from "@/lib/format/links";

const storedOwner = (db: Db) => oneRow(db, meta, { key: 1 })?.owner ?? null;

/** What the header and footer of every page say of the site. */
export function ownerOf(db: Db) {
  const { title = null, url, links = [], logo, citation = null, submit } = storedOwner(db) ?? {};
  const address = url?.replace(/\/+$/, "") ?? null;
  return { title, address, links, citation, hasLogo: logo !== undefined, takesResults: submit !== undefined };
}

/** A link that names no other site starts from this one's root, wherever that is served. */
function ownLink(written: string): string {
  const root = siteLink("/");
  if (/^([a-z][\w+.-]*:|\/\/|[#?]|$)/i.test(written) || (root !== "/" && written.startsWith(root))) return written;
  const { pathname, search, hash, searchParams } = new URL(written, "http://site");
  if (pathname.startsWith("/api/v1/"))
    return apiLink(pathname.slice("/api/v1".length), Object.fromEntries(searchParams));
  const isFile = /\.[a-z]{2,4}$/i.test(pathname);
  return (isFile ? root + pathname.slice(1) : siteLink(pathname)) + search + hash;
}

/** As HTML that is safe to show: the author's own HTML stays text, and links take only harmless protocols. */
export function ownerText(db: Db, name: "introduction" | "method" | "submit"): string | null {
  const { [name]: text, pictures = {} } = storedOwner(db) ?? {};
  if (text === undefined) return null;
  const markdown = new MarkdownIt({ html: false, linkify: true });
  const tokens = markdown.parse(text, {});
  // The page has the only first-level heading.
  for (const token of tokens) if (token.tag === "h1") token.tag = "h2";
  for (const token of tokens.flatMap(({ children }) => children ?? [])) {
    const attribute = token.type === "image" ? "src" : "href";
    const written = token.attrGet(attribute)?.toString();
    if (written === undefined) continue;
    const picture = attribute === "src" && Object.hasOwn(pictures, written) ? pictures[written] : undefined;
    token.attrSet(attribute, picture ?? ownLink(written));
  }
  return markdown.renderer.render(tokens, markdown.options, {});
}

/** As a picture inside an SVG, where no script of its own can run. */
export function logoSvg(db: Db): string | null {
  const logo = storedOwner(db)?.logo;
  return logo
    ? `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><image width="1" height="1" href="${logo}"/></svg>`
    : null;
}

export type OwnerSummary = ReturnType<typeof ownerOf>;
