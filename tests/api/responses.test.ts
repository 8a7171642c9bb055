import { describe, expect, test } from "vitest";
import { MEDIA_TYPES } from "@/lib/api/endpoint";
import { ENDPOINTS } from "@/lib/api/endpoints";
import {
  call,
  EXAMPLES,
  expectDeclared,
  giveLogo,
  hasMirror,
  json,
  loadExamples,
  loadPublished,
  loadReleases,
  RELEASES,
  routesOf,
  serving,
} from "../support/api";
import { fillDatabase } from "../support/fill-database";

const NEED_DATA = [
  "getSourceChanges",
  "compareEntries",
  "downloadBundles",
  "compareRuns",
  "getFunnelPicture",
  "getLogo",
];
const VARIANTS = [{}, { origin: "all" }, { origin: "added" }, { view: "models" }, { view: "best" }, { shared: 1 }];

/** Calls every endpoint, checks each answer against the table, and gives the operations that had one. */
async function visit(benchmark) {
  const answered = new Set();
  const { models, categories } = await json("getBenchmark", { benchmark });
  const variants = [...VARIANTS, { model: models[0] }, { category: categories[0] }, { q: models[0] }];
  for (const [operation, endpoint] of Object.entries(ENDPOINTS)) {
    const queries = variants.filter((query) => Object.keys(query).every((name) => endpoint.options[name]));
    for (const [index, route] of (await routesOf(endpoint, benchmark, endpoint.schema ? 15 : 2)).entries()) {
      for (const query of index === 0 && endpoint.schema ? queries : [{}]) {
        const response = await call(operation, route, query);
        const where = `${operation} ${JSON.stringify([route, query])}`;
        if (response.status === 404 && NEED_DATA.includes(operation)) continue;
        expect(response.status, where).toBe(200);
        expect(response.headers.get("content-type"), where).toContain(
          endpoint.schema ? "json" : MEDIA_TYPES[endpoint.formats[0]],
        );
        if (endpoint.schema) expectDeclared(endpoint, await response.json(), where);
        else if (operation === "downloadTest")
          expect(await response.text()).toBe((await json("getCounterexample", route)).code);
        else expect((await response.arrayBuffer()).byteLength, where).toBeGreaterThan(0);
        answered.add(operation);
      }
    }
  }
  return answered;
}

describe("on the sample, run directories, a Harbor job and a table", () => {
  serving((space) => loadExamples(space).then(() => giveLogo(space)));

  test("every endpoint answers as declared", async () => {
    const answered = [];
    for (const benchmark of EXAMPLES) answered.push(...(await visit(benchmark)));
    expect(new Set(answered)).toEqual(new Set(Object.keys(ENDPOINTS)));
  });

  test("cells, steps and groups are named, not numbered", async () => {
    const route = { benchmark: "table" };
    const { items } = await json("getMatrix", route);
    const cell = { entryId: "example-model-a--high", runId: null, outcomes: { passed: 1, partial: 1 } };
    expect(items.find(({ id }) => id === "t1").cells).toContainEqual(expect.objectContaining(cell));
    expect(items.find(({ id }) => id === "t2").cells).toHaveLength(2);
    expect((await json("getFunnel", route)).steps.map(({ gate }) => gate)).toEqual([null, "builds"]);
    const high = (await json("getBreakdown", route)).items.find(({ id }) => id === cell.entryId);
    expect(high.groups).toMatchObject([
      { label: "easy", runs: 2 },
      { label: "hard", runs: 1, score: 0 },
    ]);
  });

  test("what a source does not say is null", async () => {
    const { items } = await json("listRuns", { benchmark: "table" }, { task: "t2", effort: "low" });
    const unknown = { harness: null, checksTotal: null, checksComplete: null, gateVerdicts: { builds: null } };
    expect(items).toMatchObject([{ ...unknown, costUsd: 0 }]);
  });

  test("a changed file comes with both its sides", async () => {
    const route = { benchmark: "sample-migrations", id: "cues-commonjs-to-esm--hasty" };
    const { path } = (await json("getSourceChanges", route)).items.find(({ change }) => change === "changed");
    const { file } = await json("getSourceChanges", route, { file: path });
    expect(file.path).toBe(path);
    expect(file.original).not.toBe(file.migrated);
  });
});

describe("with added runs, reviews, regrades and rubrics", () => {
  serving((space) => fillDatabase(space.db));
  test.each(["released", "example-rubrics", "agentic-rubrics"])("%s answers as declared", async (benchmark) => {
    expect(await visit(benchmark)).toContain("getLeaderboard");
  });
});

describe("with only published figures", () => {
  serving(loadPublished);

  test.each(RELEASES)("%s answers as declared", async (benchmark) => {
    expect(await visit(benchmark)).toContain("getEntry");
    const { basis, items } = await json("getLeaderboard", { benchmark });
    expect([basis, items[0]]).toMatchObject(["published", { basis, rank: 1, rankRange: null, interval: null }]);
  });

  test.each(["model", "category", "effort", "harness"])(
    "the scores of all runs are not given for one %s",
    async (name) => {
      const bins = async (query) => (await json("getScores", { benchmark: "swe-refactor-bench" }, query)).bins;
      expect(await bins()).not.toEqual([]);
      expect(await bins({ [name]: "high" })).toEqual([]);
    },
  );

  test("the sample's rubrics answer as declared", async () => {
    expect(await visit("sample-rubrics")).toContain("getRubrics");
    expect((await json("getRubrics", { benchmark: "sample-rubrics" })).failingButAccepted.items).toHaveLength(8);
  });

  test("a count that was not published is null", async () => {
    const route = { benchmark: RELEASES[0] };
    const [model] = (await json("getBenchmark", route)).models;
    expect((await json("getPassRates", route)).of).toBe(340);
    expect((await json("getPassRates", route, { model })).of).toBeNull();
  });
});

describe.skipIf(!hasMirror)("on the real releases", () => {
  serving(loadReleases);

  test.each(RELEASES)("%s answers as declared", async (benchmark) => {
    expect(await visit(benchmark)).toContain("compareEntries");
  });

  test("the headline endpoints give the release's figures", async () => {
    const route = { benchmark: RELEASES[0] };
    const { steps } = await json("getFunnel", route);
    expect(steps.map(({ count }) => count)).toEqual([520, 340, 88, 28]);
    const { of, thresholds } = await json("getPassRates", route);
    expect([of, thresholds.map(({ atLeast }) => atLeast)]).toEqual([340, [0.5, 0.9, 0.99, 0.999, 1]]);
    const scores = (await json("getLeaderboard", route)).items.map(({ score }) => score);
    expect(scores).toHaveLength(26);
    expect(scores).toEqual(scores.toSorted((x, y) => y - x));
  });
});
