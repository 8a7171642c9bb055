import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { loadPage, PageView } from "@/components/pages";
import { readFrom } from "@/db/read-only";
import { closeWriter, openForWriting } from "@/lib/ingest/open";
import { explainFailuresAgain } from "@/lib/ingest/upgrade-failures";
import { writeTrial } from "../support/harnesses";
import { example } from "../support/loaded";

const pageAt = (space, path) => readFrom(space.db, (db) => loadPage(db, new URL(`http://localhost${path}`)));
const pageData = (space, path) => pageAt(space, path).data;

const CASES = "tests/fixtures/cases";
const CASE_FLAGS = {
  promptfoo: "--map task=vars.topic --map model=provider.id --map passed=success",
  "evalplus-readme-name": "--model my-model",
};

// The tests of each format hold the API to a case's right result.
test.each(readdirSync(CASES).filter((name) => !name.startsWith("compare")))(
  "the leaderboard of %s shows the API's names, scores and disputes",
  async (name) => {
    const { space, load, get } = example();
    const [, flags] = Object.entries(CASE_FLAGS).find(([start]) => name.startsWith(start)) ?? [];
    await load(resolve(CASES, name), ...(flags?.split(" ") ?? []));
    const markup = renderToStaticMarkup(createElement(PageView, { loaded: pageAt(space, "/example") }));
    const rows = /<tbody.*?<\/tbody>/s.exec(markup)[0].match(/<tr.*?<\/tr>/gs);
    const { items } = await get("leaderboard");
    expect(rows).toHaveLength(items.length);
    for (const [at, { label, score, disputed }] of items.entries()) {
      const words = rows[at].replace(/(?:<[^>]+>|\s)+/g, " ");
      for (const shown of [label, ` ${score.toFixed(1)} `]) expect(words).toContain(shown);
      expect(words.includes("disputed")).toBe(disputed);
    }
  },
);

function report(...cases) {
  const testcase = ([classname, body]) => `<testcase classname="${classname}" name="test_empty">${body}</testcase>`;
  return `<testsuite name="all">${cases.map(testcase).join("")}</testsuite>`;
}
const FAILURE = '<failure message="assert 1 == 2"/>';

test("tests of one name in two files stay apart: side by side, in triage and in a filter", async () => {
  const { space, load, get } = example();
  space.write("a.xml", report(["test_a", FAILURE], ["test_b", ""]));
  space.write("b.xml", report(["test_a", ""], ["test_b", FAILURE]));
  await load(
    space.write("runs.csv", "task,model,passed,tests\nt1,alpha,no,a.xml\nt1,beta,no,b.xml\nt1,gamma,no,b.xml\n"),
  );
  expect((await get("tasks/t1/compare?a=t1--alpha&b=t1--beta")).items).toMatchObject([
    { module: "test_a", a: { verdict: "fail" }, b: { verdict: "pass" } },
    { module: "test_b", a: { verdict: "pass" }, b: { verdict: "fail" } },
  ]);
  const { sharedChecks } = await get("triage");
  expect(sharedChecks).toMatchObject([{ module: "test_b", check: "test_empty", runs: 2 }]);
  expect((await get(`runs?${new URLSearchParams(sharedChecks[0].filter)}`)).total).toBe(2);
  expect((await get("runs?check=test_empty")).total).toBe(3);
});

test("a run's page shows a failure that a retry made good", async () => {
  const { space, load } = example();
  space.write("a.xml", report(["test_a", FAILURE], ["test_a", ""]));
  await load(space.write("runs.csv", "task,model,passed,tests\nt1,alpha,yes,a.xml\n"));
  expect(pageData(space, "/example/runs/t1--alpha").uncounted.items).toMatchObject([{ summary: "assert 1 == 2" }]);
});

