import { spawnSync } from "node:child_process";
import { delimiter, dirname } from "node:path";

/** The tests start Node and Python thousands of times, and each of these would triple the time of a start. */
export function makeStartsQuick() {
  delete process.env.NODE_EXTRA_CA_CERTS;

  // A version manager's python3 is a shell script that finds the real one.
  const { stdout } = spawnSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" });
  const folders = (process.env.PATH ?? "").split(delimiter);
  const real = stdout && dirname(stdout.trim());
  if (real && !folders.includes(real)) process.env.PATH = [real, ...folders].join(delimiter);
}
