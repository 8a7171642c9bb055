import type { Server } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";

/** Connections that never stop coming hold the answers back for no longer than this at a time. */
const LONGEST_PAUSE_MS = 50;

/**
 * Node accepts one connection in each turn of its loop, and a turn that answers a crowd is long. So answers wait while
 * connections do. The function that this gives returns what to wait for, if anything.
 */
export function acceptFirst(server: Server): () => Promise<void> | undefined {
  let hasAccepted = false;
  let pause: Promise<void> | undefined;

  async function untilAllAreIn(): Promise<void> {
    const ends = performance.now() + LONGEST_PAUSE_MS;
    while (hasAccepted && performance.now() < ends) {
      hasAccepted = false;
      await nextTurn();
    }
    pause = undefined;
  }

  server.on("connection", () => {
    hasAccepted = true;
    pause ??= nextTurn().then(untilAllAreIn);
  });
  return () => pause;
}
