import assert from "node:assert/strict";
import { test } from "uvu";
import { fromText, NodeDef, snapshotDatasetNode, snapshotDatasetOptions } from "../../src/index.ts";

const WIRING = {
  name: "s",
  inputDataset: "in",
  path: "dir",
  components: [{ dtype: "int64", shape: [-1] }, { dtype: "string" }],
};
const OPTIONS = {
  compression: "GZIP",
  mode: "write",
  numReaderThreads: 2,
  numWriterThreads: 3,
  pendingSnapshotExpirySeconds: 4,
  readerBufferSize: 5,
  readerPathPrefix: "/r",
  seed: -(2n ** 63n),
  seed2: 7n,
  shardSizeBytes: 2 ** 40,
  shuffleOnRead: true,
  snapshotName: "é",
  writerBufferSize: 9,
  writerPathPrefix: "/w",
};
const nodeWith = (attrs) => {
  const entries = Object.entries(attrs).map(([key, value]) => `attr { key: "${key}" value { ${value} } }`);
  return fromText(NodeDef, `name: "s" op: "SnapshotDataset" input: ["in", "dir"] ${entries.join(" ")}`);
};

test("snapshotDatasetNode writes all 14 options, and snapshotDatasetOptions reads them", () => {
  const node = nodeWith({
    output_types: "list { type: [DT_INT64, DT_STRING] }",
    output_shapes: "list { shape { dim { size: -1 } } shape { unknown_rank: true } }",
    compression: 's: "GZIP"',
    mode: 's: "write"',
    num_reader_threads: "i: 2",
    num_writer_threads: "i: 3",
    pending_snapshot_expiry_seconds: "i: 4",
    reader_buffer_size: "i: 5",
    reader_path_prefix: 's: "/r"',
    seed: "i: -9223372036854775808",
    seed2: "i: 7",
    shard_size_bytes: "i: 1099511627776",
    shuffle_on_read: "b: true",
    snapshot_name: 's: "é"',
    writer_buffer_size: "i: 9",
    writer_path_prefix: 's: "/w"',
  });
  assert.deepEqual(snapshotDatasetNode(WIRING, OPTIONS), node);
  assert.deepEqual(snapshotDatasetOptions(node), OPTIONS);
});

test("snapshotDatasetOptions gives the default for a stripped attribute, and for -1", () => {
  const defaults = snapshotDatasetOptions(nodeWith({ shard_size_bytes: "i: -1" }));
  assert.deepEqual([defaults.shardSizeBytes, defaults.mode], [10 * 2 ** 30, "auto"]);
  assert.deepEqual(
    snapshotDatasetOptions(snapshotDatasetNode(WIRING, { numReaderThreads: -1, seed: undefined })),
    defaults,
  );
});

test("snapshotDatasetNode spells choices as the op wants them", () => {
  const options = snapshotDatasetNode(WIRING, { compression: "snappy", mode: "READ" });
  assert.deepEqual(options, snapshotDatasetNode(WIRING, { compression: "SNAPPY", mode: "read" }));
});

for (const [name, value] of [
  ["compression", "ZLIB"],
  ["mode", "append"],
  ["numReaderThreads", 0],
  ["shardSizeBytes", 1.5],
  ["seed", 2n ** 63n],
  ["seed2", "1"],
  ["shuffleOnRead", 1],
  ["snapshot_name", "n"],
]) {
  test(`snapshotDatasetNode refuses ${name} ${value}`, () => {
    assert.throws(() => snapshotDatasetNode(WIRING, { [name]: value }), {
      name: "EncodeError",
      path: `options.${name}`,
    });
  });
}

test("snapshotDatasetNode refuses wiring that is incomplete", () => {
  for (const change of [{ name: "" }, { path: undefined }, { components: [] }, { components: [{ dtype: "long" }] }]) {
    assert.throws(() => snapshotDatasetNode({ ...WIRING, ...change }), { name: "EncodeError" });
  }
});

test("snapshotDatasetOptions names the attribute that is wrong", () => {
  for (const [key, value] of [
    ["mode", 's: "append"'],
    ["seed", 's: "1"'],
    ["snapshot_name", 's: "\\377"'],
  ]) {
    const expected = { name: "DecodeError", path: `NodeDef.attr["${key}"]` };
    assert.throws(() => snapshotDatasetOptions(nodeWith({ [key]: value })), expected);
  }
  assert.throws(() => snapshotDatasetOptions(NodeDef.create({ op: "Const" })), { path: "NodeDef.op" });
});

test.run();
