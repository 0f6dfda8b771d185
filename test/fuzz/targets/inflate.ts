import assert from "node:assert/strict";
import { constants, deflateRawSync, inflateRawSync } from "node:zlib";
import { Inflater } from "../../../src/files/compression/inflate.ts";
import { ByteQueue } from "../../../src/files/io/byte-queue.ts";
import { join, utf8 } from "../../support/bytes.ts";
import { randomBelow } from "../../support/random.ts";
import { reusedChunks } from "../../support/sources.ts";

const below = randomBelow();
const skewed = new Uint8Array(300).map(() => Math.clz32(below(2 ** 32)));
const text = join(utf8("to be or not to be, ".repeat(20)), skewed);

/** Raw deflate has no checksum to get past. What is accepted has to be what node:zlib makes of it. */
async function parse(bytes) {
  const queue = new ByteQueue(reusedChunks(bytes, 64));
  const parts = [];
  for await (const chunk of new Inflater(queue).inflate()) parts.push(chunk.slice());
  assert.deepEqual(Buffer.concat(parts), inflateRawSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH }));
}

export const samples = [
  {},
  { level: 0 },
  { memLevel: 1 },
  { strategy: constants.Z_FIXED },
  { strategy: constants.Z_HUFFMAN_ONLY, finishFlush: constants.Z_PARTIAL_FLUSH },
  { finishFlush: constants.Z_SYNC_FLUSH },
].map((options) => ({ bytes: new Uint8Array(deflateRawSync(text, options)), parse }));
