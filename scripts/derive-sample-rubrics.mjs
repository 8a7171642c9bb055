// Usage: node scripts/derive-sample-rubrics.mjs. Writes the candidates of the sample-rubrics benchmark again.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { importTool } from "./build/tool.mjs";
import { ROOT } from "./launch/steps.mjs";

const { deriveCandidates } = await importTool("scripts/sample-rubrics/derive.ts");
const target = "db/seed/sample-rubrics/candidates.jsonl";
writeFileSync(join(ROOT, target), deriveCandidates(join(ROOT, "db/seed")));
console.log(`Wrote ${target}`);
