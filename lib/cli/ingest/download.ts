import { createHash } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Release } from "@/lib/model/definition";
import { UserError } from "@/lib/model/errors";
import { LIMITS } from "@/lib/model/limits";

export interface Patience {
  tries: number;
  /** How long the server may stay silent. */
  silenceMs: number;
  /** For one file, with all its tries. */
  fileMs: number;
  /** Before the second try; doubled for each after it. A server's `Retry-After` takes its place. */
  pauseMs: number;
}

export const PATIENT: Patience = { tries: 3, silenceMs: 20_000, fileMs: 120_000, pauseMs: 500 };

const ABSENT = [404, 410];
const PASSING_STATUSES = [408, 429, 500, 502, 503, 504];
const PASSING_ERRORS = ["ECONNRESET", "EPIPE", "EAI_AGAIN", "UND_ERR_SOCKET", "UND_ERR_HEADERS_TIMEOUT"];

function causeOf(error: Error & { code?: string; statusCode?: number }, { silenceMs, fileMs }: Patience): string {
  if (error.name === "TimeoutError") return `not finished in ${fileMs / 1000} s`;
  if (error.code?.endsWith("_TIMEOUT")) return `no answer in ${silenceMs / 1000} s`;
  if (error.code === "UND_ERR_RES_EXCEEDED_MAX_SIZE")
    return `larger than the limit of ${LIMITS.downloadBytes >> 20} MB`;
  if (error.statusCode !== undefined && error.statusCode >= 400) return `HTTP ${error.statusCode}`;
  return error.message || (error.code ?? error.name);
}

/** Null where the server has no such file. */
async function download(url: URL, patience: Patience): Promise<Buffer | null> {
  // It takes a seventh of a second to load, and most loads download nothing.
  const { EnvHttpProxyAgent, interceptors, request } = await import("undici");
  const { tries, silenceMs, fileMs, pauseMs } = patience;
  const agent = new EnvHttpProxyAgent({
    connectTimeout: silenceMs,
    headersTimeout: silenceMs,
    bodyTimeout: silenceMs,
    maxResponseSize: LIMITS.downloadBytes,
  });
  const dispatcher = agent.compose(
    interceptors.retry({
      maxRetries: tries - 1,
      minTimeout: pauseMs,
      statusCodes: PASSING_STATUSES,
      errorCodes: PASSING_ERRORS,
    }),
    interceptors.redirect({ maxRedirections: 10 }),
  );
  try {
    const { statusCode, body } = await request(url, { dispatcher, signal: AbortSignal.timeout(fileMs) });
    if (statusCode === 200) return Buffer.from(await body.arrayBuffer());
    await body.dump();
    if (ABSENT.includes(statusCode)) return null;
    throw new Error(`HTTP ${statusCode}`);
  } catch (error) {
    throw error instanceof Error ? new UserError(`${url}: ${causeOf(error, patience)}`) : error;
  } finally {
    await agent.destroy();
  }
}

/**
 * Saves the files under `folder`, and returns the optional ones that the server does not have.
 * Any other failure of an optional file fails the download: loading without it could erase what it gave last time.
 */
export async function downloadFiles(
  baseUrl: string,
  files: Release["files"],
  folder: string,
  patience: Patience,
): Promise<string[]> {
  const absent: string[] = [];
  for (const { path, required, sha256, url: elsewhere } of files) {
    const url = new URL(elsewhere ?? path, baseUrl);
    const bytes = await download(url, patience);
    if (bytes && sha256 && createHash("sha256").update(bytes).digest("hex") !== sha256) {
      throw new UserError(`${url}: its SHA-256 is not that of the pinned file`);
    }
    if (bytes) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), bytes);
    } else if (required) throw new UserError(`${url}: not found`);
    else absent.push(path);
  }
  return absent;
}
