import Database from "better-sqlite3";
import { onTestFinished } from "vitest";
import { openForTrial } from "@/lib/ingest/open";
import { type WriteOptions, writeSource } from "@/lib/ingest/writer";
import type { Source } from "@/lib/model/source";
import { aSource, RELEASED } from "./sources";

/** Made once, since the migrations take longer than most tests. */
const made = openForTrial("no-such-folder/gateboard.db");
const EMPTY = made.serialize();
made.close();

/** An empty database for the current test, and short ways to load into it. */
export function testWriter() {
  const sqlite = new Database(EMPTY);
  onTestFinished(() => void sqlite.close());
  const load = (contents: object[], options: Partial<WriteOptions> = {}, source: Partial<Source> = {}) =>
    writeSource(sqlite, aSource(contents, source), { benchmark: "example", ...options });
  const released = { benchmark: "released", builtIn: RELEASED };
  return {
    sqlite,
    load,
    loadRelease: (contents: object[], options = {}) =>
      load(contents, { ...released, ...options }, { benchmark: "released", isRelease: true }),
    loadOwn: (contents: object[], options = {}, source = {}) => load(contents, { ...released, ...options }, source),
    rows: (sql: string) => sqlite.prepare(sql).all(),
    column: (sql: string) => sqlite.prepare(sql).pluck().all(),
    definition: () => JSON.parse(sqlite.prepare("select definition from benchmarks").pluck().get() as string),
  };
}
