import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { inspect } from "@/db/format";
import type { Write } from "./folder";
import { type Pieces, piecePath, piecesPath } from "./layout";

/** SQLite's largest. Large pages make shallow trees, and each level of a tree costs a browser one more piece. */
export const PAGE_BYTES = 64 * 1024;
/** A piece of the tables grows by pages until, compressed, it is worth a request of its own. */
const TABLE_PIECE_BYTES = 24 * 1024;
/** The search index is nearly all of a database with evidence, and a word needs only a piece or two of it. */
const INDEX_PIECE_PAGES = 6;

const compress = promisify(gzip);

/** From what the tables take compressed, and the index plain. */
export const pieceCount = (tableBytes: number, indexBytes: number) =>
  Math.ceil(tableBytes / TABLE_PIECE_BYTES + indexBytes / PAGE_BYTES / INDEX_PIECE_PAGES);

/** Pages are counted from 0 here, and `end` is the first that is left out. */
interface Pages {
  start: number;
  end: number;
}

/** Without its first page, which every search reads. */
const INDEX_PAGES = `select min(pageno) as start, max(pageno) as end from dbstat
  where name = 'search_index_data' and pagetype = 'leaf'`;

async function read(file: FileHandle, { start, end }: Pages): Promise<Buffer> {
  const bytes = Buffer.alloc((end - start) * PAGE_BYTES);
  await file.read(bytes, 0, bytes.length, start * PAGE_BYTES);
  return bytes;
}

async function* tablePieces(file: FileHandle, { start, end }: Pages): AsyncGenerator<Pages> {
  let packedBytes = 0;
  for (let next = start + 1; next <= end; next++) {
    packedBytes += (await compress(await read(file, { start: next - 1, end: next }))).length;
    if (packedBytes < TABLE_PIECE_BYTES && next < end) continue;
    yield { start, end: next };
    start = next;
    packedBytes = 0;
  }
}

async function* piecesOf(file: FileHandle, index: Pages): AsyncGenerator<Pages> {
  yield* tablePieces(file, { start: 0, end: index.start });
  for (let start = index.start; start < index.end; start += INDEX_PIECE_PAGES)
    yield { start, end: Math.min(start + INDEX_PIECE_PAGES, index.end) };
  yield* tablePieces(file, { start: index.end, end: (await file.stat()).size / PAGE_BYTES });
}

/** Writes a database file as pieces, in a folder under `parent` that is named after its content. Returns that folder. */
export async function writePieces(path: string, parent: string, write: Write): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  const folder = `${parent}/results-${hash.digest("hex").slice(0, 16)}`;

  const index = inspect(path, (sqlite) => sqlite.prepare(INDEX_PAGES).get() as Pages);
  const pieces: Pieces = { size: 0, starts: [] };
  const file = await open(path);
  try {
    for await (const pages of piecesOf(file, index)) {
      write(piecePath(folder, pieces.starts.length), await compress(await read(file, pages)));
      pieces.starts.push(pages.start * PAGE_BYTES);
      pieces.size = pages.end * PAGE_BYTES;
    }
  } finally {
    await file.close();
  }
  write(piecesPath(folder), JSON.stringify(pieces));
  return folder;
}
