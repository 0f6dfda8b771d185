import assert from "node:assert/strict";
import { decodeSnappy, encodeSnappy } from "../../../src/files/compression/snappy.ts";
import { hex, utf8 } from "../../support/bytes.ts";
import { casePath } from "../../support/cases.ts";
import { decompressed } from "../../support/compression.ts";
import { readBytes } from "../../support/files.ts";

const text = utf8("to be or not to be, ".repeat(20));

async function parseBlocks(bytes) {
  const { error } = await decompressed(bytes, "SNAPPY");
  if (error) throw error;
}

export const samples = [
  { bytes: encodeSnappy(text), parse: decodeSnappy },
  { bytes: hex("0c f4 0100 6162 05 02 06 0100 0b 02000000"), parse: decodeSnappy },
  { bytes: readBytes(casePath("tfrecord/basic_snappy")), parse: parseBlocks },
  { bytes: readBytes(casePath("tfrecord/split_blocks_snappy")), parse: parseBlocks },
  { bytes: text, parse: (bytes) => assert.deepEqual(decodeSnappy(encodeSnappy(bytes)), bytes) },
];
