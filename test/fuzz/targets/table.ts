// Checkpoints of both versions. A block is mutated before it is sealed in a table, so that its checksum holds.
import { encodeSnappy } from "../../../src/files/compression/snappy.ts";
import { memoryDirectory, openCheckpoint } from "../../../src/files/index.ts";
import { hex, join, varint } from "../../support/bytes.ts";
import { casePath } from "../../support/cases.ts";
import { blockOf, readEvery, tableOf } from "../../support/checkpoints.ts";
import { fixturePath, readBytes } from "../../support/files.ts";
import { folderFiles } from "../../support/folder-files.ts";

const TABLES = [
  ["checkpoint/dtypes", "model.index"],
  ["checkpoint/many_shards", "model.index"],
  ["checkpoint/objects", "ckpt-3.index"],
  ["checkpoint/slices", "model.index"],
].map(([folder, name]) => [casePath(folder), name]);
TABLES.push([fixturePath("models/v1_sliced"), "model"], [fixturePath("models/v1_sharded"), "model-3-00000-of-00002"]);

/** A small table's only data block ends where the footer's first handle starts, less a trailer of five bytes. */
function dataBlock(table) {
  const [low, high] = table.subarray(-48);
  return table.slice(0, (low < 128 ? low : (low & 127) + 128 * high) - 5);
}

function samplesOf([folder, name]) {
  const files = folderFiles(folder);
  const table = files.get(name);
  const block = dataBlock(table);

  async function parseWith(file, bytes, given = name) {
    const checkpoint = await openCheckpoint(memoryDirectory([...files, [file, bytes]]), given, { maxBytes: 2 ** 20 });
    await readEvery(checkpoint);
    await checkpoint.keyOf("model/items/0");
  }

  const parse = (bytes) => parseWith(name, bytes);
  const blockIndex = blockOf([[hex("ffff"), join(varint(0), varint(block.length))]]);
  const others = [...files.keys()].filter((file) => file === "checkpoint" || file.startsWith("model.data-00000"));
  return [
    { bytes: table, parse },
    { bytes: block, parse: (bytes) => parse(tableOf(bytes)) },
    { bytes: encodeSnappy(block), parse: (bytes) => parse(tableOf(bytes, { type: 1 })) },
    { bytes: blockIndex, parse: (index) => parse(tableOf(block, { index })) },
    ...others.map((file) => ({ bytes: readBytes(`${folder}/${file}`), parse: (bytes) => parseWith(file, bytes, "") })),
  ];
}

export const samples = TABLES.flatMap(samplesOf);
