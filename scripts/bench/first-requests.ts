import { writeFileSync } from "node:fs";
import { group } from "d3-array";
import { pageUrl } from "@/lib/format/links";
import { csvLine } from "@/lib/http/csv";
import { type Examples, evidenceUrls, exampleRuns, type PageUrl, pageUrls } from "./page-urls";
import { ingest, withSite } from "./processes";
import { type Line, largest, milliseconds, percentile } from "./report";
import { request, withLongestStall } from "./requests";
import { type Dataset, SAMPLE, type Workspace } from "./workspace";

const INGESTS = 5;
const MOST_STALL_MS = 1000;

type Timed = PageUrl & { ms: number };

async function timeMiss(origin: string, url: PageUrl): Promise<Timed> {
  const { ms, cached } = await request(origin + url.path);
  if (cached) throw new Error(`${url.path} came from the cache`);
  return { ...url, ms };
}

/** Loads one changed run, which makes the server drop all that it holds of the benchmark. */
function changeOneRun(workspace: Workspace, database: string, { benchmark, runs: [run] }: Examples, cost: number) {
  const table = workspace.path("one-run.csv");
  const row = [run?.task, run?.model, run?.effort, run?.harness].map((name) => name ?? null);
  writeFileSync(table, `task,model,effort,harness,score,cost_usd\n${csvLine([...row, 0, cost])}`);
  return ingest(database, table, "--benchmark", benchmark);
}

function measure(workspace: Workspace, { database, benchmark }: Dataset, withEvidence: boolean) {
  return withSite(database, ({ origin }) =>
    withLongestStall(origin, async () => {
      const examples = await exampleRuns(origin, benchmark);
      const urls = [...pageUrls(examples), ...(withEvidence ? await evidenceUrls(origin, SAMPLE) : [])];
      const front = { kind: "leaderboard", path: pageUrl(benchmark) };
      const afterIngest: number[] = [];
      for (let n = 1; n <= INGESTS; n++) {
        await changeOneRun(workspace, database, examples, n);
        afterIngest.push((await timeMiss(origin, front)).ms);
      }
      const pages: Timed[] = [];
      for (const url of urls) if (url.path !== front.path) pages.push(await timeMiss(origin, url));
      return { afterIngest, pages };
    }),
  );
}

function pagesLine(what: string, pages: Timed[], mostMs: number): Line {
  const times = pages.map(({ ms }) => ms);
  const [median, p95] = [percentile(times, 50), percentile(times, 95)];
  return {
    what,
    measured: `p95 ${milliseconds(p95)}, median ${milliseconds(median)}, of ${pages.length}`,
    target: [`p95 under ${mostMs} ms`, p95 < mostMs],
  };
}

function summary({ label }: Dataset, { result, stallMs }: Awaited<ReturnType<typeof measure>>, mostMs: number): Line[] {
  const { pages, afterIngest } = result;
  const slowest = largest(pages, ({ ms }) => ms);
  return [
    pagesLine(`First request, ${label}: all pages`, pages, mostMs),
    { what: `Slowest first request, ${label}`, measured: `${milliseconds(slowest.ms)} (${slowest.kind})` },
    {
      what: `Leaderboard just after an ingest, ${label}`,
      measured: `median ${milliseconds(percentile(afterIngest, 50))}, slowest ${milliseconds(Math.max(...afterIngest))}`,
    },
    {
      what: `Longest stall, ${label}`,
      measured: milliseconds(stallMs),
      target: ["under 1 s", stallMs < MOST_STALL_MS],
    },
  ];
}

export async function firstRequestsSmall(workspace: Workspace): Promise<Line[]> {
  const dataset = await workspace.small();
  return summary(dataset, await measure(workspace, dataset, true), 100);
}

/** Also by kind of page, so that quick kinds cannot hide a slow one. */
export async function firstRequestsLarge(workspace: Workspace): Promise<Line[]> {
  const dataset = await workspace.large();
  const measured = await measure(workspace, dataset, false);
  const kinds = [...group(measured.result.pages, ({ kind }) => kind)].sort(([a], [b]) => a.localeCompare(b));
  return [
    ...summary(dataset, measured, 300),
    ...kinds.map(([kind, pages]) => pagesLine(`First request, ${dataset.label}: ${kind}`, pages, 300)),
  ];
}
