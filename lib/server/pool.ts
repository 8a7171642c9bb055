import workerpool from "workerpool";
import { LIMITS } from "@/lib/model/limits";
import { errorAnswer, type WholeAnswer } from "./answer";
import { type Message, receiveAnswer } from "./handover";
import type { Render } from "./render";
import { COLLECT_SOONER } from "./small-heap";

const RETRY_AFTER_SEC = "5";

const SMALL_HEAP = [COLLECT_SOONER, "--max-semi-space-size=8"];

export interface PoolOptions {
  /** A file that calls `joinPool`. */
  script: string;
  workers: number;
  mostWaiting?: number;
  timeLimitMs?: number;
}

function unavailable(url: string, message: string): WholeAnswer {
  const answer = errorAnswer(url, 503, message);
  answer.headers["retry-after"] = RETRY_AFTER_SEC;
  return answer;
}

/**
 * Renders away from the thread that accepts connections. The workers are processes, because ending a thread that is
 * inside better-sqlite3 can abort the whole server. Each starts when it is first needed.
 */
export function renderPool(options: PoolOptions): { render: Render; close(): Promise<void> } {
  const { script, workers, mostWaiting = LIMITS.waitingRequests, timeLimitMs = LIMITS.requestMs } = options;
  const pool = workerpool.pool(script, {
    workerType: "process",
    maxWorkers: workers,
    forkOpts: { serialization: "advanced", execArgv: SMALL_HEAP },
  });

  const render: Render = async (url, navigation) => {
    if (pool.stats().pendingTasks >= mostWaiting) return unavailable(url, "The server is busy. Try again shortly.");
    try {
      const message: Message = await pool.exec("render", [url, navigation]).timeout(timeLimitMs);
      return await receiveAnswer(message);
    } catch (error) {
      if (!(error instanceof workerpool.Promise.TimeoutError)) throw error;
      return unavailable(url, `This took more than ${timeLimitMs / 1000} seconds, and was stopped.`);
    }
  };

  return {
    render,
    async close() {
      await pool.terminate(true);
    },
  };
}
