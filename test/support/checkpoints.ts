// Checkpoints put together by hand, to be wrong in ways that no writer is.

import { maskedCrc } from "../../src/files/checksums.ts";
import { openCheckpoint, writeCheckpoint } from "../../src/files/index.ts";
import { memoryDirectory } from "../../src/files/io/memory.ts";
import { localDirectory } from "../../src/fs/index.ts";
import { BundleEntryProto, BundleHeaderProto, DataType, GraphDef, tensorToProto } from "../../src/index.ts";
import { hex, join, utf8, varint } from "./bytes.ts";
import { fixturePath, pathsBelow, readBytes, temporaryFolder } from "./files.ts";
import { constNode, float32 } from "./tensors.ts";

export const u32 = (value) => new Uint8Array(Uint32Array.of(value).buffer);
export const shapeProto = (...sizes) => ({ dim: sizes.map((size) => ({ size })) });

/** A block's contents, from rows of a key, a value, and how many bytes of the last key go before this one. */
export function blockOf(rows) {
  const entries = rows.map(([key, value, shared = 0]) => {
    const suffix = typeof key === "string" ? utf8(key) : key;
    return join(varint(shared), varint(suffix.length), varint(value.length), suffix, value);
  });
  return join(Buffer.concat(entries), u32(0), u32(1));
}

function sealed(contents, type = 0) {
  const block = join(contents, Uint8Array.of(type));
  return join(block, u32(maskedCrc([block])));
}

/** A table of one data block. `index` is its index block's contents. */
export function tableOf(
  contents,
  { type = 0, index = blockOf([[hex("ffff"), join(varint(0), varint(contents.length))]]) } = {},
) {
  const data = sealed(contents, type);
  const footer = new Uint8Array(40);
  footer.set(join(varint(0), varint(0), varint(data.length), varint(index.length)));
  return join(data, sealed(index), footer, hex("57fb808b247547db"));
}

export const headerRow = (header = {}) => [
  "",
  BundleHeaderProto.encode(BundleHeaderProto.create({ numShards: 1, ...header })),
];

/** The row of a float32 vector that is all of `data`, but for what `entry` says. */
export function entryRow(key, data, entry = {}) {
  const whole = {
    dtype: DataType.DT_FLOAT,
    shape: shapeProto(data.length >> 2),
    size: data.length,
    crc32c: maskedCrc([data]),
  };
  return [key, BundleEntryProto.encode(BundleEntryProto.create({ ...whole, ...entry }))];
}

export function openBundleOf(index, data, options?) {
  return openCheckpoint(memoryDirectory({ "c.index": index, "c.data-00000-of-00001": data }), "c", options);
}

export async function readEvery(checkpoint) {
  const tensors = {};
  for (const name of checkpoint.entries.keys()) tensors[name] = await checkpoint.read(name);
  return tensors;
}

/** A writable copy of a folder on disk. */
export const inMemory = (folder) =>
  memoryDirectory(pathsBelow(folder).map((path) => [path, readBytes(`${folder}/${path}`)]));

export const KERAS_EXPORT = fixturePath("models/keras_export");
export const keyOf = (path) => `${path}/.ATTRIBUTES/VARIABLE_VALUE`;
export const matrix = (rows, ...values) => ({ ...float32(...values), shape: [rows, values.length / rows] });

/** A safetensors file with this header, given as JSON or as an object. */
export function safetensorsOf(header, data = new Uint8Array(0)) {
  const json = utf8(typeof header === "string" ? header : JSON.stringify(header));
  return join(u32(json.length), u32(0), json, data);
}

/** The prefix of a new checkpoint on disk. */
export async function checkpointWith(tensors) {
  const folder = temporaryFolder();
  await writeCheckpoint(localDirectory(folder), "c", tensors);
  return `${folder}/c`;
}

/** The bytes of a graph that holds these tensors as constants. */
export function frozenGraph(tensors) {
  const constants = Object.entries(tensors).map(([name, tensor]) => constNode(name, tensorToProto(tensor)));
  const node = [
    { name: "x", op: "Placeholder" },
    ...constants,
    { name: "y", op: "AddN", input: ["x", ...Object.keys(tensors)] },
  ];
  return GraphDef.encode(GraphDef.create({ node }));
}
