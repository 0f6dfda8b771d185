import assert from "node:assert/strict";
import { test } from "uvu";
import { tensorFrom, tensorToProto, toJson } from "../../src/index.ts";
import { PredictRequest, PredictResponse, predictOutputs, predictRequest } from "../../src/serving/index.ts";

const x = tensorFrom([[1, 2]]);
const jsonOf = (init) => toJson(PredictRequest, predictRequest({ model: "m", inputs: {}, ...init }));

test("predictRequest names the model, the signature, the inputs and the outputs", () => {
  const tensor = {
    dtype: "DT_FLOAT",
    tensorShape: { dim: [{ size: "1" }, { size: "2" }] },
    tensorContent: "AACAPwAAAEA=",
  };
  const expected = { modelSpec: { name: "m", signatureName: "s" }, inputs: { x: tensor }, outputFilter: ["y"] };
  for (const inputs of [{ x }, new Map([["x", x]])]) {
    assert.deepEqual(jsonOf({ signature: "s", inputs, outputs: ["y"] }), expected);
  }
});

test("predictRequest keeps version 0 apart from no version, and takes a label", () => {
  assert.deepEqual(jsonOf({}).modelSpec, { name: "m" });
  assert.deepEqual(jsonOf({ version: 0 }).modelSpec, { name: "m", version: "0" });
  assert.deepEqual(jsonOf({ version: 2n ** 60n }).modelSpec, { name: "m", version: `${2n ** 60n}` });
  assert.deepEqual(jsonOf({ label: "stable" }).modelSpec, { name: "m", versionLabel: "stable" });
});

test("predictRequest refuses what it cannot use, and says where", () => {
  for (const [init, message] of [
    [{ model: "" }, /^model: /],
    [{ version: "3" }, /^version: .*label/],
    [{ version: 1.5 }, /^version: /],
    [{ version: -1 }, /^version: /],
    [{ version: 1, label: "stable" }, /^label: /],
    [{ label: 3 }, /versionLabel/],
    [{ signature: 3 }, /signatureName/],
    [{ signatureName: "s" }, /^request: expected model, .*found "signatureName"/],
    [{ outputs: "y" }, /outputFilter/],
    [{ inputs: [x] }, /^inputs: /],
    [{ inputs: { x: [1, 2] } }, /^inputs\["x"\]: .*tensorFrom/],
    [{ inputs: { x: { ...x, shape: [3] } } }, /^inputs\["x"\]\.data: /],
  ]) {
    assert.throws(() => jsonOf(init), { name: "EncodeError", message });
  }
  assert.throws(() => predictRequest(undefined), { name: "EncodeError" });
});

test("predictOutputs gives each tensor under its name, in either of a TensorProto's forms", () => {
  const listed = { dtype: 1, tensorShape: { dim: [{ size: 1 }, { size: 2 }] }, floatVal: [1, 2] };
  const outputs = new Map().set("__proto__", listed).set("y", tensorToProto(x));
  assert.deepEqual(Object.entries(predictOutputs(PredictResponse.create({ outputs }))), [
    ["__proto__", x],
    ["y", x],
  ]);
});

test("predictOutputs names a faulty output, keeps to maxBytes, and refuses a promise", () => {
  const response = PredictResponse.create({ outputs: { y: { dtype: 1, tensorShape: { dim: [{ size: 100 }] } } } });
  assert.throws(() => predictOutputs(response, { maxBytes: 399 }), {
    code: "TOO_LARGE",
    path: 'PredictResponse.outputs["y"]',
  });
  assert.throws(() => predictOutputs(Promise.resolve(response)), /expected a PredictResponse/);
});

test.run();
