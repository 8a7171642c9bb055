// Becomes dist/site-worker.mjs: a process that runs the site's queries and draws its pages.
import { constants, getPriority, setPriority } from "node:os";
import { nextHandler } from "./next-handler";
import { joinPool } from "./worker";

// Where cores are few, the process that accepts connections goes first.
setPriority(Math.min(getPriority() + 5, constants.priority.PRIORITY_LOW));

await joinPool(await nextHandler(Number(process.env.PORT)));
