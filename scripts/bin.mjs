#!/usr/bin/env node
// Becomes dist/cli.mjs. The commands are imported last, because modules read these settings as they load.
import { fileURLToPath } from "node:url";
import { stopWhenNpmStops } from "./launch/follow-npm.mjs";
import { exitOnOldNode } from "./launch/node-version.mjs";

exitOnOldNode(new URL("../package.json", import.meta.url));
stopWhenNpmStops();
Object.assign(process.env, {
  GATEBOARD_ROOT: fileURLToPath(new URL("..", import.meta.url)),
  NODE_ENV: "production",
});
export default import("../lib/cli/program").then(({ runProgram }) => runProgram());
