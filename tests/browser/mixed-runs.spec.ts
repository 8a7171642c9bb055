import { join } from "node:path";
import { RUN_DIRECTORIES } from "../support/directories";
import { SCORE_TABLE } from "../support/release-server";
import { test as base, expect, ownSite, type Site } from "./sites";
import { expectSound } from "./support/crawl";
import { fetchJson } from "./support/html";

const B = "/swe-refactor-bench";

/** In the release's format, so its runs are official: no run is invented under a real model's name. */
const INVENTED_RELEASE = [
  SCORE_TABLE,
  "fw01-httpbin-flask-to-asgi,example-model-b,high,b.json,90,2000,pass,6/6,25/25,1/1,core=25/25@1,40,counted,4,40,80",
  "fw01-httpbin-flask-to-asgi,example-model-b,low,c.json,30,500,pass,6/6,24/25,0/1,core=24/25@1,0,not_run,,0,0",
  "fw01-httpbin-flask-to-asgi,example-model-c,low,d.json,30,500,fail,5/6,25/25,1/1,core=25/25@1,0,not_run,,0,0",
].join("\n");

const test = base.extend<{ mixed: Site }>({
  mixed: ownSite(async (space) => {
    await space.json(["ingest", space.write("scores_by_cell.csv", INVENTED_RELEASE)]);
    await space.json(["ingest", join(RUN_DIRECTORIES, "02-broken-harbor"), "--attach"]);
    await space.json(["ingest", RUN_DIRECTORIES, "--model", "example-model-a", "--effort", "high"]);
  }),
});

test("on official, added, invalid and attached runs together", async ({ mixed }) => {
  const { items } = await fetchJson(mixed.url, `${B}/runs?model=example-model-a&effort=high`);
  expect(items.map(({ origin, outcome }) => `${origin} ${outcome}`)).toEqual(
    expect.arrayContaining(["official broken", "added accepted", "added invalid"]),
  );
  expect((await fetchJson(mixed.url, `${B}/counterexamples?origin=official`)).total).toBe(2);
  await expectSound(mixed, B, 100);
});

test("a run says so when its attached evidence disagrees with it", async ({ mixed }) => {
  const html = async (entry) => (await fetch(`${mixed.url}${B}/runs/fw01-httpbin-flask-to-asgi--${entry}`)).text();
  // The official row has six audit criteria, and the attached directory five.
  expect(await html("example-model-b--high")).toContain("The attached evidence disagrees");
  expect(await html("example-model-b--low")).not.toContain("The attached evidence disagrees");
});
