import { test } from "uvu";
import {
  eventWriter,
  memoryDirectory,
  openCheckpoint,
  openMemmapped,
  readScalars,
  toMemmapped,
  writeCheckpoint,
} from "../../src/files/index.ts";
import {
  DataType,
  Example,
  exampleFrom,
  exampleParser,
  GraphDef,
  SavedTensorSlices,
  TensorProto,
  TrackableObjectGraph,
  tensorFromProto,
  tensorToProto,
} from "../../src/index.ts";
import { field, hex, join, repeat, utf8 } from "../support/bytes.ts";
import { blockOf, readEvery, shapeProto, tableOf } from "../support/checkpoints.ts";
import { toArray } from "../support/iterate.ts";
import { assertLinear } from "../support/scaling.ts";
import { constNode, float32 } from "../support/tensors.ts";

const namesOf = (size) => Array.from({ length: size }, (_, index) => `v${String(index).padStart(6, "0")}`);

async function written(tensors) {
  const directory = memoryDirectory();
  await writeCheckpoint(directory, "c", tensors);
  return directory;
}

const readAll = async (directory) => readEvery(await openCheckpoint(directory));

test("tensorFromProto is linear in the values that it fills in", async () => {
  const make = (size) => TensorProto.create({ dtype: DataType.DT_INT64, tensorShape: shapeProto(size), int64Val: [1] });
  await assertLinear(500_000, make, tensorFromProto);
});

test("exampleParser is linear in the records, and in the parts of one record", async () => {
  const parse = exampleParser({ a: { dtype: "int64" }, b: { dtype: "string", shape: [-1] } });
  const record = Example.encode(exampleFrom({ a: [1n, 300n], b: "text" }));
  const inParts = (size) => [field(1, field(1, field(1, utf8("a")), repeat(field(2, hex("1a020801")), size)))];
  await assertLinear(20_000, (size) => Array(size).fill(record), parse);
  await assertLinear(5_000, (size) => [repeat(record, size)], parse);
  await assertLinear(5_000, inParts, parse);
});

test("writeCheckpoint and read are linear in the tensors, and in the strings of one", async () => {
  const manyTensors = (size) => namesOf(size).map((name) => [name, float32(1)]);
  const manyStrings = (size) => ({ s: { dtype: "string", shape: [size], data: namesOf(size).map(utf8) } });
  for (const make of [manyTensors, manyStrings])
    await assertLinear(2_000, make, async (input) => readAll(await written(input)));
});

test("read is linear in the tensors of a V1 block", async () => {
  const encode = (init) => SavedTensorSlices.encode(SavedTensorSlices.create(init));
  function make(size) {
    const tensor = namesOf(size).map((name) => ({ name, type: DataType.DT_FLOAT, slice: [{}] }));
    const value = encode({ data: { data: { floatVal: [1] } } });
    const rows = namesOf(size).map((name) => [join(hex("00"), utf8(name), hex("0001 00")), value]);
    return memoryDirectory({ model: tableOf(blockOf([["", encode({ meta: { tensor } })], ...rows])) });
  }
  await assertLinear(1_000, make, readAll);
});

test("keyOf is linear in the children of one object, if each is looked up", async () => {
  function make(size) {
    const children = namesOf(size).map((localName) => ({ localName }));
    const graph = TrackableObjectGraph.encode(TrackableObjectGraph.create({ nodes: [{ children }] }));
    return Promise.all([
      written({ _CHECKPOINTABLE_OBJECT_GRAPH: { dtype: "string", shape: [], data: [graph] } }),
      namesOf(size),
    ]);
  }
  await assertLinear(3_000, make, async ([directory, names]) => {
    const checkpoint = await openCheckpoint(directory);
    for (const name of names) await checkpoint.keyOf(name);
  });
});

test("eventWriter and readScalars are linear in the events", async () => {
  await assertLinear(2_000, namesOf, async (tags) => {
    const directory = memoryDirectory();
    const writer = eventWriter(directory);
    for (const tag of tags) writer.scalar(tag, 1, 0);
    await writer.close();
    return toArray(readScalars([...directory.files.values()][0]));
  });
});

test("toMemmapped and tensor are linear in the constants", async () => {
  const make = (size) =>
    GraphDef.create({ node: namesOf(size).map((name) => constNode(name, tensorToProto(float32(1)))) });
  await assertLinear(1_000, make, async (graph) => {
    const opened = await openMemmapped(toMemmapped(graph, { minBytes: 1 }));
    for (const { name } of graph.node) await opened.tensor(name);
  });
});

test.run();
