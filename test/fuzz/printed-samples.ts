// What the JSON and text targets share: printed messages to mutate, and the check of an accepted input.

import assert from "node:assert/strict";
import { codecFor, equals } from "../../src/index.ts";
import { TestAllTypesProto3 as AllTypes } from "../conformance/messages/test-all-types.ts";
import { utf8 } from "../support/bytes.ts";
import { pythonSamples } from "../support/files.ts";

/** Python's output for every message in the `form` "json" or "text", and `allTypes` inputs for the other field types. */
export function printedSamples(form, parse, print, allTypes) {
  const recorded = pythonSamples();
  const inputs = [
    ...recorded.map((sample) => [codecFor(sample.type), sample[form]]),
    // Repeated, so that they are picked about as often as all the recorded ones.
    ...Array.from({ length: 30 }, () => allTypes.map((text) => [AllTypes, text])).flat(),
  ];
  return inputs.map(([codec, text], index) => ({
    bytes: utf8(text),
    parse(bytes) {
      const message = parse(codec, bytes, { types: codecFor, ignoreUnknown: index % 2 === 0 });
      let again: unknown;
      try {
        again = parse(codec, print(codec, message, { types: codecFor }), { types: codecFor });
      } catch (cause) {
        throw new Error("An accepted message did not come back from its printed form.", { cause });
      }
      assert.ok(equals(codec, again, message));
    },
  }));
}
