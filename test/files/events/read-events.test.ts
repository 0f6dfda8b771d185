import assert from "node:assert/strict";
import { test } from "uvu";
import { readEvents, readScalars, writeRecords } from "../../../src/files/index.ts";
import { localFile } from "../../../src/fs/index.ts";
import { DataClass, Event, tensorFromProto, tensorToProto } from "../../../src/index.ts";
import { hex, utf8 } from "../../support/bytes.ts";
import { casePath, casesOf } from "../../support/cases.ts";
import { drain, streamBytes, toArray } from "../../support/iterate.ts";
import { protoJson } from "../../support/meta-graph-json.ts";
import { tensorJson } from "../../support/tensor-json.ts";
import { float32 } from "../../support/tensors.ts";

const TENSOR_FORM = hex("10012a1e0a1c0a0178420a0801120022040000003f4a0b0a090a077363616c617273");
const SIMPLE_FORM = hex("10012a0a0a080a0178150000003f");

const eventOf = (value) => Event.encode(Event.create({ what: { case: "summary", value: { value: [value] } } }));
const tensorValue = (tag, tensor, metadata?) => ({
  tag,
  metadata,
  value: { case: "tensor", value: tensorToProto(tensor) },
});
const plugin = (pluginName) => ({ pluginData: { pluginName } });

async function pointsOf(...values) {
  const scalars = await toArray(readScalars(writeRecords(values.map(eventOf))));
  return scalars.map(({ tag, value }) => `${tag}=${value}`);
}

for (const { name, path, events, tensors } of casesOf("events")) {
  test(`readEvents reads what TensorFlow does from ${name}`, async () => {
    const found = await toArray(readEvents(localFile(path)));
    assert.deepEqual(
      found.map((event) => protoJson(Event, event)),
      events,
    );
    const logged = found.flatMap(({ step, what }) =>
      (what.case === "summary" ? what.value.value : [])
        .filter(({ value }) => value.case === "tensor")
        .map(({ tag, value }) => ({ step: `${step}`, tag, tensor: tensorJson(tensorFromProto(value.value)) })),
    );
    assert.deepEqual(logged, tensors);
  });
}

test("readScalars picks the scalars out of TensorFlow's logs", async () => {
  const found = [];
  for (const { path } of casesOf("events")) found.push(...(await toArray(readScalars(localFile(path)))));
  assert.deepEqual(
    found.map(({ tag, step, value }) => [tag, step, value]),
    [
      ["loss", 1n, 0.5],
      ["train/loss", 0n, 0.5],
      ["train/loss", 1n, NaN],
      ["train/loss", 2n ** 53n + 1n, -Infinity],
    ],
  );
});

test("readScalars gives the same point for the tensor form and the old form", async () => {
  const point = { tag: "x", step: 1n, wallTime: 0, value: 0.5 };
  assert.deepEqual(await toArray(readScalars(writeRecords([TENSOR_FORM, SIMPLE_FORM]))), [point, point]);
});

test("readScalars takes one number of any real dtype, and a zero", async () => {
  const points = await pointsOf(
    tensorValue("double", { dtype: "float64", shape: [], data: Float64Array.of(0.1) }),
    tensorValue("long", { dtype: "int64", shape: [1], data: BigInt64Array.of(-3n) }),
    tensorValue("half", { dtype: "float16", shape: [], data: Uint16Array.of(0x3c00) }),
    tensorValue("vector", float32(1, 2)),
    tensorValue("text", { dtype: "string", shape: [], data: [utf8("1")] }),
    { nodeName: "untagged", value: { case: "simpleValue", value: 0 } },
  );
  assert.deepEqual(points, ["double=0.1", "long=-3", "half=1", "untagged=0"]);
});

test("readScalars remembers which plugin a tag's first value named", async () => {
  const points = await pointsOf(
    tensorValue("loss", float32(1), plugin("scalars")),
    tensorValue("settings", float32(2), plugin("hparams")),
    tensorValue("custom", float32(3), { ...plugin("mine"), dataClass: DataClass.DATA_CLASS_SCALAR }),
    ...["loss", "settings", "custom"].map((tag) => tensorValue(tag, float32(4))),
  );
  assert.deepEqual(points, ["loss=1", "custom=3", "loss=4", "custom=4"]);
});

test("readScalars yields what a growing file holds so far, and resumes there", async () => {
  const whole = await streamBytes(writeRecords([TENSOR_FORM, SIMPLE_FORM]));
  const cursor = { offset: 0 };
  const { values, error } = await drain(readScalars(whole.subarray(0, -3), { cursor }));
  assert.deepEqual([values.length, error.code], [1, "TRUNCATED"]);
  assert.equal((await toArray(readScalars(whole, { cursor }))).length, 1);
});

test("readEvents and readScalars refuse records that are no events", async () => {
  for (const read of [readEvents, readScalars]) {
    await assert.rejects(toArray(read(localFile(casePath("example/batch")))), {
      record: 0,
      message: /expected an Event/,
    });
    await assert.rejects(toArray(read(writeRecords([SIMPLE_FORM, hex("2a05")]))), { code: "BAD_FORMAT", record: 1 });
  }
  assert.equal((await toArray(readEvents(writeRecords([hex("09000000000000f03f 7a00")])))).length, 1);
});

test.run();
