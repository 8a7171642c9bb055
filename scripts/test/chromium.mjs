import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join, resolve } from "node:path";
import { run, StepError } from "../launch/steps.mjs";

// The headless shell comes first: it opens a page in half the time.
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome.exe",
];

/** @param {string} name */
function onPath(name) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path) && statSync(path).isFile());
}

/**
 * Ubuntu has a chromium-browser that only says to install a snap.
 * @param {string} path
 */
function starts(path) {
  return process.platform === "win32" || spawnSync(path, ["--version"], { timeout: 30_000 }).status === 0;
}

/** @returns {string | undefined} the setting, else a Chromium on PATH, else one that Playwright installed */
export function findChromium() {
  const chosen = process.env.GATEBOARD_CHROMIUM;
  if (chosen) {
    if (existsSync(chosen)) return resolve(chosen);
    const named = onPath(chosen);
    if (!named) throw new StepError(`GATEBOARD_CHROMIUM is "${chosen}", and there is no such program.`);
    return named;
  }
  const found = NAMES.map(onPath).find((path) => path && starts(path));
  if (found) return found;
  const playwrights = createRequire(import.meta.url)("@playwright/test").chromium.executablePath();
  return existsSync(playwrights) ? playwrights : undefined;
}

export async function findOrInstallChromium() {
  const found = findChromium();
  if (found || process.env.GATEBOARD_OFFLINE === "1") return found;
  if (process.getuid?.() === 0 && onPath("apt-get")) {
    console.error("Installing Chromium with apt…");
    await run("apt-get", ["update", "-qq"]);
    await run("apt-get", ["install", "-y", "-qq", "chromium-headless-shell"], {
      env: { DEBIAN_FRONTEND: "noninteractive" },
    });
    const installed = findChromium();
    if (installed) return installed;
  }
  console.error("Installing Playwright's Chromium…");
  await run(process.execPath, ["node_modules/@playwright/test/cli.js", "install", "--no-shell", "chromium"]);
  return findChromium();
}
