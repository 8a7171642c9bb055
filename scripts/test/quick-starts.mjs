import { spawnSync } from "node:child_process";
import { delimiter, dirname } from "node:path";
import { fileURLToPath } from "node:url";

/** The tests start Node and Python thousands of times, so what a start costs is much of their time. */
export function makeStartsQuick() {
  // Node would read the certificates at each start.
  delete process.env.NODE_EXTRA_CA_CERTS;

  const preload = `--require ${JSON.stringify(fileURLToPath(new URL("brief-life.cjs", import.meta.url)))}`;
  const { NODE_OPTIONS = "" } = process.env;
  if (!NODE_OPTIONS.includes(preload)) process.env.NODE_OPTIONS = `${NODE_OPTIONS} ${preload}`;

  // A version manager's python3 is a shell script that finds the real one.
  const { stdout } = spawnSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" });
  const folders = (process.env.PATH ?? "").split(delimiter);
  const real = stdout && dirname(stdout.trim());
  if (real && !folders.includes(real)) process.env.PATH = [real, ...folders].join(delimiter);
}
