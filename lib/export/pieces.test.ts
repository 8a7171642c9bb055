import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { workspace } from "@/tests/support/cli";
import { noise } from "@/tests/support/secrets";
import { piecePath, piecesPath } from "./layout";
import { PAGE_BYTES, writePieces } from "./pieces";

async function cut(words: number) {
  const space = workspace();
  const path = space.path("cut.db");
  const sqlite = new Database(":memory:");
  sqlite.exec(`pragma page_size = ${PAGE_BYTES};
    create table notes (text); create virtual table search_index using fts5(text, content = ''); create table later (text)`);
  const text = Array.from({ length: words }, (_, n) => noise(String(n), 24)).join(" ");
  for (const table of ["notes", "search_index", "later"]) sqlite.prepare(`insert into ${table} values (?)`).run(text);
  sqlite.prepare("vacuum into ?").run(path);
  sqlite.close();

  const files = new Map();
  const folder = await writePieces(path, "own", (name, content) => files.set(name, content));
  const { size, starts } = JSON.parse(files.get(piecesPath(folder)));
  const pieces = starts.map((_, piece) => gunzipSync(files.get(piecePath(folder, piece))));
  return { whole: readFileSync(path), size, starts, pieces };
}

test.each([0, 3000, 40_000])("with %i words, the pieces are the database, each where it says", async (words) => {
  const { whole, size, starts, pieces } = await cut(words);
  expect([size, Buffer.concat(pieces).equals(whole)]).toEqual([whole.length, true]);
  expect(pieces.map(({ length }, n) => starts[n] + length)).toEqual([...starts.slice(1), size]);
});

test("the index goes into large pieces, and the tables around it into small ones", async () => {
  const pages = (await cut(40_000)).pieces.map(({ length }) => length / PAGE_BYTES);
  expect(pages.join(" ")).toMatch(/( 1){10,}.* 6 6 .*( 1){10,}/);
});
