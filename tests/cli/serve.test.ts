import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { CLI, ROOT, Workspace, workspace } from "../support/cli";
import { type RunningServer, startServer } from "../support/server";
import { plainRequest } from "../support/stand-in-server";

const READY = /Gateboard is ready at (http:\/\/127\.0\.0\.1:[1-9]\d*)\n/;
const results = (model: string) => `task,model,passed\nt1,${model},yes\nt2,${model},no\n`;

function ingest(folder: Workspace, model: string) {
  return folder.json(["ingest", folder.write(`${model}.csv`, results(model)), "--benchmark", "example"]);
}

async function busyPort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return String(server.address().port);
}

/** npm's arguments and options for a script of the checkout, typed in another folder. */
function npmScript(folder: Workspace, script: string, ...args: string[]) {
  const env = { ...process.env, GATEBOARD_DB: undefined };
  return ["npm", ["--prefix", ROOT, "run", "-s", script, "--", ...args], { cwd: folder.dir, env, encoding: "utf8" }];
}

describe("before any slow work", () => {
  test("a busy port gets a plain message", async () => {
    const folder = workspace();
    const port = await busyPort();
    const { code, stderr } = await folder.run(["serve"], { env: { PORT: port } });
    expect(code).toBe(1);
    expect(stderr).toBe(
      `Port ${port} on 127.0.0.1 is already in use. Choose another with --port, such as --port 3001.\n`,
    );
    expect(existsSync(folder.db)).toBe(false);
  });

  test("so it does from npm start, with the way to pass a flag", async () => {
    const { status, stderr } = spawnSync(...npmScript(workspace(), "start", "--port", await busyPort()));
    expect(status).toBe(1);
    expect(stderr).toMatch(/^Port \d+ .* already in use.*\n.*npm start -- --port N\n$/);
  });

  test.each([
    [["--port", "70000"], {}, "0 to 65535"],
    [[], { PORT: "http" }, "0 to 65535"],
    [["--host", ""], {}, "Name an address"],
    [["--port", "0"], { GATEBOARD_URL: "results.example.org" }, "GATEBOARD_URL must be"],
  ])("serve %j with %j is bad usage", async (args, env, message) => {
    const result = await workspace().run(["serve", ...args], { env });
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  });

  test.each(["scripts/launch.mjs", "scripts/test.mjs", "dist/cli.mjs"])("%s names the Node that it needs", (entry) => {
    const pretend = 'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"18.20.8"})';
    const { status, stderr } = spawnSync(process.execPath, ["--import", pretend, join(ROOT, entry), "--version"]);
    expect(status).toBe(1);
    expect(String(stderr)).toMatch(/^Gateboard needs Node [\d.]+ or newer, and this is Node 18\.20\.8\..*\n$/);
  });
});

test("an npm script takes paths from where it was typed, and keeps stdout for the JSON", () => {
  const folder = workspace();
  folder.write("results.csv", results("example-model-a"));
  const { stdout } = spawnSync(...npmScript(folder, "ingest", "results.csv", "--benchmark", "example", "--json"));
  expect(JSON.parse(stdout)).toMatchObject({ added: 2 });
  expect(existsSync(folder.db)).toBe(true);
});

// `npm test` builds the site first. A bare vitest run may have none.
describe.skipIf(!existsSync(join(ROOT, ".next/BUILD_ID")))("the built site", () => {
  const folder = new Workspace();
  let server: RunningServer;
  const get = (path: string, headers = {}) => plainRequest(Number(new URL(server.url).port), path, { headers });

  beforeAll(async () => {
    await ingest(folder, "example-model-a");
    server = await startServer({ db: folder.db, workers: 2 });
  });
  afterAll(async () => {
    await server?.stop();
    await folder.dispose();
  });

  test("shows an ingest on the next request", async () => {
    expect((await get("/example")).text).not.toContain("example-model-b");
    expect((await get("/example")).headers["x-cache"]).toBe("hit");
    await ingest(folder, "example-model-b");
    expect((await get("/example")).text).toContain("example-model-b");
  });

  test.each([
    { host: "[", "x-forwarded-host": "other.example", "x-forwarded-proto": "other", "x-forwarded-port": "x" },
    { rsc: "1", "next-router-state-tree": "%not-a-tree" },
    { rsc: "1", "next-router-state-tree": encodeURIComponent('["",{"other":["other.example",{}]}]') },
    { rsc: "1", "next-router-prefetch": "9", "next-router-segment-prefetch": "/other", "next-url": "other" },
    { "next-action": "other", "x-middleware-prefetch": "1", range: "bytes=0-0", "if-match": '"other"' },
  ])("is neither failed nor changed for others by the headers %j", async (headers) => {
    const path = `/example?visit=${Object.values(headers).join().length}`;
    const first = await get(path, headers);
    const last = first.headers.location ? await get(first.headers.location, headers) : first;
    expect(last.status).toBeLessThan(500);
    const { status, text } = await get(path);
    expect(status).toBe(200);
    expect(text).toMatch(/^<!DOCTYPE html>.*example-model-a/s);
    expect(text).not.toContain("other.example");
  });

  test.each(["/500", "/_error", "/_global-error", "/_next/image?url=/a.png&w=64&q=75", "/_next/static/none.js"])(
    "has no page at %s",
    async (path) => expect((await get(path)).status).toBe(404),
  );

  test("loads the built-in benchmarks on a first start, logs requests, and stops cleanly on SIGTERM", async () => {
    const running = workspace().spawn(["serve", "--port", "0", "--access-log"]);
    const [, url] = await running.waitFor(READY);
    const { items } = await (await fetch(`${url}/api/v1/benchmarks`)).json();
    expect(items.map(({ id }) => id)).toContain("swe-refactor-bench");
    await running.waitFor(/"GET \/api\/v1\/benchmarks HTTP\/1.1" 200 /);
    running.child.kill("SIGTERM");
    expect(await running.finished).toMatchObject({ code: 0, stderr: expect.stringMatching(/Stopped\.\n$/) });
  });

  test("stops when the npm that started it gets SIGTERM", async () => {
    const other = workspace();
    await ingest(other, "example-model-a");
    // Not the checkout's own script, which would rebuild a stale site under the other tests.
    other.write("package.json", JSON.stringify({ scripts: { start: "gateboard serve --port 0" } }));
    mkdirSync(other.path("node_modules/.bin"), { recursive: true });
    symlinkSync(CLI, other.path("node_modules/.bin/gateboard"));
    const npm = spawn("npm", ["start"], { cwd: other.dir, env: { ...process.env, GATEBOARD_DB: other.db } });
    onTestFinished(() => void npm.kill());
    let output = "";
    for (const stream of [npm.stdout, npm.stderr]) stream.on("data", (text) => (output += text));
    await vi.waitUntil(() => READY.test(output), 60_000);
    npm.kill("SIGTERM");
    await once(npm, "close");
    expect(output).toContain("Stopped.");
  });
});