test("a test whose id was cut has its assertion, also where an older release stored none", async () => {
  const { space, load, get } = example();
  await load(resolve("tests/fixtures/swe-cut-id"));
  const [{ id }] = (await get("runs?sort=score")).items;
  const summaries = () => pageData(space, `/example/runs/${id}`).run.failingChecks.map(({ summary }) => summary);
  expect(summaries()).toEqual(["assert 4 == 5"]);
  const sqlite = openForWriting(space.db);
  sqlite.exec("update failed_checks set summary = '', detail = null");
  explainFailuresAgain(drizzle(sqlite));
  closeWriter(sqlite);
  expect(summaries()).toEqual(["assert 4 == 5"]);
});

test("side by side counts the sample's unnamed passes, and shows gates, modules and both source diffs", async () => {
  const { space } = example();
  await space.json(["ingest", "sample-migrations"]);
  const task = "notes-url-parse-to-whatwg";
  const { choices } = pageData(space, `/sample-migrations/tasks/${task}/compare`);
  const [a, b] = ["careful", "unfinished"].map((name) => choices.find(({ entry }) => entry.includes(name)).id);
  const pair = pageData(space, `/sample-migrations/tasks/${task}/compare?a=${a}&b=${b}`);
  expect(pair).toMatchObject({ total: 2, tests: 6, items: [{ a: { verdict: "pass" } }, { a: { verdict: "pass" } }] });
  expect(pair.modules).not.toEqual([]);
  for (const { gates, source } of pair.sides) expect([gates.length, source.file.change]).toEqual([3, "changed"]);

  const hit = pageData(space, "/search?q=subrip+comma").items.find(({ kind }) => kind === "counterexample");
  expect(hit).toMatchObject({ title: expect.stringMatching(/ .* /), detail: expect.stringContaining(" on ") });
});

test("attempts are numbered and listed in time order, and side by side offers them all", async () => {
  const { space, load, get } = example();
  const started = { a: "03", b: "01", c: "02" };
  for (const [id, day] of Object.entries(started))
    writeTrial(space, "job", "t1", { id, started_at: `2025-01-${day}T00:00:00Z` });
  await load(space.path("job"));
  const attempts = (await get("runs")).items.map(({ attempt, attemptNumber }) => attemptNumber + attempt.at(-1));
  expect(attempts).toEqual(["1b", "2c", "3a"]);

  const rows = Array.from({ length: 120 }, (_, n) => `t2,beta,yes,${n + 1}`);
  await load(
    space.write("many.csv", ["task,model,passed,attempt", ...rows].join("\n")),
    "--benchmark-version",
    "example-suite",
  );
  expect(pageData(space, "/example/tasks/t2/compare").choices).toHaveLength(120);
  expect((await get("runs?task=t2")).items[9]).toMatchObject({ attempt: "10", attemptNumber: 10 });
});

test("searches take what people type", async () => {
  const { space, load, get } = example();
  space.write("long.log", `one two\ntwo one\n${"x ".repeat(4000)}needle\n`);
  const rows = ["Suite/124,alpha,high,yes,long.log", "Suite/24,alpha,xhigh,no,", "Suite/124,alpha,xhigh,no,"];
  await load(space.write("runs.csv", ["task,model,effort,passed,log", ...rows].join("\n")));
  const total = async (query) => (await get(`runs?${new URLSearchParams(query)}`)).total;
  expect(await total({ q: "alpha/xhigh 124" })).toBe(1);
  expect(await total({ q: '"alpha / high"' })).toBe(1);
  expect([await total({ task: "124" }), await total({ task: "24" }), await total({ task: "suite/24" })]).toEqual([
    2, 1, 1,
  ]);
  expect((await get("what-if?without=124")).runs).toBe(1);

  const [{ id }] = (await get("runs")).items;
  const log = (q) => pageData(space, `/example/runs/${id}/logs/long.log?${new URLSearchParams({ q })}`).log;
  expect([log("one two").hits, log('"one two"').hits]).toEqual([2, 1]);
  expect(log("needle").lines.at(-1).text).toContain("x needle");
});
