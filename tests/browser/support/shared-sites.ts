import { join } from "node:path";
import { mirrorPath } from "@/lib/settings";
import { Workspace } from "../../support/cli";
import { RUN_DIRECTORIES } from "../../support/directories";
import { startServer } from "../../support/server";

export type Fill = (space: Workspace) => Promise<unknown>;

/** A server on a database that `fill` loads. Left empty, it gets what a first start loads. */
export async function startSite({ fill, mirror, workers }: { fill?: Fill; mirror?: string; workers?: number }) {
  const space = new Workspace();
  await fill?.(space);
  const server = await startServer({
    db: space.db,
    workers,
    env: { GATEBOARD_MIRROR: mirror ?? space.path("mirror") },
  });
  return { url: server.url, space, stop: () => server.stop().then(() => space.dispose()) };
}

const TWO_RUNS = ["01-accepted", "02-broken-harbor"].map((name) => join(RUN_DIRECTORIES, name));

const SHARED = {
  real: { mirror: mirrorPath() },
  published: {},
  directories: { fill: (space) => space.json(["ingest", ...TWO_RUNS]), workers: 2 },
};

export type SharedName = keyof typeof SHARED;

export function addressOf(name: SharedName): { url: string; db: string } {
  return JSON.parse(process.env[`GATEBOARD_TEST_SITE_${name}`]);
}

/** Playwright's global setup. Workers share these servers, and so the pages that they have rendered. */
export default async function startSharedSites() {
  const sites = await Promise.all(
    Object.entries(SHARED).map(async ([name, options]) => {
      const site = await startSite(options);
      process.env[`GATEBOARD_TEST_SITE_${name}`] = JSON.stringify({ url: site.url, db: site.space.db });
      return site;
    }),
  );
  return () => Promise.all(sites.map(({ stop }) => stop()));
}
