import assert from "node:assert/strict";
import { test } from "uvu";
import { codecFor } from "../../src/index.ts";
import { ModelService, PredictionService } from "../../src/serving/index.ts";
import { services } from "../messages/descriptors.ts";

const STATUS = {
  name: "GetModelStatus",
  request: "tensorflow.serving.GetModelStatusRequest",
  response: "tensorflow.serving.GetModelStatusResponse",
};

for (const [serviceName, service, methods] of [
  ["PredictionService", PredictionService, services.get("tensorflow.serving.PredictionService")],
  ["ModelService", ModelService, [STATUS]],
]) {
  test(`${serviceName} has the schema's calls, which take some fields and give Buffers`, () => {
    assert.deepEqual(
      Object.keys(service),
      methods.map(({ name }) => name),
    );
    for (const { name, request, response } of methods) {
      const method = service[name];
      assert.equal(method.path, `/tensorflow.serving.${serviceName}/${name}`);
      for (const [codec, serialize, deserialize] of [
        [codecFor(request), method.requestSerialize, method.requestDeserialize],
        [codecFor(response), method.responseSerialize, method.responseDeserialize],
      ]) {
        const { name: property, repeated } = codec.fields.find(({ type, mapKey }) => type.fields && !mapKey);
        const init = { [property]: repeated ? [{}] : {} };
        assert.ok(Buffer.isBuffer(serialize(init)));
        assert.deepEqual(deserialize(serialize(init)), codec.create(init));
      }
    }
  });
}

test("a misspelt field of a request is refused", () => {
  assert.throws(() => ModelService.GetModelStatus.requestSerialize({ model_spec: {} }), { name: "EncodeError" });
});

test.run();
