import { expect, type Page, test } from "@playwright/test";
import { axeFindings } from "./axe";
import { fetchPage, find, leakedValues, wordsOf } from "./html";

const DESKTOP = { width: 1440, height: 900 };
const PHONE = { width: 390, height: 844 };

function smallText(page: Page): Promise<string[]> {
  return page.evaluate(() =>
    [...document.querySelectorAll("body *")]
      .filter((element) => [...element.childNodes].some((node) => node instanceof Text && node.data.trim()))
      .filter((element) => element.checkVisibility() && Number.parseFloat(getComputedStyle(element).fontSize) < 12)
      .slice(0, 3)
      .map((element) => `text under 12 px: ${element.outerHTML.slice(0, 120)}`),
  );
}

/** What sticks out of the page, and the main tables' main cells that are hidden or need a sideways scroll. */
function overflow(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const { clientWidth, scrollWidth } = document.documentElement;
    const sticksOut = (element) => element.getBoundingClientRect().right > clientWidth + 1;
    const problems = [];
    if (scrollWidth > clientWidth) {
      const spills = (element) => sticksOut(element) || element.scrollWidth > clientWidth;
      const culprit = [...document.querySelectorAll("main *:not(.table-scroll *, .table-scroll, svg *)")].findLast(
        spills,
      );
      problems.push(`${scrollWidth} px wide in ${clientWidth}: ${culprit?.outerHTML.slice(0, 200)}`);
    }
    const mainColumns = { Leaderboard: ["rank", "name", "score", "accepted"], Runs: ["outcome", "score"] };
    for (const [label, columns] of Object.entries(mainColumns)) {
      const headers = [...document.querySelectorAll<HTMLAnchorElement>(`table[aria-label="${label}"] th a`)];
      for (const column of headers.length > 0 ? columns : []) {
        const header = headers.find(({ href }) => new URL(href).searchParams.get("sort").replace("-", "") === column);
        if (!header?.checkVisibility() || sticksOut(header.closest("th"))) problems.push(`${label} hides ${column}`);
      }
    }
    return problems;
  });
}

/** The server's HTML is what a browser without JavaScript shows, so it must hold all that the live page has. */
async function missingWithoutScripts(page: Page, served): Promise<string[]> {
  const rows = find(served.document, "tr").length;
  const charts = find(served.document, "div").filter(
    (box) => box.attribs.class === "chart" && find(box, "text").length > 0,
  ).length;
  const live = { rows: await page.locator("tr").count(), charts: await page.locator(".chart").count() };
  const problems = rows === live.rows && charts === live.charts ? [] : [`serves ${rows} rows and ${charts} charts`];
  // React streams late parts as hidden elements, which only a script puts in place.
  return served.body.includes('<div hidden id="S:') ? [...problems, "has parts that need a script"] : problems;
}

function headOf({ document }) {
  const [head] = find(document, "head");
  return {
    title: find(head, "title").map(wordsOf).join(),
    description: find(head, "meta").find(({ attribs }) => attribs.name === "description")?.attribs.content,
  };
}

/**
 * Holds each page to the rules that apply to all of them. A browser takes most of the time, and axe most of that, so
 * each can be kept to the paths whose markup no other test has seen.
 */
export async function auditPages(
  page: Page,
  site: string,
  paths: string[],
  { axe = true, browser = true }: { axe?: boolean; browser?: boolean | RegExp } = {},
): Promise<void> {
  test.setTimeout(test.info().timeout + paths.length * 20_000);
  const owners = new Map();
  for (const path of paths) {
    const served = await fetchPage(site, path);
    const problems = served.status === 200 ? [] : [`answers ${served.status}`];
    for (const [part, text] of Object.entries(headOf(served))) {
      const [address] = path.split("?");
      const owner = owners.get(part + text) ?? address;
      if (!text) problems.push(`has no ${part}`);
      else if (owner !== address) problems.push(`has the ${part} of ${owner}`);
      owners.set(part + text, owner);
    }
    if (find(served.document, "h1").length !== 1) problems.push("needs exactly one h1");
    problems.push(...leakedValues(served));

    if (browser instanceof RegExp ? !browser.test(path) : !browser) {
      expect.soft(problems, path).toEqual([]);
      continue;
    }
    await page.setViewportSize(DESKTOP);
    await page.goto(site + path);
    problems.push(
      ...(await missingWithoutScripts(page, served)),
      ...(await smallText(page)),
      ...(await overflow(page)),
    );
    if (axe) problems.push(...(await axeFindings(page)));
    await page.setViewportSize(PHONE);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    problems.push(...(await overflow(page)), ...(await smallText(page)));
    expect.soft(problems, path).toEqual([]);
  }
}
