// `npm run bench`: builds what is stale, then runs scripts/bench/main.ts.

import { buildCli } from "./build/cli.mjs";
import { buildSite } from "./build/site.mjs";
import { importTool } from "./build/tool.mjs";
import { ensureInstalled } from "./launch/install.mjs";
import { exitOnStepError, ROOT } from "./launch/steps.mjs";

process.chdir(ROOT);
await ensureInstalled().then(buildCli).catch(exitOnStepError);
await buildSite({ quiet: true }).catch(exitOnStepError);
await importTool(...["main", "file-server", "report-memory"].map((name) => `scripts/bench/${name}.ts`));
