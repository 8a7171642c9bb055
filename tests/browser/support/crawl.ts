import { expect, test } from "@playwright/test";
import { fetchPage, find, inBatches, leakedValues, linksOf, wordsOf } from "./html";

const RUN_LIST = /^\/[^/]+\/runs(\?|$)/;
/** Of pages that differ only in a run's id or a query's values, the first few are opened, and then one in this many. */
const SAMPLE_EVERY = 40;
const ALWAYS_OPENED = 3;
const CRAWL_TIMEOUT_MS = 600_000;

const numberIn = (text?: string) => (text === undefined ? undefined : Number(text.replaceAll(",", "")));

/** The counts that a link states: in `data-count`, in a chart's tooltip, or as its whole text. */
function statedCounts(element): number[] {
  const { "data-count": count, "aria-label": tip, href } = element.attribs;
  if (!RUN_LIST.test(href)) return [];
  const inTip = tip?.match(/(?:^|: )([\d,]+) (?:of [\d,]+ )?runs?\b/)?.[1];
  const asText = wordsOf(element).match(/^[/−]? ?([\d,]+)(?: runs?)?$/)?.[1];
  return [count, inTip, asText].map(numberIn).filter((value) => value !== undefined);
}

async function listTotal(site: string, path: string) {
  const url = new URL(`/api/v1/benchmarks${path}`, site);
  url.searchParams.set("limit", "1");
  const answer = await (await fetch(url)).json();
  return answer.total ?? answer.error.message;
}

function problemsOf(page): string[] {
  if (page.status !== 200) return [`answers ${page.status}`];
  return [...(wordsOf(page.document).match(/Part of the address was ignored.{0,100}/) ?? []), ...leakedValues(page)];
}

/**
 * Follows every link of `starts` and of each page without a query that they lead to, inside their benchmark.
 * Sorts and filters combine without end, so a page reached through a query is opened but not expanded.
 */
export async function crawl(site: string, starts: string[], inspect = (_page): string[] => [], wanted: string[] = []) {
  test.setTimeout(test.info().timeout + CRAWL_TIMEOUT_MS);
  const benchmarks = new Set(starts.map((path) => path.split(/[/?]/)[1]));
  const expands = (path) => starts.includes(path) || (!path.includes("?") && benchmarks.has(path.split("/")[1]));
  const problems: string[] = [];
  const foundOn = new Map(starts.map((path) => [path, "the start"]));
  const queue = [...starts];
  const claims = [];
  const [totals, seen] = [new Map(), new Map()];
  const report = (path, problem) => problems.push(`${path} (linked from ${foundOn.get(path)}): ${problem}`);

  await inBatches(queue, async (path) => {
    if (RUN_LIST.test(path)) {
      totals.set(path, await listTotal(site, path));
      if (typeof totals.get(path) === "string") report(path, totals.get(path));
    }
    const kind = path
      .replace(/\/runs\/[^/?]+/, "/runs/*")
      .replace(/\/(tasks|entries)\/[^/?]+(?=.*\?)/, "/$1/*")
      .replace(/=[^&]*/g, "");
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    if (
      seen.get(kind) > ALWAYS_OPENED &&
      seen.get(kind) % SAMPLE_EVERY !== 0 &&
      !starts.includes(path) &&
      !wanted.includes(path)
    )
      return;
    const page = await fetchPage(site, path);
    for (const problem of [...problemsOf(page), ...inspect(page)]) report(path, problem);
    if (totals.has(path)) {
      const heading = numberIn(wordsOf(find(page.document, "h1")[0]).match(/^[\d,]+/)?.[0]) ?? 0;
      if (heading !== totals.get(path)) report(path, `heads ${heading} runs, but its JSON has ${totals.get(path)}`);
    }
    if (!expands(path)) return;
    for (const link of linksOf(page)) {
      for (const count of statedCounts(link.element)) claims.push({ on: path, list: link.path, count });
      if (foundOn.has(link.path)) continue;
      foundOn.set(link.path, path);
      queue.push(link.path);
    }
  });

  for (const { on, list, count } of claims) {
    if (totals.get(list) !== count) problems.push(`${on} says ${count}, but ${list} has ${totals.get(list)}`);
  }
  return { problems: [...new Set(problems)], paths: queue, counts: claims.length };
}

/** A benchmark's home page: plain, and under each value of its filters. */
async function homePages(url: string, home: string): Promise<string[]> {
  const { document } = await fetchPage(url, home);
  const filtered = find(document, "select").flatMap((select) =>
    find(select, "option")
      .filter(({ attribs }) => attribs.value)
      .map(({ attribs }) => `${home}?${new URLSearchParams({ [select.attribs.name]: attribs.value })}`),
  );
  return [home, ...filtered];
}

export async function expectSound(url: string, home: string, leastCounts: number, inspect?, wanted?) {
  const result = await crawl(url, await homePages(url, home), inspect, wanted);
  expect(result.problems).toEqual([]);
  expect(result.counts).toBeGreaterThanOrEqual(leastCounts);
  return result;
}
