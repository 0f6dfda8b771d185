import assert from "node:assert/strict";
import { test } from "uvu";
import { DataType, Example, exampleFrom, TensorProto } from "../../../src/index.ts";
import { hex, join, utf8 } from "../../support/bytes.ts";
import { casePath, casesOf } from "../../support/cases.ts";
import { fails, fileWith, folderWith, jsonLines, recordsOf, succeeds, tfwire } from "../../support/command.ts";
import { readBytes } from "../../support/files.ts";
import { blobJson } from "../../support/tensor-json.ts";

const lines = async (...args) => jsonLines((await succeeds(["cat", ...args])).stdout);
const bytesOf = (json) => (typeof json === "string" ? utf8(json) : Buffer.from(json.base64, "base64"));
const example = (values) => Example.encode(exampleFrom(values));
const INTEGERS = ["-9223372036854775808", "-9007199254740993", "-1", "0", "9007199254740993", "9223372036854775807"];

test("cat prints the records that TensorFlow reads, in every compression", async () => {
  for (const { name, path, records } of casesOf("tfrecord").filter(({ name }) => !name.includes("oversize"))) {
    const { stdout } = await tfwire(["cat", path]);
    assert.deepEqual(jsonLines(stdout).map(bytesOf).map(blobJson), records, name);
  }
});

test("cat keeps 64-bit integers, odd floats and bytes that are not UTF-8", async () => {
  assert.deepEqual(await lines(casePath("example/batch"), "--limit", "1"), [
    {
      b: ["", "plain", { base64: "//4A" }, "hé😀", "x".repeat(130)],
      f: [1.5, -0, "NaN", "Infinity", "-Infinity", 0.1],
      i: INTEGERS,
    },
  ]);
});

test("cat keeps a SequenceExample's lists, even when told that it is an Example", async () => {
  const path = fileWith(await recordsOf([hex("12160a140a0173120f0a051a030a01010a061a040a020203")]));
  const expected = [{ context: {}, featureLists: { s: [["1"], ["2", "3"]] } }];
  assert.deepEqual(await lines(path), expected);
  assert.deepEqual(await lines(path, "--type", "example"), expected);
});

test("cat prints a feature called __proto__", async () => {
  const path = fileWith(await recordsOf([example({ ["__proto__"]: 1 })]));
  assert.equal((await succeeds(["cat", path])).stdout, '{"__proto__":[1]}\n');
});

test("cat prints ProtoJSON with --proto, and whole records with --type bytes", async () => {
  const path = fileWith(await recordsOf([example({ a: 1n })]));
  assert.deepEqual(await lines(path, "--proto"), [{ features: { feature: { a: { int64List: { value: ["1"] } } } } }]);
  assert.deepEqual((await lines(path, "--type", "bytes")).map(bytesOf), [example({ a: 1n })]);
});

test("cat warns once that it leaves unknown fields out", async () => {
  const record = join(example({ a: 1 }), hex("f80101"));
  const { stdout } = await fails(
    ["cat", fileWith(await recordsOf([record, record])), "-t", "Example"],
    0,
    /record 0 has 1 unknown field/,
  );
  assert.equal(jsonLines(stdout).length, 2);
});

test("cat prints events as ProtoJSON", async () => {
  for (const { path, events } of casesOf("events")) {
    assert.deepEqual(
      (await lines(path)).map((event) => event.wallTime),
      events.map((event) => event.wall_time),
    );
  }
});

test("cat prints each TensorProto with its dtype and shape", async () => {
  for (const { path, tensors } of casesOf("tensor_protos").filter(({ origin }) => origin === "tensorflow")) {
    const found = (await lines(path)).map(({ dtype, shape }) => [dtype, shape]);
    assert.deepEqual(
      found,
      tensors.map(({ tensor }) => [tensor.dtype, tensor.shape]),
    );
  }
});

test("cat prints a resource handle as ProtoJSON", async () => {
  const tensor = TensorProto.create({
    dtype: DataType.DT_RESOURCE,
    tensorShape: {},
    resourceHandleVal: [{ name: "v" }],
  });
  const path = fileWith(await recordsOf([TensorProto.encode(tensor)]));
  assert.deepEqual(await lines(path), [{ dtype: "resource", shape: [], values: { name: "v" } }]);
});

