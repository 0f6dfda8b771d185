// Decodes one record after another out of shared buffers, where `decode` would make one or two for each.
import { readWhole } from "../decode.ts";
import { Reader } from "../reader.ts";
import type { Codec, DecodeOptions, Message } from "../types.ts";
import { claim, hasRoom, newArena } from "./arena.ts";
import { SHARED_BYTES, SPARE_BYTES } from "./thresholds.ts";

/**
 * Makes a function that decodes a copy of a record. Its results share buffers with one another. A buffer that the
 * caller has transferred has no room, so later results are whole.
 */
export function seriesDecoder<T extends Message>(codec: Codec<T>, options: DecodeOptions): (record: Uint8Array) => T {
  let copies = newArena(0);
  let lists = newArena(0);
  return (record) => {
    if (!hasRoom(copies, record.length)) copies = newArena(Math.max(record.length, SHARED_BYTES));
    // A reader that needs more than is left makes an arena for its record alone.
    if (!hasRoom(lists, SPARE_BYTES)) lists = newArena(SHARED_BYTES);
    const copy = new Uint8Array(copies.buffer, claim(copies, record.length), record.length);
    copy.set(record);
    const reader = new Reader(copy, options);
    reader.arena = lists;
    return readWhole(codec, reader);
  };
}
