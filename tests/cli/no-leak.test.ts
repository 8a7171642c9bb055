import { readFileSync } from "node:fs";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { loadPage } from "@/components/pages";
import { read } from "@/db/read-only";
import { ENDPOINTS } from "@/lib/api/endpoints";
import { call, json, routesOf, serving } from "../support/api";
import type { Workspace } from "../support/cli";
import { exportedDatabase } from "../support/exported";
import { textOfSite, unpackedText, writeLeakySources } from "../support/leaks";
import { leakyText, storedText } from "../support/secrets";

const { text, secrets } = leakyText("no leak");
/** No secret, so it shows where the planted text went, and that the search for it works. */
const MARK = "marmalade";
function found(haystack: string, needles: string[]) {
  const lower = haystack.toLowerCase();
  return needles.filter((needle) => lower.includes(needle.slice(0, 16).toLowerCase()));
}

/** A counterexample's values keep the home folders of others, which may be test data. */
const env = { HOME: "/home/quentin" };

let space: Workspace;
let benchmarks: string[];
let printed = "";

serving(async (given) => {
  space = given;
  const sources = writeLeakySources(space, `${MARK}\n${text}`, text);
  benchmarks = Object.keys(sources);
  for (const [benchmark, args] of Object.entries(sources)) {
    const { code, stdout, stderr } = await space.run(["ingest", ...args, "--benchmark", benchmark, "--json"], { env });
    expect(code, stderr).toBe(0);
    expect(stderr, benchmark).toMatch(/Removed \d+ secret/);
    printed += stdout + stderr;
  }
});

/** The index keeps its words cut short and in lower case, where a search of its bytes would miss them. */
function wordsInIndex(sqlite): string {
  sqlite.exec("create virtual table temp.words using fts5vocab(main, search_index, row)");
  const words = sqlite.prepare("select term from words").pluck().all().join(" ");
  sqlite.close();
  return words;
}

/** Every endpoint in every format, and the data of the pages. */
async function answersOfServer(): Promise<string> {
  const answers: string[] = [];
  for (const benchmark of benchmarks) {
    const pages = new Set(["", "/runs", "/tasks", "/counterexamples", "/rubrics", "/triage", "/signals", "/about"]);
    for (const [operation, endpoint] of Object.entries(ENDPOINTS)) {
      for (const route of await routesOf(endpoint, benchmark, 2)) {
        for (const format of [undefined, ...(endpoint.formats ?? [])]) {
          const response = await call(operation, route, { format });
          answers.push(unpackedText(Buffer.from(await response.arrayBuffer())));
        }
        pages.add(endpoint.path.replace("/benchmarks/{benchmark}", "").replace(/{(\w+)}/g, (_, name) => route[name]));
      }
    }
    for (const page of pages) {
      answers.push(JSON.stringify(read((db) => loadPage(db, new URL(`http://localhost/${benchmark}${page}`)))));
    }
  }
  return answers.join("\n");
}

async function exported(...flags: string[]) {
  const { code, stderr } = await space.run(["export", "site", ...flags]);
  expect(code, stderr).toBe(0);
  const site = space.path("site");
  return { said: stderr, site: textOfSite(site) + wordsInIndex(new Database(exportedDatabase(site))) };
}

test("no secret is printed, stored, served or exported", async () => {
  expect(found(printed, secrets)).toEqual([]);
  expect(found(storedText(space.db) + readFileSync(space.db, "latin1"), [MARK, ...secrets])).toEqual([MARK]);
  expect(found(wordsInIndex(new Database(space.db)), [MARK, ...secrets])).toEqual([MARK]);
  expect(found(await answersOfServer(), [MARK, ...secrets])).toEqual([MARK]);
  const { said, site } = await exported();
  expect(found(site, [MARK, ...secrets])).toEqual([MARK]);
  expect(said).toMatch(/makes public: task texts, .*patches, logs, transcripts, submitted trees, .*reviews/);
});

test("export --publish verdicts holds no evidence", async () => {
  const { said, site } = await exported("--publish", "verdicts");
  expect(found(site, [MARK, "test_new", "This task is private"])).toEqual(["This task is private"]);
  expect(said).toContain("verdicts and figures public, and no evidence");
});

test("the server holds back the evidence of private tasks, and no score changes", async () => {
  const leaderboards = () => Promise.all(benchmarks.map((benchmark) => json("getLeaderboard", { benchmark })));
  const before = await leaderboards();
  const definition = space.write("private.yaml", "private: '*'\n");
  for (const benchmark of benchmarks)
    await space.json(["ingest", "--benchmark", benchmark, "--definition", definition]);
  expect(found(await answersOfServer(), [MARK, "test_new"])).toEqual([]);
  expect(wordsInIndex(new Database(space.db))).toBe("");
  expect(await leaderboards()).toEqual(before);
  expect(storedText(space.db)).toContain(MARK);
});
