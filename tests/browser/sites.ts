import { existsSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { mirrorPath } from "@/lib/settings";
import { Workspace } from "../support/cli";
import { addressOf, type Fill, type SharedName, startSite } from "./support/shared-sites";

export { expect };

export const hasMirror = existsSync(join(mirrorPath(), "swe-refactor-bench/scores_by_cell.csv"));

export interface Site {
  url: string;
  /** Runs commands on the database that is being served. */
  space: Workspace;
}

/** A fixture that is made once for each worker, but does not, as a worker fixture would, ask for a worker of its own. */
export function once<T>(make: () => Promise<T & { stop(): unknown }>) {
  let made: Promise<T & { stop(): unknown }> | undefined;
  return async ({ stopLater }, use: (value: T) => Promise<void>) => {
    made ??= make().then((value) => {
      stopLater.push(value);
      return value;
    });
    await use(await made);
  };
}

/** A server of its own, for tests that change what a shared one would show. */
export const ownSite = (fill: Fill, workers?: number) => once(() => startSite({ fill, workers }));

/** A site that all workers share, with the benchmarks that `fill` adds. Their ids must be no other test's. */
export const sharedSite = (name: SharedName, fill?: Fill) =>
  once(async () => {
    const { url, db } = addressOf(name);
    const space = new Workspace(db);
    await fill?.(space);
    return { url, space, stop: () => space.dispose() };
  });

export const test = base.extend<Record<SharedName, Site>, { stopLater: { stop(): unknown }[] }>({
  stopLater: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const started = [];
      await use(started);
      await Promise.all(started.map(({ stop }) => stop()));
    },
    { scope: "worker", auto: true },
  ],
  /** A first start with the releases. Tests that use it skip without `hasMirror`. */
  real: sharedSite("real"),
  /** A first start with no mirror and no network. */
  published: sharedSite("published"),
  /** The published figures, with an accepted and a broken run directory added. */
  directories: sharedSite("directories"),

  /** Fails the test on any console error or warning, and on any request to another host. */
  page: async ({ page }, use) => {
    const complaints: string[] = [];
    page.on("console", (message) => {
      if (["error", "warning"].includes(message.type())) complaints.push(`${page.url()}: ${message.text()}`);
    });
    page.on("pageerror", (error) => complaints.push(`${page.url()}: ${error.message}`));
    // Chromium does not log a forbidden `eval` that is caught, as Firefox does.
    await page.addInitScript(() =>
      addEventListener("securitypolicyviolation", (event) => console.error(`The policy forbids ${event.blockedURI}`)),
    );
    page.on("request", (request) => {
      if (!/^(http:\/\/127\.0\.0\.1:|blob:|data:)/.test(request.url())) complaints.push(`requested ${request.url()}`);
    });
    await use(page);
    expect(complaints).toEqual([]);
  },
});
