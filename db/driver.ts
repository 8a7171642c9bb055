import type { BaseSQLiteDatabase } from "drizzle-orm/sqlite-core";

/** What queries need of a database, whichever SQLite is beneath it: Node's, or WebAssembly in a browser. */
export type Db = BaseSQLiteDatabase<"sync", unknown> & {
  /** A stored file. A digest always means the same bytes, so this may be called after the query has returned. */
  readBlob(digest: string): Uint8Array;
  /** The same, still deflated. */
  readDeflated(digest: string): Uint8Array;
  /** For a download that is read across awaits: no load changes the database that `pieces` sees. */
  steady<Piece>(pieces: (db: Db) => Iterable<Piece>): Iterable<Piece>;
  /** What queries have worked out about this database, kept for as long as it is open. */
  kept: Map<string | symbol, unknown>;
};
