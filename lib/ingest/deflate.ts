import { constants, deflateRawSync } from "node:zlib";
import { deflateSync } from "fflate";
import type { BlobPart } from "@/db/schema";

export const PART_BYTES = 512 * 1024;
const LINE_FEED = 10;

function countLineFeeds(bytes: Uint8Array): number {
  let count = 0;
  for (let at = bytes.indexOf(LINE_FEED); at >= 0; at = bytes.indexOf(LINE_FEED, at + 1)) count++;
  return count;
}

/** The last block of a deflated stream, with nothing in it. */
const END = Buffer.from([3, 0]);

/** Starting zlib takes longer than all the rest of storing a file this small, and would save only a few bytes. */
export const TINY_BYTES = 512;

/** One deflated stream. That of a large file is made of parts, each of whole lines, which also unpack by themselves. */
export function deflateInParts(bytes: Uint8Array): { deflated: Buffer; parts: BlobPart[] | null } {
  if (bytes.length <= TINY_BYTES) return { deflated: Buffer.from(deflateSync(bytes, { level: 0 })), parts: null };
  if (bytes.length <= PART_BYTES) return { deflated: deflateRawSync(bytes), parts: null };
  const pieces: Buffer[] = [];
  const parts: BlobPart[] = [];
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(LINE_FEED, start + PART_BYTES) + 1 || bytes.length;
    const plain = bytes.subarray(start, end);
    const piece = deflateRawSync(plain, { finishFlush: constants.Z_SYNC_FLUSH });
    pieces.push(piece);
    parts.push({ length: piece.length, lines: countLineFeeds(plain) + Number(plain.at(-1) !== LINE_FEED) });
    start = end;
  }
  return { deflated: Buffer.concat([...pieces, END]), parts };
}
