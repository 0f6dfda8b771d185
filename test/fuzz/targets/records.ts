import assert from "node:assert/strict";
import { constants, deflateSync, gzipSync } from "node:zlib";
import { readDelimited, readRecordAt, readRecords, recordCardinality } from "../../../src/files/index.ts";
import { CardinalityOptions_ComputeLevel, QueueRunnerDef } from "../../../src/index.ts";
import { hex, utf8 } from "../../support/bytes.ts";
import { casePath } from "../../support/cases.ts";
import { readBytes } from "../../support/files.ts";
import { toArray } from "../../support/iterate.ts";
import { frames, repairFrames } from "../../support/records.ts";
import { reusedChunks } from "../../support/sources.ts";

const plain = frames(["", "one", "three".repeat(9), "\0\0\0"].map(utf8));
const read = (source, options) => toArray(readRecords(source, options));

async function readEveryWay(bytes) {
  const records = await read(bytes, { compression: "NONE" });
  assert.deepEqual(frames(records), bytes);
  const level = CardinalityOptions_ComputeLevel.CARDINALITY_COMPUTE_MODERATE;
  assert.equal(await recordCardinality(bytes, level), records.length);
}

const flushed = gzipSync(plain, { finishFlush: constants.Z_PARTIAL_FLUSH });

export const samples = [
  { bytes: plain, parse: (bytes) => readEveryWay(repairFrames(bytes)) },
  { bytes: plain, parse: (bytes) => readRecordAt(repairFrames(bytes), 16) },
  { bytes: plain, parse: (bytes) => read(reusedChunks(bytes, 40), { onDamage() {}, growing: bytes.length % 2 === 0 }) },
  { bytes: new Uint8Array(flushed), parse: (bytes) => read(bytes, { growing: true }) },
  { bytes: new Uint8Array(deflateSync(plain)), parse: (bytes) => read(bytes, { onDamage() {} }) },
  { bytes: readBytes(casePath("tfrecord/basic_snappy")), parse: read },
  { bytes: hex("030a0171 00 060a01712a010b"), parse: (bytes) => toArray(readDelimited(QueueRunnerDef, bytes)) },
];
