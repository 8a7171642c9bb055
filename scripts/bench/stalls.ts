import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { get } from "node:http";
import { promisify } from "node:util";
import { apiUrl, pageUrl } from "@/lib/format/links";
import { generateRuns, rowOrder, writeTable } from "./data/generated-runs";
import { textMaker } from "./data/generated-text";
import { seeded } from "./data/random";
import { ingest, residentBytes, type Server, withSite } from "./processes";
import { type Line, megabytes, milliseconds, whole } from "./report";
import { request, sampling } from "./requests";
import { GENERATED, type Workspace } from "./workspace";

const CONNECTIONS = 200;
const CROWD_SECONDS = 12;

/** Milliseconds, on a connection of its own. */
function timed(url: string): Promise<number> {
  const started = performance.now();
  return new Promise((resolve, reject) => {
    get(url, { agent: false, headers: { "accept-encoding": "gzip" } }, (response) => {
      if (response.statusCode !== 200) reject(new Error(`${url} answered ${response.statusCode}`));
      response.resume().on("end", () => resolve(performance.now() - started));
    }).on("error", reject);
  });
}

/** How long `/healthz` and a cached page have to wait during `work`, which says what it did. */
async function during(server: Server, what: string, cached: string, work: () => Promise<string>): Promise<Line> {
  const { origin, pid } = server;
  await request(origin + cached);
  const slowerOfBoth = async () => Math.max(await timed(`${origin}/healthz`), await timed(origin + cached));
  const memory = await sampling(
    () => residentBytes(pid),
    () => sampling(slowerOfBoth, work, 50),
    500,
  );
  const waitMs = Math.max(...memory.result.samples);
  const peak = Math.max(...memory.samples);
  return {
    what: `Longest wait for /healthz or a cached page, ${what}`,
    measured: `${milliseconds(waitMs)}, with ${megabytes(peak)} of memory; ${memory.result.result}`,
    target: ["200 ms and 600 MB", waitMs <= 200 && peak <= 600e6],
  };
}

/** From `wrk`, since a crowd in this process would hold up the requests that are timed. */
async function crowd(workspace: Workspace, origin: string, benchmark: string): Promise<string> {
  const script = workspace.path("crowd.lua");
  writeFileSync(
    script,
    `asked = 0
    function request()
      asked = asked + 1
      local new = string.format("${pageUrl(benchmark, "runs")}?scoreMin=%.7f", asked / 1e7)
      return wrk.format("GET", asked % 20 == 0 and new or "${pageUrl(benchmark)}", { ["Accept-Encoding"] = "gzip" })
    end`,
  );
  const args = ["-t1", `-c${CONNECTIONS}`, `-d${CROWD_SECONDS}s`, "-s", script, origin];
  const { stdout } = await promisify(execFile)("wrk", args);
  // This waits its turn behind what the crowd asked for last.
  await request(origin + pageUrl(benchmark, "about"));
  const countOf = (pattern: RegExp) => whole(Number(pattern.exec(stdout)?.[1] ?? 0));
  return `${countOf(/(\d+) requests in/)} answers, of which ${countOf(/responses: (\d+)/)} were refusals`;
}

export async function stalls(workspace: Workspace): Promise<Line[]> {
  const { database, benchmark } = await workspace.small();
  const log = workspace.path("large.log");
  const table = workspace.path("log.csv");
  writeFileSync(log, textMaker(seeded(1))(60e6));
  writeFileSync(table, `task,model,passed,log\nt,example-model,no,${log.split("/").at(-1)}\n`);
  await ingest(database, table, "--benchmark", "logged");

  return withSite(database, async (server) => {
    const { origin } = server;
    const run = JSON.parse((await request(origin + apiUrl("logged", "runs/t--example-model"))).text());
    const logPage = (query: Record<string, string>) =>
      origin + pageUrl("logged", `runs/${run.id}/logs/${run.attachments[0].id}`, query);
    const cached = pageUrl(benchmark);
    const crowding = () => crowd(workspace, origin, benchmark);
    const lines = [
      await during(server, `with ${CONNECTIONS} connections and 5% new addresses`, cached, crowding),
      await during(server, "during a search of a 60 MB log", cached, async () => {
        const search = await request(logPage({ q: "requirement satisfied" }));
        const page = await request(logPage({ line: "900000" }));
        return `the search takes ${milliseconds(search.ms)}, and a page of the log ${milliseconds(page.ms)}`;
      }),
    ];
    const runs = generateRuns(150, 2000);
    const large = workspace.path("runs.csv");
    writeTable(large, runs, rowOrder(runs, false));
    await ingest(database, large, "--benchmark", GENERATED);
    const rankFirst = async () => `that takes ${milliseconds((await request(origin + pageUrl(GENERATED))).ms)}`;
    return [...lines, await during(server, "during the first ranking of 300,000 new runs", cached, rankFirst)];
  });
}
