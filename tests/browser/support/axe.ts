import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Page } from "@playwright/test";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const COLOUR_RULES = ["color-contrast", "link-in-text-block"];
const checkedLooks = new Set<string>();

/** Runs in the page. The rules on colour are slow, so they get one element of each look that they have not seen. */
async function runAxe({ colourRules, checked, coloursOnly }) {
  const paints = new Map([[null, []]]);
  function paintOf(element) {
    if (!paints.has(element)) {
      const { color, backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
      const own = `${color} ${backgroundColor} ${backgroundImage} ${opacity}`;
      paints.set(element, [...new Set([...paintOf(element.parentElement), own])]);
    }
    return paints.get(element);
  }
  const fresh = new Map();
  for (const element of document.querySelectorAll("body *")) {
    const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    if (!(hasText || element.matches("a, input, select")) || !element.checkVisibility()) continue;
    const { font, textDecorationLine } = getComputedStyle(element);
    const names = [element.parentElement, element].map((one) => `${one.localName}.${one.classList}`);
    const look = [...names, font, textDecorationLine, ...paintOf(element)].join();
    if (!checked.includes(look) && !fresh.has(look)) fresh.set(look, element);
  }
  const run = async (within, options) =>
    (await axe.run(within, { ...options, resultTypes: ["violations"] })).violations;
  const off = Object.fromEntries(colourRules.map((id) => [id, { enabled: false }]));
  const violations = [
    ...(coloursOnly ? [] : await run(document, { rules: off })),
    ...(fresh.size === 0 ? [] : await run([...fresh.values()], { runOnly: colourRules })),
  ];
  return { violations, looks: [...fresh.keys()] };
}

export async function axeFindings(page: Page): Promise<string[]> {
  await page.evaluate(AXE);
  const findings = [];
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const asked = { colourRules: COLOUR_RULES, checked: [...checkedLooks], coloursOnly: colorScheme === "dark" };
    const { violations, looks } = await page.evaluate(runAxe, asked);
    for (const look of looks) checkedLooks.add(look);
    for (const { id, impact, nodes } of violations) {
      if (impact !== "serious" && impact !== "critical") continue;
      findings.push(`${colorScheme}: ${id} × ${nodes.length}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    }
  }
  return findings;
}
