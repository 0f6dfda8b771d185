import assert from "node:assert/strict";
import { test } from "uvu";
import { TensorProto } from "../../src/index.ts";
import { hex } from "../support/bytes.ts";

test("transferring the buffers of absent fields leaves every other message whole", () => {
  const earlier = TensorProto.decode(hex("0801"));
  const sent = TensorProto.decode(hex("0801"));
  const lists = Object.values(sent).filter(ArrayBuffer.isView);
  assert.equal(lists.length, 11);
  structuredClone(sent, { transfer: lists.flatMap((list) => [list.buffer, list.subarray(0).buffer]) });
  for (const tensor of [earlier, TensorProto.decode(hex("0801")), TensorProto.create({ dtype: 1 })]) {
    assert.deepEqual(structuredClone(tensor), earlier);
    assert.deepEqual([...tensor.tensorContent.slice(), ...tensor.floatVal], []);
  }
});

test.run();
