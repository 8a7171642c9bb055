import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../../dist/cli.mjs", import.meta.url));

export interface RunningServer {
  /** Such as http://127.0.0.1:41234, with no slash at the end. */
  url: string;
  /** All that the server has printed so far. */
  output(): string;
  stop(): Promise<void>;
}

/** Serves the built site on a free port, offline. A database that does not exist gets the built-in benchmarks. */
export async function startServer({
  db,
  env,
  cwd,
  workers = 1,
}: {
  db: string;
  env?: NodeJS.Dict<string>;
  cwd?: string;
  /** Each costs seconds to start and to warm up, so only the tests that write to a served database have two. */
  workers?: number;
}): Promise<RunningServer> {
  const child = spawn(process.execPath, [CLI, "serve", "--port", "0", "--workers", String(workers)], {
    env: { ...process.env, GATEBOARD_OFFLINE: "1", GATEBOARD_DB: db, ...env },
    cwd,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const closed = once(child, "close");
  const kill = () => child.kill();
  process.once("exit", kill);

  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        output += text;
        const address = output.match(/ready at (http:\S+)\n/)?.[1];
        if (address) resolve(address);
      });
    }
    closed.then(() => reject(new Error(`The server did not start:\n${output}`)), reject);
  });

  return {
    url,
    output: () => output,
    async stop() {
      process.off("exit", kill);
      kill();
      await closed;
    },
  };
}
