import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";

/** These ask nothing and start nothing, and most of their time would go to loading the bundle. */
const COMMANDS = ["ingest", "compare", "status", "verify", "backup", "export", "build"];

let idle: ChildProcess | undefined;

export const suitsResident = ([command]: string[]) => COMMANDS.includes(command);

/** Runs a command in a process that has run others before it. Commands that overlap get a process each. */
export async function runInResident(command: { cli: string; args: string[]; cwd: string; env: NodeJS.Dict<string> }) {
  const child =
    idle ??
    fork(new URL("resident-process.mjs", import.meta.url), {
      execArgv: [],
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
  idle = undefined;
  const ended = () => child.emit("error", new Error(`gateboard ${command.args.join(" ")} ended its process`));
  child.channel.ref();
  child.once("disconnect", ended).send(command);
  const [result] = await once(child, "message");
  child.off("disconnect", ended);
  child.unref();
  child.channel.unref();
  idle?.disconnect();
  idle = child;
  return result;
}
