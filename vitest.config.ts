import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { makeStartsQuick } from "./scripts/test/quick-starts.mjs";

makeStartsQuick();

export default defineConfig({
  resolve: {
    alias: {
      // Pages are drawn without Next here. A mock would miss the modules that an earlier test file has loaded.
      "@/components/shell/connection": fileURLToPath(new URL("lib/export/browser/connection.ts", import.meta.url)),
      "@": fileURLToPath(new URL(".", import.meta.url)),
    },
  },
  test: {
    include: ["{lib,db,scripts,components,tests}/**/*.test.ts"],
    exclude: ["db/seed/sample-migrations/*/**", "tests/fixtures/**"],
    env: { GATEBOARD_OFFLINE: "1" },
    globalSetup: ["tests/support/build-cli.ts"],
    setupFiles: ["tests/support/setup.ts"],
    isolate: false,
    // One more than the cores, since several files mostly wait for a time limit.
    maxWorkers: 3,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
