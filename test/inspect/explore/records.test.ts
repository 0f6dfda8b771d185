import assert from "node:assert/strict";
import { test } from "uvu";
import { FileError, memoryDirectory, saveSnapshot } from "../../../src/files/index.ts";
import { SequenceExample, sequenceExampleFrom, TensorProto, tensorToProto } from "../../../src/index.ts";
import { recordsOf } from "../../support/command.ts";
import { explore, rowsAt, TASK, textsOf } from "../../support/explorer.ts";
import { detectionExample, example, png } from "../../support/view-data.ts";

const numbered = (count, first = 0) =>
  Array.from({ length: count }, (_, at) => example({ id: BigInt(first + at), name: `n${at % 2}` }));
const ids = ({ items }) => items.map(({ fields, problem }) => problem ?? Number(fields[0].text));
const firstOf = async (record) => (await explore("f", { f: await recordsOf([record]) }).record(0, TASK)).record;
const tensor = (dtype, shape, data) => ({ dtype, shape, data });

test("records are numbered across shards of any compression, and each knows its place", async () => {
  const explorer = explore("", {
    "a-00000-of-00003": await recordsOf(numbered(20)),
    "a-00001-of-00003": await recordsOf([]),
    "a-00002-of-00003": await recordsOf(numbered(20, 20), { compression: "GZIP" }),
  });
  assert.equal((await explorer.page(0, TASK)).total, undefined);
  assert.equal(await explorer.quickCount(undefined, TASK), 40);
  assert.deepEqual(ids(await explorer.page(37, TASK)), [37, 38, 39]);
  const { record } = await explorer.record(21, TASK);
  assert.deepEqual(
    [textsOf(record.fields), record.file, record.byte],
    [{ id: "21", name: "n1" }, "a-00002-of-00003", 16 + record.size],
  );
});

test("a large file is read only as far as is asked, and entered again near the place", async () => {
  const block = await recordsOf(Array.from({ length: 16 }, () => new Uint8Array(2 ** 16 - 16)));
  let fetched = 0;
  function read(offset, length) {
    const part = block.subarray(offset % block.length).subarray(0, length);
    fetched += part.length;
    return part;
  }
  const explorer = explore("f", { f: { size: 64 * block.length, read } });
  await explorer.page(0, TASK);
  assert.equal(await explorer.quickCount(undefined, TASK), undefined);
  assert.ok(fetched < 4 * 2 ** 20, `${fetched} bytes`);
  assert.equal((await explorer.page(Infinity, TASK)).total, 1024);
  fetched = 0;
  assert.equal((await explorer.page(700, TASK)).items[0].byte, 700 * 2 ** 16);
  assert.ok(fetched < 8 * 2 ** 20, `${fetched} bytes`);
});

test("damage is a row, with the number that verify gives it", async () => {
  const file = await recordsOf(numbered(4));
  file[file.length / 4 + 20] ^= 1;
  const explorer = explore("f", { f: file.subarray(0, -3) });
  const [first, damaged, third, cut] = ids(await explorer.page(0, TASK));
  assert.deepEqual([first, third], [0, 2]);
  assert.match(damaged, /^f, record 1, byte \d+: expected a record with the checksum/);
  assert.match(cut, /^f, record 3, /);
  assert.deepEqual(
    (await explorer.verify(undefined, TASK)).faults.map(({ record }) => record),
    [1, 3],
  );
  assert.match((await explorer.statistics({ all: false }, TASK)).problem, /record 1/);
});

test("a record of another type and a shard that is none are rows too, but a failed read is an error", async () => {
  const odd = await recordsOf([...numbered(3), Uint8Array.of(10, 99)]);
  const files = { "a-00000-of-00002": odd, "a-00001-of-00002": new TextEncoder().encode("<html>") };
  const { items } = await explore("", files).page(0, TASK);
  assert.deepEqual(textsOf(items[3].fields), { bytes: "\\nc" });
  assert.match(items[3].problem, /record 3/);
  assert.match(items[4].problem, /found a web page/);
  const long = await recordsOf(numbered(40_000));
  function read(offset, length) {
    if (offset > 2 ** 19) throw new FileError("IO", "the disk has gone");
    return long.subarray(offset, offset + length);
  }
  await assert.rejects(explore("f", { f: { size: long.length, read } }).page(Infinity, TASK), /the disk has gone/);
});

test("an image has its boxes, and shares no memory with its record", async () => {
  const { image } = (await firstOf(detectionExample(0))).fields[0];
  assert.equal(image.type, "image/png");
  assert.equal(image.bytes.buffer.byteLength, image.bytes.length);
  assert.deepEqual(image.boxes[0], {
    left: 0.125,
    top: 0.25,
    right: 0.5,
    bottom: 0.75,
    inPixels: false,
    label: "disc",
  });
});

test("boxes may be in pixels, lack an edge, or be those of TensorFlow Datasets", async () => {
  const image = png(1, 1, () => [0, 0, 0]);
  const boxes = async (values) => (await firstOf(example({ image, ...values }))).fields[0].image.boxes;
  const edges = { xmin: [10n, 1n], xmax: [30n, 2n], ymin: [20n, 1n], ymax: [40n] };
  const named = Object.fromEntries(Object.entries(edges).map(([edge, list]) => [`image/object/bbox/${edge}`, list]));
  assert.deepEqual(await boxes({ ...named, "image/object/class/label": [7n, 8n] }), [
    { left: 10, top: 20, right: 30, bottom: 40, inPixels: true, label: "7" },
  ]);
  assert.deepEqual(await boxes({ "objects/bbox": [0.25, 0, 1, 0.5], "objects/label": 3n }), [
    { left: 0, top: 0.25, right: 0.5, bottom: 1, inPixels: false, label: "3" },
  ]);
});

