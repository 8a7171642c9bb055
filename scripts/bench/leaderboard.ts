import { rmSync } from "node:fs";
import { median, range } from "d3-array";
import { apiUrl, pageUrl } from "@/lib/format/links";
import { COMMON_PHRASE, RARE_WORD, writeEvaluation } from "./data/generated-evaluation";
import { exportSite, firstUse, visiting } from "./exported";
import { ingest, withSite } from "./processes";
import { type Line, megabytes, milliseconds, seconds, whole } from "./report";
import { request } from "./requests";
import { GENERATED, type Workspace } from "./workspace";

const TASKS = 500;
const SEARCHES = { "a rare word": RARE_WORD, "a common phrase": COMMON_PHRASE };

/** Loads these entries one after another, as a leaderboard grows. */
async function addEntries(workspace: Workspace, database: string, entries: number[]) {
  const loaded = { ms: 0, peakBytes: 0, evidenceBytes: 0 };
  for (const entry of entries) {
    const folder = workspace.path(`evaluation-${entry}`);
    loaded.evidenceBytes += writeEvaluation(folder, entry, TASKS);
    const { ms, peakBytes } = await ingest(database, folder, "--benchmark", GENERATED);
    loaded.ms += ms;
    loaded.peakBytes = Math.max(loaded.peakBytes, peakBytes);
    rmSync(folder, { recursive: true });
  }
  return loaded;
}

function serverSearches(database: string, label: string): Promise<Line[]> {
  return withSite(database, async ({ origin }) => {
    for (const path of [pageUrl(GENERATED, "runs", { text: "warm" }), apiUrl(GENERATED, "runs")])
      await request(origin + path);
    const lines: Line[] = [];
    for (const [name, text] of Object.entries(SEARCHES)) {
      const times = [];
      // Each spelling is a search of its own, which no cache has.
      for (const spelt of [text, text.toLowerCase().replace("r", "R"), text.toUpperCase()]) {
        times.push((await request(origin + pageUrl(GENERATED, "runs", { text: spelt }))).ms);
      }
      const ms = median(times) ?? 0;
      lines.push({
        what: `${label}: search for ${name}, on the server`,
        measured: milliseconds(ms),
        target: ["under 300 ms", ms < 300],
      });
    }
    return lines;
  });
}

function browserSearches(folder: string, label: string): Promise<Line[]> {
  return visiting(folder, async (site) => {
    const lines: Line[] = [];
    for (const [name, text] of Object.entries(SEARCHES)) {
      const { ms, bytes } = await firstUse(site, GENERATED, async (page) => {
        // Narrowed, since the heading of a list of all runs does not change.
        await page.locator("input[name=q]").fill(name === "a rare word" ? "" : "model-0");
        await page.locator("input[name=text]").fill(text);
        await page.keyboard.press("Enter");
      });
      lines.push({
        what: `${label}: first search for ${name}, in the browser`,
        measured: `${seconds(ms)}, ${(bytes / 1e6).toFixed(1)} MB`,
        target: ["under 2 s and 3 MB", ms < 2000 && bytes < 3e6],
      });
    }
    return lines;
  });
}

/** As from a link that someone was sent. The second of two visits counts, since the first has the host compress. */
function openingOfRun(folder: string, label: string): Promise<Line> {
  return visiting(folder, async (site) => {
    async function visit() {
      const page = await site.newPage();
      return site.measure(async () => {
        await page.goto(`${site.url}/${GENERATED}/runs/example__project-78--example-model-0/`);
        await page.locator(".listing").first().waitFor();
      });
    }
    await visit();
    const { ms, bytes } = await visit();
    return {
      what: `${label}: a run with its patch, in a browser that has nothing yet`,
      measured: `${seconds(ms)}, ${(bytes / 1e6).toFixed(1)} MB`,
    };
  });
}

/** A leaderboard of SWE-bench's shape, at `entries` and at a tenth of that. */
export const leaderboardOf =
  (entries: number) =>
  async (workspace: Workspace): Promise<Line[]> => {
    const database = workspace.path("leaderboard.db");
    const folder = workspace.path("site");
    const label = `${entries} × ${TASKS} with evidence`;
    const first = await addEntries(workspace, database, range(entries / 10));
    const tenth = await exportSite(database, folder);
    const rest = await addEntries(workspace, database, range(entries / 10, entries));
    const site = await exportSite(database, folder);
    const evidenceBytes = first.evidenceBytes + rest.evidenceBytes;
    const filesPerRun = site.files / (entries * TASKS);
    const mostMinutes = entries / 5;
    return [
      {
        what: `${label}: ingest`,
        measured: `${megabytes(evidenceBytes)} in ${seconds(first.ms + rest.ms)}, with ${megabytes(rest.peakBytes)} of memory`,
      },
      {
        what: `${label}: export`,
        measured: `${seconds(site.ms)}, with ${megabytes(site.peakBytes)} of memory`,
        target: [`${mostMinutes} minutes and 600 MB`, site.ms <= 60_000 * mostMinutes && site.peakBytes <= 600e6],
      },
      {
        what: `${label}: export against a tenth of it`,
        measured: seconds(site.ms),
        baseline: `${seconds(tenth.ms)}, with ${megabytes(tenth.peakBytes)} of memory`,
        ratio: site.ms / tenth.ms,
        target: ["at most 12 ×", site.ms <= 12 * tenth.ms],
      },
      {
        what: `${label}: the site, with its search index`,
        measured: megabytes(site.bytes),
        baseline: `${megabytes(evidenceBytes)} of evidence`,
        ratio: site.bytes / evidenceBytes,
        target: ["at most 0.4 ×", site.bytes <= 0.4 * evidenceBytes],
      },
      {
        what: `${label}: its files`,
        measured: `${whole(site.files)}, or ${filesPerRun.toFixed(2)} a run`,
        target: ["at most 3 a run", filesPerRun <= 3],
      },
      ...(await serverSearches(database, label)),
      ...(await browserSearches(folder, label)),
      await openingOfRun(folder, label),
    ];
  };
