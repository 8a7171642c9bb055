import { constants, copyFileSync, rmSync, statSync } from "node:fs";
import Database from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { inspect } from "@/db/format";
import { entries, meta, sources } from "@/db/schema";
import { loadedBenchmarks } from "@/lib/ingest/holdings";
import { closeWriter, openForWriting } from "@/lib/ingest/open";
import { removeBenchmark } from "@/lib/ingest/remove";
import { compactIndex } from "@/lib/ingest/search-index";
import { UserError } from "@/lib/model/errors";
import type { Write } from "./folder";
import type { Size } from "./hosts";
import { OWN_FOLDER } from "./layout";
import { moveToPacks, packedSize } from "./packs";
import { PAGE_BYTES, pieceCount, writePieces } from "./pieces";

const EVIDENCE_FOLDER = `${OWN_FOLDER}/files`;
/** What gzip leaves of a database's tables, and of its search index. */
const COMPRESSED = { tables: 0.2, index: 0.85 };

/** Upgrades a copy of the database if need be, and leaves in it only these benchmarks, or all. */
export function narrowCopy(copy: string, wanted: string[]): void {
  const db = drizzle(openForWriting(copy));
  try {
    const loaded = loadedBenchmarks(db).map(({ id }) => id);
    const unknown = wanted.find((id) => !loaded.includes(id));
    if (unknown !== undefined)
      throw new UserError(`There is no benchmark "${unknown}". Loaded: ${loaded.join(", ") || "none"}.`);
    for (const id of loaded) if (wanted.length > 0 && !wanted.includes(id)) removeBenchmark(db, id);
  } finally {
    closeWriter(db.$client);
  }
}

/** About what `writeDatabase` will write. */
export function storedSize(copy: string): Size {
  return inspect(copy, (sqlite) => {
    const bytesOf = (table: string) =>
      Number(sqlite.prepare("select sum(pgsize) from dbstat('main', 1) where name like ?").pluck().get(table));
    const packs = packedSize(sqlite);
    const index = bytesOf("search_index%");
    const tables = statSync(copy).size - bytesOf("blobs") - index;
    const bytes = tables * COMPRESSED.tables + index * COMPRESSED.index;
    return { bytes: packs.bytes + bytes, files: packs.files + pieceCount(tables * COMPRESSED.tables, index) };
  });
}

/** Writes the stored files as packs, and the rest of the database as pieces. Returns the folder of each. */
export async function writeDatabase(copy: string, write: Write): Promise<{ database: string; evidence: string }> {
  const emptied = `${copy}.emptied`;
  const slim = `${copy}.slim`;
  copyFileSync(copy, emptied, constants.COPYFILE_FICLONE);
  const sqlite = new Database(emptied);
  try {
    // Nothing here needs to survive a crash. The journal is a file, since it grows as large as the search index.
    sqlite.exec("pragma journal_mode = delete; pragma synchronous = off; pragma foreign_keys = off");
    sqlite.transaction(() => moveToPacks(sqlite, EVIDENCE_FOLDER, write))();
    const db = drizzle(sqlite);
    db.update(sources).set({ place: null }).run();
    compactIndex(db);
    db.update(entries).set({ reportedFrom: null, remarks: null }).run();
    db.update(meta).set({ identity: "" }).run();
    // Every page counts the runs of every benchmark, and must not fetch their packed columns for that.
    sqlite.exec("create index run_counts on entry_columns (entry_key, run_count)");
    // Otherwise the unused part of a page keeps old rows, which a browser would have to fetch.
    sqlite.exec("pragma secure_delete = on");
    // The new file would be given a cache of as many pages as this one, each 16 times as large.
    sqlite.exec(`pragma page_size = ${PAGE_BYTES}; pragma cache_size = 256`);
    // Into a new file, which holds no trace of what was removed.
    sqlite.prepare("vacuum into ?").run(slim);
  } finally {
    sqlite.close();
    rmSync(emptied);
  }
  return { database: await writePieces(slim, OWN_FOLDER, write), evidence: EVIDENCE_FOLDER };
}