test("cat stops at damage, or with --skip-damaged reports it and goes on", async () => {
  const path = casePath("tfrecord/bad_data");
  assert.equal(jsonLines((await fails(["cat", path], 1, /record 2, byte 37/)).stdout).length, 2);
  const { status, stdout, stderr } = await tfwire(["cat", path, "--skip-damaged"]);
  assert.deepEqual([status, jsonLines(stdout).length], [1, 4]);
  assert.match(stderr, /record 2, byte 37.*\n.*skipped 1 damaged part\n$/);
  await fails(["cat", casePath("example/odd")], 1, /record 12: Example/);
});

test("cat reads compressed records that come a byte at a time", async () => {
  async function* trickle() {
    for (const byte of readBytes(casePath("tfrecord/basic_gzip"))) yield Uint8Array.of(byte);
  }
  const { stdout } = await succeeds(["cat", "-"], { stdin: trickle() });
  assert.deepEqual(jsonLines(stdout), await lines(casePath("tfrecord/basic_none")));
});

test("cat joins the shards in a folder, and leaves out other files", async () => {
  const [a, b] = await Promise.all([1, 2].map((x) => recordsOf([example({ x })])));
  const folder = folderWith({ "part-1": b, "part-0": a, _SUCCESS: "", "notes.txt": "Hello" });
  assert.deepEqual(await lines(folder), [{ x: [1] }, { x: [2] }]);
  assert.deepEqual(await lines(folder, "--limit", "0"), []);
  await fails(["cat", folderWith({})], 1, /expected TFRecord files, found an empty folder/);
});

test("cat prints a snapshot's elements in their own structure", async () => {
  const [element] = await lines(casePath("save/nested"));
  const sparse = {
    indices: [
      ["0", "1"],
      ["1", "2"],
    ],
    values: [2.5, -1],
    denseShape: ["2", "3"],
  };
  assert.deepEqual(element.a, [[[[1], [2, 3]], []], sparse]);
  assert.deepEqual([element.b.z, element.B, element[9], element[10], element.maybe], [1, null, [], true, 4]);
  assert.deepEqual([element.Ａ, element["😀"]], [[1, 2], 0.5]);
  assert.deepEqual(await lines(casePath("save/ragged_rows")), [["a", { base64: "/w==" }], [], ["c"]]);
  assert.deepEqual(
    (await lines(casePath("legacy/gzip"))).map(([first]) => first),
    INTEGERS,
  );
});

test("cat refuses a failed snapshot without --allow-unfinished", async () => {
  await fails(["cat", casePath("distributed/failed")], 1, /the snapshot failed/);
  assert.deepEqual(await lines(casePath("distributed/failed"), "--allow-unfinished"), []);
});

for (const [path, name, expected] of [
  ["checkpoint/dtypes", "int64", [INTEGERS.slice(0, 3), INTEGERS.slice(3)]],
  ["checkpoint/dtypes/model", "scalar", [0.25]],
  ["checkpoint/dtypes/model.index", "empty", []],
  ["checkpoint/objects", "model/table/a.Sb..c", INTEGERS],
  ["saved_model/tf2", "weights", [2, 3]],
  [
    "saved_model/tf1",
    "partitioned",
    [
      [0, 1],
      [2, 3],
      [4, 5],
      [10, 11],
      [12, 13],
    ],
  ],
  ["memmapped/package", "ids_1.x", INTEGERS],
]) {
  test(`cat prints the rows of ${name} in ${path}`, async () =>
    assert.deepEqual(await lines(casePath(path), name), expected));
}

test("cat finds the checkpoint in a training run's folder", async () => {
  const names = ["model.index", "model.data-00000-of-00001"];
  const files = Object.fromEntries(names.map((name) => [name, readBytes(casePath(`checkpoint/dtypes/${name}`))]));
  const [variant] = await lines(folderWith({ ...files, "notes.txt": "Hello" }), "variant", "-n", "1");
  assert.deepEqual(variant.tensors[0].intVal, [1]);
});

test("cat says what it needs where it cannot print", async () => {
  await fails(["cat", casePath("saved_model/tf2")], 2, /name the tensor.* Variable/);
  await fails(["cat", casePath("memmapped/package")], 2, /name the tensor.* weights/);
  await fails(["cat", casePath("saved_model/tf2"), "bias"], 1, /found "bias"/);
  await fails(["cat", casePath("example/batch"), "f"], 1, /expected named tensors/);
  await fails(["cat", casePath("graph/graph.pbtxt")], 1, /found a GraphDef .*tfwire decode/);
});

test.run();
