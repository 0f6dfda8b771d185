import assert from "node:assert/strict";
import { test } from "uvu";
import { exampleFrom, tensorFrom, tensorToProto } from "../../../src/index.ts";
import { ExampleListWithContext, PredictionLog } from "../../../src/messages/serving/index.ts";
import { fileWith, inspected, jsonLines, recordsOf, succeeds } from "../../support/command.ts";

const fileOf = async (codec, messages) =>
  fileWith(await recordsOf(messages.map((each) => codec.encode(codec.create(each)))));
const modelSpec = { name: "m", signatureName: "s" };
const tensor = tensorToProto(tensorFrom([[1, 2]]));
const input = { kind: { case: "exampleList", value: { examples: [exampleFrom({ word: "a" })] } } };
const predict = { modelSpec, inputs: new Map([["x", tensor]]) };

for (const [method, request, inputs] of [
  ["predict", predict, ["x: float32 [1, 2]"]],
  ["predictStreamed", [predict], ["x: float32 [1, 2]"]],
  ["sessionRun", { modelSpec, feed: [{ name: "x:0", tensor }] }, ["x:0: float32 [1, 2]"]],
  ["classify", { modelSpec, input }, ["word"]],
  ["regress", { modelSpec, input }, ["word"]],
  ["multiInference", { tasks: [{ modelSpec }], input }, ["word"]],
]) {
  test(`inspect and cat know a warm-up file of ${method} requests`, async () => {
    const log = { logType: { case: `${method}Log`, value: { request } } };
    const path = await fileOf(PredictionLog, [log, log]);
    assert.deepEqual((await inspected(path)).requests, [{ method, model: "m", signature: "s", inputs, records: 2 }]);
    assert.deepEqual(Object.keys(jsonLines((await succeeds(["cat", path])).stdout)[1]), [`${method}Log`]);
  });
}

test("inspect and cat know ranking records", async () => {
  const path = await fileOf(ExampleListWithContext, [
    { context: exampleFrom({ query: "tea" }), examples: [exampleFrom({ label: 1n }), exampleFrom({ label: 3n })] },
    { examples: [exampleFrom({ label: 2n })] },
  ]);
  const { examples, examplesPerList, statistics, contextStatistics } = await inspected(path);
  assert.deepEqual([examples, examplesPerList], [3, { min: 1, max: 2 }]);
  assert.deepEqual(statistics, [{ name: "label", share: 1, min: "1", mean: 2, max: "3" }]);
  assert.equal(contextStatistics[0].share, 0.5);
  assert.deepEqual(jsonLines((await succeeds(["cat", path])).stdout), [
    { context: { query: ["tea"] }, examples: [{ label: ["1"] }, { label: ["3"] }] },
    { context: {}, examples: [{ label: ["2"] }] },
  ]);
});

test.run();
