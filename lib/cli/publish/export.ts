import { setFlagsFromString } from "node:v8";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { copyDatabase } from "@/db/copy";
import { readFrom } from "@/db/read-only";
import { narrowCopy } from "@/lib/export/database";
import { isInside, replaceFolder, requireOwnFolder, type Write, type Written } from "@/lib/export/folder";
import { largestFileWarning, sizeWarning } from "@/lib/export/hosts";
import type { SiteAddress } from "@/lib/export/page-files";
import { estimateSite, writeSite } from "@/lib/export/write-site";
import { plural } from "@/lib/format/numbers";
import { loadedDatabase } from "@/lib/ingest/open";
import { withholdFromCopy } from "@/lib/ingest/privacy";
import type { Publish } from "@/lib/model/definition";
import { UsageError } from "@/lib/model/errors";
import { COLLECT_SOONER } from "@/lib/server/small-heap";
import { describeSize } from "../housekeeping/describe";
import { fillDatabase, withScratchDatabase } from "../scratch";
import { oneLine, progressLine, say } from "../terminal";
import { describePublished } from "./evidence-kinds";

export interface AddressOptions {
  base?: string;
  url?: string;
}

const isPlainUrl = (url: string) => /^https?:\/\/[^?#@]+$/.test(url) && URL.canParse(url);

/** An address with a path gives the base too. */
export function siteAddress({ base: given, url }: AddressOptions): SiteAddress {
  if (url && !isPlainUrl(url))
    throw new UsageError(`--url ${oneLine(url)}: give the site's address, such as https://example.org.`);
  const { origin, pathname = "" } = url ? new URL(url) : {};
  const [base = "", ofUrl] = [given ?? pathname, pathname].map((path) => `/${path}/`.replace(/\/+/g, "/").slice(0, -1));
  if (!/^(\/(?!\.\.?(\/|$))[\w.~-]+)*$/.test(base))
    throw new UsageError(
      `--base ${oneLine(base)}: give a path of letters, digits, dots and hyphens, such as /my-repository.`,
    );
  if (ofUrl && ofUrl !== base)
    throw new UsageError(`--url ends in ${ofUrl}, but --base is ${base || "/"}. Give the path in one of them.`);
  return { base, origin };
}

export interface EvidenceOptions {
  evidenceUrl?: string;
  evidenceOut?: string;
}

export interface ExportOptions extends AddressOptions, EvidenceOptions {
  benchmark?: string[];
  publish?: Publish;
}

/** Where a site goes, with its evidence if that is to lie elsewhere. */
export interface Destination {
  folder: string;
  address: SiteAddress;
  evidence?: { folder: string; url: string };
}

/** Refuses folders that are not Gateboard's to replace, or that hold any of `spared`. */
export function destinationOf(
  folder: string,
  address: SiteAddress,
  options: EvidenceOptions,
  spared: string[],
): Destination {
  const { evidenceUrl: url, evidenceOut } = options;
  requireOwnFolder(folder, spared);
  if (url === undefined && evidenceOut === undefined) return { folder, address };
  if (!url || !evidenceOut)
    throw new UsageError(
      "Give --evidence-out, the folder to write, together with --evidence-url, where it will be served.",
    );
  if (!isPlainUrl(url))
    throw new UsageError(`--evidence-url ${oneLine(url)}: give an address, such as https://files.example.org/results.`);
  if (isInside(evidenceOut, folder) || isInside(folder, evidenceOut))
    throw new UsageError("--evidence-out must be a folder apart from the site's.");
  requireOwnFolder(evidenceOut, spared);
  return { folder, address, evidence: { folder: evidenceOut, url: url.replace(/\/+$/, "") } };
}

async function warnOfSize(copy: string, { address, evidence }: Destination): Promise<void> {
  const { pages, stored } = await estimateSite(copy, address);
  const warning = sizeWarning(pages, evidence ? null : stored);
  if (warning) say(`Warning: ${warning}`);
}

function sayWritten(folder: string, written: Written, url: string): void {
  say(
    oneLine(`Wrote ${folder}: ${plural(written.files, "file")}, ${describeSize(written.bytes)}. Serve it at ${url}/`),
  );
}

/** `copy` is a database that may be used up. */
export async function publish(copy: string, destination: Destination, what?: Publish): Promise<void> {
  const { folder, address, evidence } = destination;
  setFlagsFromString(COLLECT_SOONER);
  await fillDatabase(copy, async (sqlite) => withholdFromCopy(drizzle(sqlite), what));
  say(readFrom(copy, describePublished));
  await warnOfSize(copy, destination);

  const progress = progressLine();
  const onProgress = (done: number, total: number) =>
    progress.update(`Writing ${done.toLocaleString("en")} of ${plural(total, "page")} and files…`);
  async function fill(write: Write): Promise<void> {
    if (!evidence) return writeSite(copy, address, { write, onProgress });
    const stored = await replaceFolder(evidence.folder, (writeStored) =>
      writeSite(copy, address, { write, onProgress, store: { url: evidence.url, write: writeStored } }),
    );
    progress.done();
    sayWritten(evidence.folder, stored, evidence.url);
    say("Its host must let the site read it, with the header Access-Control-Allow-Origin.");
  }
  const written = await replaceFolder(folder, fill).finally(progress.done);
  const warning = largestFileWarning(written);
  if (warning) say(oneLine(`Warning: ${warning}`));
  sayWritten(folder, written, `${address.origin ?? ""}${address.base}`);
}

export async function exportSite(target: string, options: ExportOptions): Promise<void> {
  const address = siteAddress(options);
  const database = loadedDatabase();
  const destination = destinationOf(target, address, options, [database, "."]);
  await withScratchDatabase(async (copy) => {
    copyDatabase(database, copy);
    narrowCopy(copy, options.benchmark ?? []);
    await publish(copy, destination, options.publish);
  });
}
