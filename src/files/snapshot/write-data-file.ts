import type { Compression } from "../../options/compression.ts";
import { recordChunks } from "../records/write-records.ts";
import type { Supply } from "./channel.ts";

/** The chunks of one data file. It takes whole elements, each a list of records, until they pass `sizeBytes`. */
export function dataFileChunks(
  elements: Supply<Uint8Array[]>,
  compression: Compression,
  sizeBytes = Number.POSITIVE_INFINITY,
): AsyncGenerator<Uint8Array> {
  async function* records(): AsyncGenerator<Uint8Array> {
    for (let size = 0; size < sizeBytes && (await elements.hasNext()); ) {
      for (const record of elements.take()) {
        size += record.length;
        yield record;
      }
    }
  }
  return recordChunks(records(), compression);
}
