import { once } from "node:events";
import { createServer } from "node:http";
import { unzipSync } from "fflate";
import { test as base, expect, ownSite, type Site } from "./sites";

const SAMPLE = "/api/v1/benchmarks/sample-migrations";
const RUN = "cues-commonjs-to-esm--hasty";
const HOSTILE = `</text><script>x</script> & "]]>' 模型\uffff`;

const test = base.extend<{ api: Site }>({
  api: ownSite(async (space) => {
    const table = space.write("table.json", JSON.stringify([{ task: "t1", model: HOSTILE, passed: true }]));
    await space.json(["ingest", "sample-migrations"]);
    await space.json(["ingest", table, "--benchmark", "table"]);
  }, 2),
});

test("a page on another origin can read JSON, errors and ETags", async ({ api, context }) => {
  const other = createServer((_, response) => response.end("Another site")).listen(0, "127.0.0.1");
  await once(other, "listening");
  // Not the `page` fixture, which fails on the console's line about a 404.
  const page = await context.newPage();
  await page.goto(`http://127.0.0.1:${other.address().port}`).finally(() => other.close());
  const seen = await page.evaluate(async (root) => {
    const first = await fetch(`${root}/leaderboard`);
    const again = await fetch(`${root}/leaderboard`, { headers: { "if-none-match": first.headers.get("etag") } });
    const missing = await fetch(`${root}/runs/nothing`);
    const csv = await fetch(`${root}/runs?format=csv`);
    return [
      (await first.json()).items.length,
      again.status,
      missing.status,
      await missing.json(),
      csv.headers.get("content-disposition"),
    ];
  }, api.url + SAMPLE);
  expect(seen).toEqual([
    5,
    304,
    404,
    { error: { message: expect.stringContaining("nothing") } },
    'attachment; filename="sample-migrations-runs.csv"',
  ]);
});

test("an ETag holds until a load changes the answer", async ({ api, request }) => {
  const url = `${api.url}/api/v1/benchmarks`;
  const first = await request.get(url);
  expect(first.headers()["cache-control"]).toBe("public, no-cache");
  const headers = { "if-none-match": first.headers().etag };
  expect((await request.get(url, { headers })).status()).toBe(304);
  await api.space.json([
    "ingest",
    api.space.write("more.csv", "task,model,passed\nt1,example-model-a,yes"),
    "--benchmark",
    "more",
  ]);
  expect((await (await request.get(url, { headers })).json()).items).toContainEqual(
    expect.objectContaining({ id: "more", runs: 1 }),
  );
});

test("each kind of answer has its status and type", async ({ api, request }) => {
  const expected = [
    ["/api/v1/openapi.json", 200, "application/json"],
    [`${SAMPLE}/runs/${RUN}`, 200, "application/json"],
    [`${SAMPLE}/leaderboard?format=csv`, 200, "text/csv; charset=utf-8"],
    [`${SAMPLE}/entries/hasty/badge.svg`, 200, "image/svg+xml"],
    [`${SAMPLE}/counterexamples/${RUN}--timestamps/test`, 200, "text/plain; charset=utf-8"],
    [`${SAMPLE}/counterexamples.zip?run=${RUN}`, 200, "application/zip"],
    [`${SAMPLE}/runs?limit=0`, 400, "application/json"],
    [`${SAMPLE}/runs/%E0%A4%A`, 400, "application/json"],
    [`${SAMPLE}/runs/%00`, 400, "application/json"],
    [`${SAMPLE}/nothing`, 404, "application/json"],
    ["/api", 404, "application/json"],
  ];
  for (const [path, status, type] of expected) {
    const response = await request.get(api.url + path);
    expect([path, response.status(), response.headers()["content-type"]]).toEqual([path, status, type]);
    expect(response.headers()).toMatchObject({
      "access-control-allow-origin": "*",
      "x-content-type-options": "nosniff",
    });
    if (status !== 200) expect(await response.json()).toEqual({ error: { message: expect.any(String) } });
  }
  expect((await request.post(`${api.url}${SAMPLE}/runs`)).status()).toBe(405);
});

test("downloads arrive whole", async ({ api, request }) => {
  const bundle = await request.get(`${api.url}${SAMPLE}/counterexamples/${RUN}--timestamps/bundle.zip`);
  expect(bundle.headers()["content-disposition"]).toMatch(/^attachment; filename="[\w.-]+\.zip"$/);
  const paths = Object.keys(unzipSync(await bundle.body()));
  const folders = [...new Set(paths.map((path) => path.split("/")[0]))];
  expect(folders).toHaveLength(1);
  expect(paths).toContain(`${folders[0]}/replay.mjs`);
  const csv = await (await request.get(`${api.url}${SAMPLE}/runs?format=csv`)).text();
  expect(csv.trimEnd().split("\r\n")).toHaveLength(1 + 15);
});

test("a badge with a hostile name, and the sitemap, are well-formed XML", async ({ api, page, request }) => {
  const parse = async (path, selector) =>
    page.evaluate(
      ([xml, selector]) => {
        const document = new DOMParser().parseFromString(xml, "application/xml");
        const texts = (selector) => [...document.querySelectorAll(selector)].map((element) => element.textContent);
        return { problems: texts("parsererror, script"), texts: texts(selector) };
      },
      [await (await request.get(api.url + path)).text(), selector],
    );
  const [{ id }] = (await (await request.get(`${api.url}/api/v1/benchmarks/table/leaderboard`)).json()).items;
  expect(await parse(`/api/v1/benchmarks/table/entries/${id}/badge.svg`, "text")).toEqual({
    problems: [],
    texts: [`table: ${HOSTILE.replace("\uffff", " ")}`, "100.0"],
  });

  const { problems, texts } = await parse("/sitemap.xml", "loc");
  expect(problems).toEqual([]);
  expect(texts).toContain(`${api.url}/table/entries/${id}`);
  const robots = await (await request.get(`${api.url}/robots.txt`)).text();
  expect(robots).toContain(`Sitemap: ${api.url}/sitemap.xml`);
  expect(robots).toContain("Disallow: /api/");
});
