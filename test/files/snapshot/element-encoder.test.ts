import assert from "node:assert/strict";
import { test } from "uvu";
import { memoryDirectory, openSnapshot, saveSnapshot } from "../../../src/files/index.ts";
import { floats, INT64_SPEC, int64, int64s, mixedElement } from "../../support/elements.ts";
import { toArray } from "../../support/iterate.ts";

const { ragged, sparse } = mixedElement(1);
const loop = [];
loop.push(loop);

async function roundTrip(elements, options) {
  const directory = memoryDirectory();
  await saveSnapshot(directory, elements, options);
  return openSnapshot(directory);
}

test("the inferred spec leaves open what differs between elements", async () => {
  const shapeOf = async (...elements) => (await roundTrip(elements)).elementSpec.shape;
  assert.deepEqual(await shapeOf(floats([1, 2], [1, 2]), floats([3, 4], [1, 2])), [1, 2]);
  assert.deepEqual(await shapeOf(floats([1, 2], [1, 2]), floats([], [0, 2])), [-1, 2]);
  assert.equal(await shapeOf(floats([1], []), floats([1]), floats([1], [])), undefined);
});

test("a dict may have any keys", async () => {
  const element = Object.fromEntries(["dtype", "kind", "__proto__", ""].map((key, index) => [key, int64(index)]));
  assert.deepEqual(await toArray((await roundTrip([element])).elements()), [element]);
});

test("a producer may reuse its tensor", async () => {
  function* reusing(tensor) {
    for (; tensor.data[0] < 3n; tensor.data[0]++) yield tensor;
  }
  assert.deepEqual(await toArray((await roundTrip(reusing(int64(0)))).elements()), [0, 1, 2].map(int64));
});

for (const [what, elements, message, elementSpec] of [
  ["a plain number", [{ x: 1 }], /^elements\[0\]\["x"\]: expected a tensor/],
  ["no tensor at all", [[null]], /at least one tensor/],
  ["data that does not fill its shape", [floats([1], [2])], /2 values/],
  ["a change of dtype", [int64(1), floats([1], [])], /^elements\[1\]: expected int64 \[\], found float32/],
  ["a change of kind", [int64(1), [int64(1)]], /expected the kind tensor, found tuple/],
  ["a change of keys", [{ a: int64(1) }, { b: int64(1) }], /expected the keys a, found b/],
  ["a shape against the given spec", [int64s([1])], /expected int64 \[\], found int64 \[1\]/, INT64_SPEC],
  ["an empty first optional", [{ kind: "optional", value: undefined }], /the option elementSpec/],
  ["no row splits", [{ ...ragged, rowSplits: [] }], /one or more tensors/],
  ["row splits that fall", [{ ...ragged, rowSplits: [int64s([0, 3, 2])] }], /rise from 0 to 2/],
  ["a change of ragged rank", [ragged, { ...ragged, rowSplits: [int64s([0, 2])] }], /expected 2 of int64, found 1/],
  ["sparse values that are no vector", [{ ...sparse, values: int64(1) }], /values: expected a vector/],
  ["a dense shape that is no vector", [{ ...sparse, denseShape: int64(1) }], /expected an int64 vector/],
  ["too few sparse indices", [{ ...sparse, indices: int64s([], [0, 2]) }], /expected int64 \[1, 2\]/],
  ["an element that holds itself", [loop], /nested deeper/],
  ["a spec of no known kind", [], /options.elementSpec/, { dtype: "int64" }],
  ["a spec of no known dtype", [], /a dtype such as/, { ...INT64_SPEC, dtype: "long" }],
  ["a spec with a bad shape", [], /expected a shape/, { ...INT64_SPEC, shape: [-2] }],
]) {
  test(`saveSnapshot refuses ${what}, and writes nothing`, async () => {
    const directory = memoryDirectory();
    await assert.rejects(saveSnapshot(directory, elements, { elementSpec }), { name: "EncodeError", message });
    assert.equal(directory.files.size, 0);
  });
}

test.run();