test("a JPEG's EXIF data is hidden, and nothing else of it changes", async () => {
  const jpeg = (first) =>
    new Uint8Array(Buffer.from(`ffd8ffe000040102ffe10008${first}7869660000ffda0002ffe1000445`, "hex"));
  assert.deepEqual((await firstOf(example({ image: jpeg("45") }))).fields[0].image.bytes, jpeg("00"));
});

test("an SVG is text, and so is a word that starts as an image does", async () => {
  const { fields } = await firstOf(example({ a: "<svg/>", b: "BMW models of 1990", c: "a\u202eb" }));
  assert.deepEqual(
    fields.map(({ text, image }) => image ?? text),
    ["<svg/>", "BMW models of 1990", "a\\u202eb"],
  );
});

test("feature lists, ranking lists and tensors open as nested lists, beside the message", async () => {
  const sequence = sequenceExampleFrom({ context: { id: 1n }, featureLists: { steps: [[0.1, 2], [3]] } });
  const explorer = explore("f", { f: await recordsOf([SequenceExample.encode(sequence)]) });
  assert.deepEqual(textsOf((await explorer.record(0, TASK)).record.fields), { id: "1", steps: "[[0.1, 2], 3]" });
  assert.deepEqual(textsOf(await rowsAt(explorer, ["steps", "0"], { index: 0, tree: "fields" })), { 0: "0.1", 1: "2" });
  assert.deepEqual(Object.keys(textsOf(await rowsAt(explorer, [], { index: 0, tree: "message" }))), [
    "context",
    "feature_lists",
  ]);
  const ranking = (await explore("serving/ranking.tfrecord").record(0, TASK)).record;
  assert.match(ranking.fields.at(-1).text, /^\[\{\w+: /);
  const proto = tensorToProto(tensor("complex64", [2], Float32Array.of(1, -2, 0, 3)));
  assert.deepEqual(textsOf((await firstOf(TensorProto.encode(proto))).fields), { tensor: "[1 - 2i, 0 + 3i]" });
});

test("statistics are of a sample until all are asked for", async () => {
  const explorer = explore("", {
    "a-00000-of-00002": await recordsOf(numbered(10_050)),
    "a-00001-of-00002": await recordsOf(numbered(1, 99_999)),
  });
  const sample = await explorer.statistics({ all: false }, TASK);
  assert.equal(sample.sampled, 10_000);
  assert.deepEqual(sample.report.features[0], {
    name: "id",
    dtype: "int64",
    length: { min: 1, max: 1 },
    share: 1,
    min: "0",
    mean: 4999.5,
    max: "9999",
  });
  const { sampled, report } = await explorer.statistics({ all: true }, TASK);
  assert.deepEqual([sampled, report.records, report.features[0].max], [undefined, 10_051, "99999"]);
  assert.deepEqual(report.features[1].commonest[0], { value: "n0", count: 5026 });
});

test("a snapshot's elements are rows of their leaves, with pixels as an image, and have statistics", async () => {
  const directory = memoryDirectory();
  const elements = [0, 1].map((at) => ({
    image: tensor(
      "uint8",
      [8, 8, 3],
      new Uint8Array(192).map((_, byte) => (byte % 3) + 1),
    ),
    pair: [tensor("float64", [2], Float64Array.of(1e300 * at, NaN)), null],
    ragged: {
      kind: "ragged",
      values: tensor("int32", [3], Int32Array.of(1, 2, 3)),
      rowSplits: [tensor("int64", [3], BigInt64Array.of(0n, 2n, 3n))],
    },
    sparse: {
      kind: "sparse",
      indices: tensor("int64", [1, 1], BigInt64Array.of(4n)),
      values: tensor("bool", [1], Uint8Array.of(1)),
      denseShape: tensor("int64", [1], BigInt64Array.of(9n)),
    },
    word: tensor("string", [], [new TextEncoder().encode("cat")]),
  }));
  await saveSnapshot(directory, elements);
  const explorer = explore("", directory);
  assert.equal(await explorer.quickCount(undefined, TASK), 2);
  const [{ image }, ...rest] = (await explorer.page(0, TASK)).items[1].fields;
  assert.deepEqual([image.type, ...image.bytes.subarray(54, 57)], ["image/bmp", 3, 2, 1]);
  assert.deepEqual(textsOf(rest), {
    "pair/0": "[1e+300, NaN]",
    "pair/1": "None",
    ragged: "[[1, 2], [3]]",
    sparse: "{indices: [[4]], values: [true], dense_shape: [9]}",
    word: "cat",
  });
  const { features } = (await explorer.statistics({ all: false }, TASK)).report;
  assert.deepEqual(features[1], {
    name: "pair/0",
    dtype: "float64",
    length: { min: 2, max: 2 },
    share: 1,
    min: 0,
    mean: 5e299,
    max: 1e300,
    notFinite: 2,
  });
  assert.deepEqual(features.at(-1).commonest, [{ value: "cat", count: 2 }]);

  const [path, data] = [...directory.files].find(([name]) => name.endsWith(".snapshot"));
  directory.files.set(path, data.subarray(0, -5));
  const { items } = await explore("", directory).page(0, TASK);
  assert.deepEqual(
    items.map(({ problem }) => !!problem),
    [false, true],
  );
  assert.match((await explore("", directory).statistics({ all: true }, TASK)).problem, /\.snapshot/);
});

test.run();
