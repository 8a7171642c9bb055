import { createServer, type Server, type ServerResponse, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { acceptFirst } from "./accept-first";
import { beginLogLine } from "./access-log";
import { errorAnswer, isStreamed, jsonAnswer, type WholeAnswer } from "./answer";
import type { DatabaseWatch } from "./database-watch";
import { Unservable } from "./database-watch";
import { ALLOWED_METHODS, preflightHeaders } from "./headers";
import type { Render } from "./render";
import { navigationHeaders, urlProblem } from "./request";
import { ResponseCache } from "./response-cache";
import { sendStreamed, sendWhole } from "./send";
import { MAX_HEADER_BYTES } from "./site";

/** Longer than a proxy keeps an idle connection, so that the proxy is the one to close it. */
const KEEP_ALIVE_MS = 65_000;

export interface ServerOptions {
  render: Render;
  /** Names the code that `render` runs. */
  build: string;
  cacheBytes?: number;
  database: DatabaseWatch;
  log?: (line: string) => void;
}

function health(url: string, database: DatabaseWatch): WholeAnswer {
  const message = database.problem();
  if (message) return jsonAnswer(url, 503, { status: "error", error: { message } });
  return jsonAnswer(url, 200, { status: "ok", revision: database.state().revision });
}

/** What is answered without the site. */
function ownAnswer(method: string | undefined, url: string, database: DatabaseWatch): WholeAnswer | undefined {
  if (method !== "GET" && method !== "HEAD") {
    const refusal = errorAnswer(url, 405, "This server only reads. Use GET or HEAD.");
    refusal.headers.allow = ALLOWED_METHODS;
    return refusal;
  }
  const problem = urlProblem(url);
  if (problem) return errorAnswer(url, problem.status, problem.message);
  return /^\/healthz(?:\?|$)/.test(url) ? health(url, database) : undefined;
}

function sendFailure(response: ServerResponse, error: unknown): number {
  if (error instanceof Unservable) return sendWhole(response, errorAnswer(response.req.url ?? "", 503, error.message));
  console.error(error);
  if (!response.headersSent) {
    return sendWhole(response, errorAnswer(response.req.url ?? "", 500, "The server failed to answer."));
  }
  response.destroy();
  return 0;
}

function unreadableRequest(code: string | undefined): [status: number, message: string] {
  if (code === "HPE_HEADER_OVERFLOW") return [431, "The address or the headers are too long."];
  if (code === "ERR_HTTP_REQUEST_TIMEOUT") return [408, "The request took too long to arrive."];
  if (code === "HPE_INVALID_URL") return [400, "The address holds a character that must be percent-encoded."];
  return [400, "The request is malformed."];
}

/** The path of a request that did not parse is unknown, so it gets the form that API clients expect. */
function refuseUnreadable(error: NodeJS.ErrnoException, socket: Duplex & { _httpMessage?: unknown }): void {
  // Node's own handler makes the same check: never write into the middle of another response.
  if (!socket.writable || socket._httpMessage) return void socket.destroy();
  const { status, headers, body } = errorAnswer("/api", ...unreadableRequest(error.code));
  const lines = Object.entries({ ...headers, "content-length": body.length, connection: "close" });
  const head = [`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, ...lines.map((line) => line.join(": "))];
  socket.end(`${head.join("\r\n")}\r\n\r\n${body}`, () => socket.destroy());
}

export function createHttpServer({ render, build, cacheBytes, database, log }: ServerOptions): Server {
  let cache: ResponseCache | undefined;

  function currentCache(): ResponseCache {
    const { identity, revision } = database.state();
    const version = `${build} ${identity} ${revision}`;
    if (cache?.version !== version) cache = new ResponseCache(version, render, cacheBytes);
    return cache;
  }

  /** Gives the number of body bytes sent. */
  async function respond(response: ServerResponse): Promise<number> {
    const { method, url = "" } = response.req;
    if (method === "OPTIONS") {
      response.writeHead(204, preflightHeaders(url)).end();
      return 0;
    }
    const own = ownAnswer(method, url, database);
    if (own) return sendWhole(response, own);
    const pages = currentCache();
    // Never kept, because Next answers a navigation with 200 even when its page failed.
    const navigation = navigationHeaders(url, response.req);
    const kept = navigation ? undefined : pages.find(url);
    if (kept) return sendWhole(response, kept, "hit");
    const answer = await (navigation ? render(url, navigation) : pages.fill(url));
    return isStreamed(answer) ? sendStreamed(response, answer) : sendWhole(response, answer);
  }

  const options = { maxHeaderSize: MAX_HEADER_BYTES, keepAliveTimeout: KEEP_ALIVE_MS };
  const server = createServer(options, async (_, response) => {
    const line = log && beginLogLine(response);
    await accepting();
    if (!server.listening) response.shouldKeepAlive = false;
    const bytes = await respond(response).catch((error) => sendFailure(response, error));
    if (line) log(line(bytes));
  });
  const accepting = acceptFirst(server);
  return server.on("clientError", refuseUnreadable);
}
