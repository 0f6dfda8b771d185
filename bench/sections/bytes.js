// The package does not export these two loops, so they come from the source.
import assert from "node:assert/strict";
import { deflateRawSync } from "node:zlib";
import { Inflate } from "fflate";
import { register } from "tsx/esm/api";
import { race } from "../timing.js";
import { workload } from "../workloads.js";

const CHUNK_BYTES = 0x40000;

const INFLATE = {
  "inflating tabular Examples, beside fflate": "tabular Examples",
  "inflating floats, beside fflate": "embedding Examples",
  "inflating a SavedModel, beside fflate": "a SavedModel",
};

export const title = "Checksums and decompression, MB/s of plain bytes";
export const rows = ["CRC32C, beside a slice-by-16 loop", ...Object.keys(INFLATE)];

function sliceBy16() {
  const tables = new Int32Array(16 * 256);
  for (let entry = 0; entry < tables.length; entry++) {
    let crc = entry & 255;
    for (let bit = 8 * (1 + (entry >> 8)); bit > 0; bit--) crc = (crc >>> 1) ^ (-(crc & 1) & 0x82f63b78);
    tables[entry] = crc;
  }
  const fold = (word, base) =>
    tables[base + 768 + (word & 255)] ^
    tables[base + 512 + ((word >> 8) & 255)] ^
    tables[base + 256 + ((word >> 16) & 255)] ^
    tables[base + (word >>> 24)];
  return (words) => {
    let crc = -1;
    for (let i = 0; i < words.length; i += 4) {
      crc = fold(words[i] ^ crc, 3072) ^ fold(words[i + 1], 2048) ^ fold(words[i + 2], 1024) ^ fold(words[i + 3], 0);
    }
    return ~crc;
  };
}

async function checksums() {
  const { crc32c } = await import("../../src/files/checksums.ts");
  const words = new Int32Array(CHUNK_BYTES / 4).map((_, index) => Math.imul(index, 0x9e3779b1));
  const [view, plainLoop] = [new DataView(words.buffer), sliceBy16()];
  assert.equal(crc32c(view), plainLoop(words));
  return race(CHUNK_BYTES, { tfwire: () => crc32c(view), rival: () => plainLoop(words) });
}

async function inflating(name) {
  const { Inflater } = await import("../../src/files/compression/inflate.ts");
  const { ByteQueue, sourceChunks } = await import("../../src/files/io/byte-queue.ts");
  const plain = Buffer.concat(workload(name).records);
  const stored = new Uint8Array(deflateRawSync(plain));
  return race(plain.length, {
    async tfwire() {
      let size = 0;
      const queue = new ByteQueue(sourceChunks(stored));
      await queue.fill(1);
      for await (const chunk of new Inflater(queue).inflate()) size += chunk.length;
      assert.equal(size, plain.length);
    },
    rival: () => new Inflate((chunk) => assert.equal(chunk.length, plain.length)).push(stored, true),
  });
}

export function measure(row) {
  register();
  return row in INFLATE ? inflating(INFLATE[row]) : checksums();
}
