import assert from "node:assert/strict";
import { test } from "uvu";
import { openSnapshot } from "../../../src/files/index.ts";
import { CardinalityOptions_ComputeLevel, DataType, TensorProto } from "../../../src/index.ts";
import { field, join } from "../../support/bytes.ts";
import { counting, floats, INT64_SPEC, int64 } from "../../support/elements.ts";
import { drain, toArray } from "../../support/iterate.ts";
import { frame, uint64 } from "../../support/records.ts";
import { caseDirectory, metadataBytes, pathsIn, shardedDirectory } from "../../support/snapshots.ts";

const { DT_INT64, DT_VARIANT } = DataType;
const read = async (directory, options) => drain((await openSnapshot(directory, options)).elements());

function spoiled(directory, spoil) {
  const [path] = pathsIn(directory, /\.snapshot$|chunk_/);
  directory.files.set(path, spoil(directory.files.get(path)));
  return directory;
}

for (const name of ["legacy/none", "legacy/gzip", "legacy/snappy", "legacy/v0_snappy", "save/none", "save/zlib"]) {
  test(`${name}, cut short, gives its whole elements and then an error`, async () => {
    const whole = (await read(caseDirectory(name))).values;
    const { values, error } = await read(spoiled(caseDirectory(name), (bytes) => bytes.subarray(0, -20)));
    assert.ok(values.length > 0 && values.length < whole.length);
    assert.deepEqual(values, whole.slice(0, values.length));
    assert.equal(error.code, "TRUNCATED");
    assert.match(error.file, /00000000\.snapshot$/);
  });
}

test("an element that lacks its last components is an error, when read or counted", async () => {
  const directory = shardedDirectory([counting(3)], { dtype: [DT_INT64, DT_INT64] });
  const { values, error } = await read(directory);
  assert.deepEqual([values, error.code], [[counting(2)], "TRUNCATED"]);
  const level = CardinalityOptions_ComputeLevel.CARDINALITY_COMPUTE_MODERATE;
  await assert.rejects((await openSnapshot(directory)).cardinality(level), { code: "TRUNCATED" });
});

test("a count that differs from the recorded one is an error", async () => {
  assert.equal((await read(shardedDirectory([counting(3)], { numElements: 4 }))).error.code, "TRUNCATED");
  assert.equal((await read(shardedDirectory([counting(3)], { numElements: 2 }))).error.code, "BAD_FORMAT");
  const emptied = spoiled(caseDirectory("distributed/many_chunks"), () => new Uint8Array(0));
  assert.match((await read(emptied)).error.message, /chunk_0_0_\d+: expected \d+ elements, found 0/);
});

test("components that contradict the metadata are an error", async () => {
  assert.match(
    (await read(shardedDirectory([[floats([1])]]))).error.message,
    /\(int64 of any shape\), found \(float32 \[1\]/,
  );
  assert.match((await read(shardedDirectory([[int64(1)]], { dtype: [] }))).error.message, /element of \(\), found/);
  const blocks = caseDirectory("legacy/snappy");
  blocks.files.set("custom-n/snapshot.metadata", metadataBytes({ version: 1 }));
  assert.match((await read(blocks)).error.message, /expected 1 components in \d+ bytes, found 4/);
});

test("a variant of another type than its spec's is an error", async () => {
  const other = {
    dtype: "variant",
    shape: [],
    data: [{ typeName: "Other", metadata: new Uint8Array(0), tensors: [] }],
  };
  const directory = shardedDirectory([[other]], { dtype: [DT_VARIANT] });
  assert.deepEqual((await read(directory)).values[0].data[0].typeName, "Other");
  const { error } = await read(directory, { elementSpec: { kind: "optional", value: INT64_SPEC } });
  assert.match(error.message, /found 1 of "Other"/);
});

test("a few bytes that claim gigabytes are refused, naming the option", async () => {
  const huge = TensorProto.encode(TensorProto.create({ dtype: DT_INT64, tensorShape: { dim: [{ size: 2 ** 32 }] } }));
  for (const [directory, options] of [
    [spoiled(shardedDirectory([[]]), () => frame(huge)), {}],
    [spoiled(caseDirectory("legacy/none"), () => uint64(2 ** 31)), {}],
    [caseDirectory("legacy/snappy"), { maxBytes: 10 }],
    [caseDirectory("save/gzip"), { maxBytes: 10 }],
  ]) {
    const elements = (await openSnapshot(directory, options)).elements();
    await assert.rejects(toArray(elements), { code: "TOO_LARGE", message: /option maxBytes/ });
  }
});

test("the components of an element cannot each claim the whole limit", async () => {
  const claim = TensorProto.encode(TensorProto.create({ dtype: DT_INT64, tensorShape: { dim: [{ size: 2 ** 26 }] } }));
  const record = join(...Array(100).fill(field(1, claim)));
  for (const directory of [
    spoiled(shardedDirectory([[]], { dtype: Array(100).fill(DT_INT64) }), () => frame(claim)),
    spoiled(caseDirectory("legacy/none"), () => join(uint64(record.length), record)),
  ]) {
    assert.equal((await read(directory)).error.code, "TOO_LARGE");
  }
});

test("a given compression overrides the detection", async () => {
  assert.equal((await read(caseDirectory("save/gzip"), { compression: "gzip" })).values.length, 6);
  assert.match((await read(caseDirectory("save/gzip"), { compression: "" })).error.message, /found GZIP data/);
});

test.run();
