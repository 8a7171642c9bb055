import { get, type IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { gunzipSync } from "node:zlib";

const TIMEOUT_MS = 30_000;
const POLL_MS = 10;

export function open(url: string): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const request = get(url, { headers: { "accept-encoding": "gzip" }, timeout: TIMEOUT_MS }, resolve);
    request.on("error", reject).on("timeout", () => request.destroy(new Error(`${url} did not answer`)));
  });
}

/** Timed to the last byte. Anything but a 200 ends the benchmark, since an error is quick for the wrong reason. */
export async function request(url: string) {
  const started = performance.now();
  const response = await open(url);
  const sent = await buffer(response);
  const ms = performance.now() - started;
  if (response.statusCode !== 200) throw new Error(`${url} answered ${response.statusCode}`);
  const text = () => (response.headers["content-encoding"] === "gzip" ? gunzipSync(sent) : sent).toString();
  return { ms, sent, text, cached: response.headers["x-cache"] === "hit" };
}

export async function requestJson<T>(url: string): Promise<T> {
  return JSON.parse((await request(url)).text());
}

/** Calls `sample` again and again for as long as `work` runs. */
export async function sampling<T>(sample: () => Promise<number>, work: () => Promise<T>, pauseMs = POLL_MS) {
  let done = false;
  const samples: number[] = [];
  const poll = async () => {
    while (!done) {
      samples.push(await sample());
      await setTimeout(pauseMs);
    }
  };
  const finished = work().finally(() => {
    done = true;
  });
  const [result] = await Promise.all([finished, poll()]);
  return { result, samples };
}

/** The longest that `/healthz` had to wait during `work`. */
export async function withLongestStall<T>(origin: string, work: () => Promise<T>) {
  const { result, samples } = await sampling(async () => (await request(`${origin}/healthz`)).ms, work);
  return { result, stallMs: Math.max(...samples) };
}
