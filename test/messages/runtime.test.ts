// What TensorFlow and TensorBoard wrote as they ran, as fixtures/make_runtime.py recorded it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "uvu";
import { readRecords } from "../../src/files/index.ts";
import { codecFor, exampleValues, tensorFromProto, toJson } from "../../src/index.ts";
import { FileDescriptorSet } from "../../src/schema/descriptors/index.ts";
import { ExampleListWithContext, PredictionLog } from "../../src/serving/index.ts";
import { fixturePath, readBytes } from "../support/files.ts";

for (const line of readFileSync(fixturePath("sessions/expected.jsonl"), "utf8").trim().split("\n")) {
  const { file, type, json } = JSON.parse(line);
  test(`${file} reads as it does in Python, with no field unknown`, () => {
    const codec = codecFor(type);
    const bytes = readBytes(fixturePath(`sessions/${file}`));
    const message = codec.decode(bytes, { discardUnknown: true });
    assert.deepEqual(toJson(codec, message), json);
    assert.deepEqual(codec.encode(message), bytes);
  });
}

async function recordsOf(codec, file) {
  const messages = [];
  for await (const record of readRecords(readBytes(fixturePath(file)))) messages.push(codec.decode(record));
  return messages;
}

test("a warm-up file holds PredictionLogs", async () => {
  const [predict, classify] = await recordsOf(PredictionLog, "serving/tf_serving_warmup_requests");
  const x = tensorFromProto(predict.logType.value.request.inputs.get("x"));
  assert.deepEqual(x, { dtype: "float32", shape: [1, 2], data: Float32Array.of(1, 2) });
  assert.equal(classify.logType.case, "classifyLog");
});

test("ranking records are ExampleListWithContexts", async () => {
  const lists = await recordsOf(ExampleListWithContext, "serving/ranking.tfrecord");
  const values = lists.flatMap(({ context, examples }) =>
    [context, ...examples].map((each) => exampleValues(each).x[0]),
  );
  assert.deepEqual(values, [1, 1.25, 1.5, 2, 2.25, 2.5]);
});

test("FileDescriptorSet writes again, byte for byte, what protoc and protobuf-es wrote", () => {
  for (const file of ["tensorflow.binpb", "more.binpb", "protobuf/descriptor.binpb"]) {
    const bytes = readBytes(fixturePath(file));
    assert.deepEqual(FileDescriptorSet.encode(FileDescriptorSet.decode(bytes, { discardUnknown: true })), bytes);
  }
});

test.run();
