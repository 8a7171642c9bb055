import { loadPage } from "@/components/pages";
import { sharedConnection } from "@/db/read-only";
import { expect, type Site, test } from "./sites";
import { MARKUP } from "./support/hostile";
import { fetchJson, fetchPage, inBatches, leakedValues } from "./support/html";
import { pagesOf, ROUTES, routeOf } from "./support/kinds";

const BAD_VALUES = ["-1", "0", "1e309", "9007199254740991", "__proto__", "constructor", "\0%'\"(*", MARKUP];

/** Every parameter of the API, and those that only pages take. */
async function parameterNames(site: string): Promise<string[]> {
  const { paths } = await (await fetch(`${site}/api/v1/openapi.json`)).json();
  const names = Object.values(paths).flatMap(({ get }) => get.parameters.map(({ name }) => name));
  return [...new Set([...names, "tab", "diff", "open", "split", "line", "axis", "figures", "runPage"])];
}

/** One page of each route, with the site that serves it. */
async function everyRoute(published: Site, directories: Site) {
  const { items } = await fetchJson(directories.url, "/swe-refactor-bench/runs?outcome=broken");
  const on = async (site: Site, id: string, starts?) =>
    (await pagesOf(site.url, id, starts)).map((path) => [site, path]);
  const pages = [
    ...(await on(published, "sample-migrations")),
    ...(await on(published, "sample-rubrics")),
    ...(await on(directories, "swe-refactor-bench", [`/swe-refactor-bench/runs/${items[0].id}`])),
    ...ROUTES.filter((route) => !route.includes("[")).map((path) => [published, path]),
  ];
  return pages.filter(([, path], index) => pages.findIndex(([, other]) => routeOf(other) === routeOf(path)) === index);
}

test("bad parameters give a default or a 4xx", async ({ published, directories }) => {
  const names = await parameterNames(published.url);
  expect(names).toEqual(expect.arrayContaining(["page", "sort", "model", "scoreMin", "tab"]));
  // All at once, a bad filter leaves no rows for the other parameters to go wrong on; so also a few at a time.
  const groups = [names, ...Array.from({ length: 12 }, (_, n) => names.filter((_, index) => index % 12 === n))];
  const queries = groups.flatMap((group, n) =>
    (n === 0 ? BAD_VALUES : [BAD_VALUES[n % BAD_VALUES.length]]).map(
      (value) => new URLSearchParams(group.map((name) => [name, group === names ? value.slice(0, 20) : value])),
    ),
  );
  const problems = [];
  for (const [site, path] of await everyRoute(published, directories)) {
    const address = (query) => `${path.split("?")[0]}?${query}`;
    // Each is loaded. Those of which the page takes the same part draw the same page, so one of them is drawn.
    const db = sharedConnection(site.space.db);
    const taken = (query) => JSON.stringify(loadPage(db, new URL(site.url + address(query)))?.context.here.query);
    const distinct = new Map(queries.toReversed().map((query) => [taken(query), query]));
    await inBatches([...distinct.values(), "q=%E0%A4%A&page=%"], async (query) => {
      const page = await fetchPage(site.url, address(query));
      const [leaked] = leakedValues(page);
      if (page.status >= 500 || leaked) problems.push(`${page.path}: ${leaked ?? page.status}`);
    });
  }
  expect(problems).toEqual([]);
});

test("an unknown id is a real 404, and a malformed one a 4xx", async ({ published, directories }) => {
  for (const [site, path] of await everyRoute(published, directories)) {
    const parts = path.split("?")[0].split("/");
    const places = [...routeOf(path).split("/").entries()].filter(([, part]) => part.startsWith("["));
    for (const [place] of places) {
      const statusWith = async (id) => (await fetchPage(site.url, parts.with(place, id).join("/"))).status;
      for (const id of ["no-such-id", "__proto__", `${parts[place]}--try-9`]) {
        expect.soft(await statusWith(id), `${id} in ${path}`).toBe(404);
      }
      expect.soft([400, 404], `%E0%A4%A in ${path}`).toContain(await statusWith("%E0%A4%A"));
    }
  }
});

test("every page refuses a POST and sends the security headers", async ({ published, directories }) => {
  for (const [site, path] of [...(await everyRoute(published, directories)), [published, "/no-such"]]) {
    expect((await fetch(site.url + path, { method: "POST", body: "a=1" })).status, path).toBe(405);
    const { headers } = await fetchPage(site.url, path);
    expect(headers.get("x-content-type-options"), path).toBe("nosniff");
    expect(headers.get("content-security-policy"), path).toMatch(
      /^default-src 'self'; script-src 'self'( '(sha256|nonce)-\S+')*;/,
    );
  }
});
