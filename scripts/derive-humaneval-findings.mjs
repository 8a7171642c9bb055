// Usage: node scripts/derive-humaneval-findings.mjs. Writes the findings of the humaneval-plus benchmark again.
// It runs the refuted solutions of the release in the mirror, as `gateboard confirm` does, without asking.
import { importTool } from "./build/tool.mjs";

await importTool("scripts/humaneval-plus/derive.ts");
