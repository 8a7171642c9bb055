import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/test/chromium.mjs";
import { makeStartsQuick } from "./scripts/test/quick-starts.mjs";

makeStartsQuick();
// Set here so that the workers need not look again.
process.env.GATEBOARD_CHROMIUM = findChromium() ?? "";

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "**/*.spec.ts",
  globalSetup: "./tests/browser/support/shared-sites.ts",
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    browserName: "chromium",
    launchOptions: { executablePath: process.env.GATEBOARD_CHROMIUM || undefined },
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
  },
});
