import { gzipSync, inflateRawSync } from "node:zlib";
import type { Database } from "better-sqlite3";
import { sum } from "d3-array";
import { getTableName, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { deflateSync } from "fflate";
import { blobs, transcripts } from "@/db/schema";
import { BLOB_NAMES, sha256 } from "@/lib/ingest/content";
import type { Write } from "./folder";
import { type Place, packPath, placeName } from "./layout";

/** Large enough to spare a host thousands of small files, and small enough to fetch for one of them. */
const PACK_BYTES = 88 * 1024;

/** Files this small shrink far more together than each by itself, so a pack holds them plain and is then gzipped. */
const SMALL_BYTES = 4096;

/** Steps are left out, since they say again what their transcript says. */
const IS_PACKED = sql`${blobs.digest} not in (select ${transcripts.steps} from ${transcripts} where ${transcripts.steps} is not null)`;

export function packedSize(sqlite: Database): { bytes: number; files: number } {
  const lengths = drizzle(sqlite).all<{ length: number }>(
    sql`select length(${blobs.deflated}) as length from ${blobs} where ${IS_PACKED} order by rowid`,
  );
  const size = { bytes: 0, files: 0 };
  let filled = 0;
  for (const { length } of lengths) {
    if (filled === 0) size.files++;
    size.bytes += length;
    filled = filled + length < PACK_BYTES ? filled + length : 0;
  }
  return size;
}

/** Writes the stored files in the order in which they were loaded, which keeps those of a run together. */
function* writePacks(sqlite: Database, folder: string, write: Write): Generator<{ digest: string; place: Place }> {
  const query = drizzle(sqlite).select().from(blobs).where(IS_PACKED).orderBy(sql`rowid`).toSQL();
  let held: { digest: string; size: number; deflated: Uint8Array }[] = [];
  let heldBytes = 0;

  function* finishPack() {
    const bytes = Buffer.concat(held.map(({ deflated }) => deflated));
    const pack = sha256(bytes).slice(0, 16);
    const plainBytes = sum(held, ({ size }) => (size <= SMALL_BYTES ? size : 0));
    // What is deflated already is slow to compress, and gains nothing.
    write(packPath(folder, pack), gzipSync(bytes, { level: plainBytes > bytes.length / 10 ? 6 : 0 }));
    let start = 0;
    for (const { digest, deflated } of held) {
      yield { digest, place: { pack, start, length: deflated.length } };
      start += deflated.length;
    }
    held = [];
    heldBytes = 0;
  }

  for (const blob of sqlite.prepare<[], (typeof held)[number]>(query.sql).iterate()) {
    const deflated = blob.size > SMALL_BYTES ? blob.deflated : deflateSync(inflateRawSync(blob.deflated), { level: 0 });
    held.push({ ...blob, deflated });
    heldBytes += deflated.length;
    if (heldBytes >= PACK_BYTES) yield* finishPack();
  }
  if (held.length > 0) yield* finishPack();
}

/** Moves the stored files out of the database and into packs, and leaves their places where their digests were. */
export function moveToPacks(sqlite: Database, folder: string, write: Write): void {
  const places = new Map<string, Place>();
  for (const { digest, place } of writePacks(sqlite, folder, write)) places.set(digest, place);
  for (const { blob, steps, kind } of drizzle(sqlite).select().from(transcripts).all()) {
    const place = places.get(blob);
    if (place && steps) places.set(steps, { ...place, stepsOf: kind });
  }
  sqlite.function("place_of", (digest: string | null) => {
    const place = digest && places.get(digest);
    return place ? placeName(place) : null;
  });
  // The table is made anew, since updating it would rewrite all that it holds.
  sqlite.exec(`create temp table described as select digest, size, parts from blobs order by rowid;
    delete from blobs;
    insert or ignore into blobs (digest, size, parts, deflated) select place_of(digest), size, parts, x'' from described`);
  for (const { table, name } of BLOB_NAMES)
    sqlite.exec(`update ${getTableName(table)} set ${name} = place_of(${name})`);
}
