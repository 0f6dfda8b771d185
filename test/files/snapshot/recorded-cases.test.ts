import assert from "node:assert/strict";
import { test } from "uvu";
import { openSnapshot, snapshotDataset, UNKNOWN_CARDINALITY } from "../../../src/files/index.ts";
import { encodeSpec } from "../../../src/files/snapshot/spec.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { CardinalityOptions_ComputeLevel, fromJson, StructuredValue } from "../../../src/index.ts";
import { casesOf } from "../../support/cases.ts";
import { elementJson } from "../../support/elements.ts";
import { toArray } from "../../support/iterate.ts";
import { tensorJson } from "../../support/tensor-json.ts";

const FLAVORS = {
  legacy_snapshot: "legacy",
  snapshot: "snapshot",
  saved_dataset: "saved",
  distributed_snapshot: "distributed",
};

async function read(snapshot, options) {
  return (await toArray(snapshot.elements(options))).map((element) => elementJson(element, snapshot.elementSpec));
}

for (const [kind, flavor] of Object.entries(FLAVORS)) {
  for (const recorded of casesOf(kind).filter(({ error }) => error !== "ValueError")) {
    // TensorFlow stumbles at each change of file within a shard.
    const elements = recorded.elements_past_errors ?? recorded.elements;
    test(`openSnapshot reads ${recorded.name} as TensorFlow does`, async () => {
      const snapshot = await openSnapshot(localDirectory(recorded.path));
      assert.equal(snapshot.flavor, flavor);
      assert.deepEqual(await read(snapshot, { cycleLength: recorded.cycle_length }), elements);
      const stored = recorded.stored_shard_by_shard;
      const isIndexed = stored?.[0].tuple !== undefined;
      const byShard = recorded.shard_by_shard ?? recorded.chunk_by_chunk ?? stored ?? elements;
      assert.deepEqual(await read(snapshot), isIndexed ? elements : byShard);
      const count = await snapshot.cardinality(CardinalityOptions_ComputeLevel.CARDINALITY_COMPUTE_MODERATE);
      assert.ok([elements.length, UNKNOWN_CARDINALITY].includes(count));
      if (recorded.cardinality >= 0) assert.equal(await snapshot.cardinality(), Number(recorded.cardinality));
    });
  }
}

for (const { name, path, stored_shard_by_shard: stored } of casesOf("snapshot")) {
  test(`components gives all that ${name} stores`, async () => {
    const snapshot = await openSnapshot(localDirectory(path));
    const lists = await toArray(snapshot.components({ cycleLength: 1 }));
    assert.deepEqual(
      lists.map((list) => list.map(tensorJson)),
      stored.map((element) => element.tuple ?? [element]),
    );
  });
}

for (const { name, path, element_spec: spec } of casesOf("saved_dataset")) {
  test(`the element spec of ${name} is written back as TensorFlow wrote it`, async () => {
    const { elementSpec } = await openSnapshot(localDirectory(path));
    assert.deepEqual(StructuredValue.decode(encodeSpec(elementSpec)), fromJson(StructuredValue, spec));
  });
}

for (const { name, path, attrs, elements } of casesOf("legacy_snapshot").filter(({ attrs }) => attrs.snapshot_name)) {
  test(`snapshotDataset reads ${name}, given the op's attributes`, async () => {
    const options = { snapshotName: attrs.snapshot_name, compression: attrs.compression ?? "" };
    const { elementSpec } = await openSnapshot(localDirectory(path));
    const cached = await toArray(snapshotDataset(assert.fail, localDirectory(path), options));
    assert.deepEqual(
      cached.map((element) => elementJson(element, elementSpec)),
      elements,
    );
  });
}

for (const { name, path } of casesOf("distributed_snapshot").filter(({ error }) => error)) {
  test(`openSnapshot tells why ${name} failed`, async () => {
    await assert.rejects(openSnapshot(localDirectory(path)), { code: "UNFINISHED", message: /failed with [A-Z_]+: ./ });
  });
}

test.run();
