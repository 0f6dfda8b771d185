import assert from "node:assert/strict";
import { test } from "uvu";
import { memoryDirectory, openSnapshot, saveSnapshot } from "../../../src/files/index.ts";
import { readRagged, readSparse } from "../../../src/files/snapshot/composite.ts";
import { localDirectory } from "../../../src/fs/index.ts";
import { DataType, StructuredValue, tensorToProto, VariantTensorDataProto } from "../../../src/index.ts";
import { verify } from "../../../src/inspect/index.ts";
import { floats, int64s } from "../../support/elements.ts";
import { fixturePath } from "../../support/files.ts";
import { toArray } from "../../support/iterate.ts";

const variant = (typeName, tensors) => VariantTensorDataProto.create({ typeName, tensors: tensors.map(tensorToProto) });
const component = (shape, data) => ({ dtype: "variant", shape, data });
const raggedOf = (shape, ...parts) =>
  component(
    shape,
    parts.map((tensors) => variant("RaggedTensorVariant", tensors)),
  );
const sparseOf = (shape, ...parts) =>
  component(
    shape,
    parts.flat().map((part) => variant("tensorflow::Tensor", [part])),
  );
const raggedSpec = (raggedRank, shape) => ({
  kind: "ragged",
  dtype: "float32",
  shape,
  raggedRank,
  rowSplitsDtype: "int64",
});
const sparseSpec = (shape) => ({ kind: "sparse", dtype: "float32", shape });

const ROW = [floats([1, 2])];
const POINT = [int64s([1], [1, 1]), floats([5]), int64s([2])];

for (const name of ["ragged_batches", "ragged_values", "sparse_batches", "batches_of_batches"]) {
  test(`saveSnapshot takes the elements of save/${name} with their spec`, async () => {
    const snapshot = await openSnapshot(localDirectory(fixturePath(`cases/save/${name}`)));
    const directory = memoryDirectory();
    await saveSnapshot(directory, snapshot.elements(), { elementSpec: snapshot.elementSpec });
    const copy = await openSnapshot(directory);
    assert.deepEqual(copy.elementSpec, snapshot.elementSpec);
    assert.deepEqual(await toArray(copy.elements()), await toArray(snapshot.elements()));
  });
}

test("saveSnapshot holds rows to a size that the spec gives a ragged dimension", async () => {
  const element = { kind: "ragged", values: floats([1, 2, 3, 4]), rowSplits: [int64s([0, 1, 4])] };
  await assert.rejects(saveSnapshot(memoryDirectory(), [element], { elementSpec: raggedSpec(1, [2, 2]) }), {
    message: /expected float32 \[2, 2\], found float32 \[2, -1\]/,
  });
});

test("the single values of a ragged tensor, whose ragged rank is -1, are plain tensors", async () => {
  const directory = memoryDirectory();
  await saveSnapshot(directory, [floats([7], [])], { elementSpec: raggedSpec(-1, []) });
  assert.deepEqual(await toArray((await openSnapshot(directory)).elements()), [floats([7], [])]);
});

test("an empty batch, as Dataset.rebatch makes one, has the sizes of the spec", () => {
  assert.deepEqual(readRagged(raggedOf([0]), raggedSpec(2, [-1, -1, -1, 3]), {}), {
    kind: "ragged",
    values: floats([], [0, 3]),
    rowSplits: [int64s([0]), int64s([0])],
  });
  assert.deepEqual(readRagged(raggedOf([2, 0]), raggedSpec(2), {}).rowSplits, [int64s([0, 0, 0]), int64s([0])]);
  assert.deepEqual(readRagged(raggedOf([0]), raggedSpec(0, [-1, 3]), {}), floats([], [0, 3]));
  assert.deepEqual(readSparse(sparseOf([0]), sparseSpec([-1, 4]), {}), {
    kind: "sparse",
    indices: int64s([], [0, 2]),
    values: floats([]),
    denseShape: int64s([0, 4]),
  });
});

test("a sparse value takes the sizes that its spec knows", () => {
  assert.deepEqual(readSparse(sparseOf([1, 3], POINT), sparseSpec([-1, 9]), {}).denseShape, int64s([1, 9]));
});

const twice = raggedOf([1], ROW).data[0];

for (const [what, value, spec, message] of [
  [
    "rows of two shapes",
    raggedOf([2], [floats([1], [1, 1])], [floats([1, 2], [1, 2])]),
    raggedSpec(1),
    /\[1\] and \[2\]/,
  ],
  ["plain values of two shapes", raggedOf([2], ROW, [floats([1])]), raggedSpec(0), /\[2\] and \[1\]/],
  ["a scalar for a row", raggedOf([1], [floats([1], [])]), raggedSpec(1), /found a scalar/],
  ["more batches than ragged dimensions", raggedOf([1, 1], ROW), raggedSpec(1), /dimensions of batch/],
  ["a part of another ragged rank", raggedOf([1], ROW), raggedSpec(2), /expected an element of/],
  ["row splits past the values", raggedOf([1], [int64s([0, 3]), ...ROW]), raggedSpec(2), /rise from 0 to 2/],
  ["a shape against the spec", raggedOf([1], ROW), raggedSpec(1, [1, 3]), /expected a value of float32 \[1, 3\]/],
  ["a variant that was left out", component([2], [twice, twice]), raggedSpec(1), /found fewer/],
  ["sparse parts in another shape", sparseOf([3, 1], POINT), sparseSpec(), /\[\.\.\., 3\]/],
  ["a sparse batch under the spec of one part", sparseOf([1, 3], POINT), sparseSpec([2]), /found float32 \[1, 2\]/],
  ["too few sparse indices", sparseOf([1, 3], POINT.with(1, floats([1, 2]))), sparseSpec(), /indices/],
  [
    "sparse parts of two ranks",
    sparseOf([2, 3], POINT, [int64s([], [0, 2]), floats([]), int64s([1, 1])]),
    sparseSpec(),
    /one shape/,
  ],
]) {
  test(`reading refuses ${what}`, () => {
    const read = spec.kind === "ragged" ? readRagged : readSparse;
    assert.throws(() => read(value, spec, {}), { name: "FileError", code: "BAD_FORMAT", message });
  });
}

test("reading refuses an empty batch that claims gigabytes of row splits", () => {
  assert.throws(() => readRagged(raggedOf([2 ** 40, 0]), raggedSpec(2), {}), { code: "TOO_LARGE" });
});

test("a spec of an unknown class, such as an ExtensionType, stands for the tensors in it", async () => {
  const directory = memoryDirectory();
  const element = [int64s([7]), floats([1])];
  await saveSnapshot(directory, [element]);
  const field = (dtype) => ({ kind: { case: "tensorSpecValue", value: { dtype, shape: { dim: [{ size: 1 }] } } } });
  const typeState = {
    kind: { case: "tupleValue", value: { values: [DataType.DT_INT64, DataType.DT_FLOAT].map(field) } },
  };
  const value = { typeSpecClass: 13, typeSpecClassName: "shop.Order.Spec", typeState };
  const spec = StructuredValue.encode(StructuredValue.create({ kind: { case: "typeSpecValue", value } }));
  for (const path of [...directory.files.keys()]) if (path.endsWith("dataset_spec.pb")) directory.files.set(path, spec);
  assert.deepEqual(await toArray((await openSnapshot(directory)).components()), [element]);
  assert.equal((await verify(directory)).result, "sound");
});

test.run();
