import assert from "node:assert/strict";
import fc from "fast-check";
import { TestAllTypesProto3 } from "../../conformance/messages/test-all-types.ts";
import { messageArbitrary } from "../../support/arbitrary.ts";
import { wireSamples } from "../../wire/samples.ts";

const everyType = fc
  .sample(messageArbitrary(TestAllTypesProto3, { depth: 1 }), { seed: 1, numRuns: 40 })
  .map((message) => ({ codec: TestAllTypesProto3, bytes: TestAllTypesProto3.encode(message) }));

export const samples = [...wireSamples, ...everyType].map(({ codec, bytes }) => ({
  bytes,
  parse(input) {
    const encoded = codec.encode(codec.decode(input));
    assert.doesNotThrow(() => assert.deepEqual(codec.encode(codec.decode(encoded)), encoded));
  },
}));
