import { hash } from "node:crypto";
import { inflateRawSync } from "node:zlib";
import { and, eq, isNotNull, notInArray, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import {
  attachments,
  blobs,
  counterexamples,
  evidence,
  referenceSolutions,
  taskFolders,
  transcripts,
  treeFiles,
} from "@/db/schema";
import type { WritableDb } from "@/db/statements";
import { inserter } from "@/db/statements";
import type { Tree } from "@/lib/model/tree";
import { deflateInParts, TINY_BYTES } from "./deflate";

export function sha256(content: string | Uint8Array): string {
  return hash("sha256", content);
}

/** Files and trees, each kept once under the digest of its content. */
export function contentStore(db: WritableDb) {
  const digest = sql.placeholder("digest");
  const findBlob = db.select({ size: blobs.size }).from(blobs).where(eq(blobs.digest, digest)).prepare();
  const findBytes = db.select({ deflated: blobs.deflated }).from(blobs).where(eq(blobs.digest, digest)).prepare();
  const findTree = db.select().from(treeFiles).where(eq(treeFiles.tree, digest)).limit(1).prepare();
  const [insertBlob, insertFile] = [inserter(db, blobs), inserter(db, treeFiles)];

  // Content is hashed to see whether it is new, and would be hashed again to store it.
  const digests = new WeakMap<Uint8Array, string>();

  function blobDigest(bytes: Uint8Array): string {
    const digest = digests.get(bytes) ?? sha256(bytes);
    digests.set(bytes, digest);
    return digest;
  }

  function treeDigest(tree: Tree): string {
    return sha256(JSON.stringify(tree.map(({ path, mode, bytes }) => [path, mode, blobDigest(bytes)])));
  }

  function saveBlob(bytes: Uint8Array): string {
    const digest = blobDigest(bytes);
    // The insert passes over what is stored already. Looking first only pays where it spares deflating.
    if (bytes.length <= TINY_BYTES || !findBlob.get({ digest }))
      insertBlob({ digest, size: bytes.length, ...deflateInParts(bytes) });
    return digest;
  }

  function saveTree(tree: Tree): string {
    const digest = treeDigest(tree);
    if (findTree.get({ digest })) return digest;
    for (const { path, mode, bytes } of tree) insertFile({ tree: digest, path, mode, blob: saveBlob(bytes) });
    return digest;
  }

  const saveJson = (value: unknown) => saveBlob(Buffer.from(JSON.stringify(value)));

  function readBlob(digest: string): Buffer {
    const row = findBytes.get({ digest });
    if (!row) throw new Error(`The database lacks the file ${digest}`);
    return inflateRawSync(row.deflated);
  }

  return { readBlob, saveBlob, saveJson, saveTree };
}

export type ContentStore = ReturnType<typeof contentStore>;

const TREE_NAMES = [
  evidence.submissionTree,
  taskFolders.originalTree,
  taskFolders.runnerTree,
  counterexamples.originalTree,
  counterexamples.submissionTree,
];
export const BLOB_NAMES = [
  treeFiles.blob,
  transcripts.blob,
  transcripts.steps,
  attachments.blob,
  referenceSolutions.inputs,
  evidence.otherChecks,
];

export function removeOrphans(db: WritableDb): void {
  const isUnnamed = (name: SQLiteColumn, by: SQLiteColumn[]) =>
    and(...by.map((column) => notInArray(name, db.select({ column }).from(column.table).where(isNotNull(column)))));
  db.delete(treeFiles).where(isUnnamed(treeFiles.tree, TREE_NAMES)).run();
  db.delete(blobs).where(isUnnamed(blobs.digest, BLOB_NAMES)).run();
}
