// Codecs made from TensorFlow's descriptors must give the values and the errors of the hand-written ones.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import fc from "fast-check";
import { test } from "uvu";
import { codecFor, toJson } from "../../src/index.ts";
import { reachableCodecs } from "../../src/reflect/any-types.ts";
import { codecsFrom, FileDescriptorSet, messageFrom } from "../../src/schema/index.ts";
import * as serving from "../../src/serving/index.ts";
import { TestAllTypesProto3 } from "../conformance/messages/test-all-types.ts";
import { mutate } from "../fuzz/mutate.ts";
import { messageArbitrary } from "../support/arbitrary.ts";
import { join } from "../support/bytes.ts";
import { fixturePath, readBytes } from "../support/files.ts";
import { check, randomBelow } from "../support/random.ts";
import { Order } from "../wire/proto2-messages.ts";
import { shop } from "./shop.ts";

const RUNS = Number(process.env.TEST_RUNS ?? 8);
const MISFITS = [undefined, null, 1.5, "a", 1n, [undefined], new Map([[null, 1]]), { case: "none" }];

const sets = readdirSync(fixturePath("")).filter((name) => name.endsWith(".binpb"));
const schema = codecsFrom(join(...sets.map((name) => readBytes(fixturePath(name)))));
const others = reachableCodecs([FileDescriptorSet, ...Object.values(serving).filter((each) => each.typeName)]);
const pairs = schema.messageNames
  .map((name) => [codecFor(name) ?? others.get(name), schema.message(name)])
  .filter(([ours]) => ours);

function twinOf({ typeName, fields }) {
  const rows = fields.map(({ number, name, type, ...more }) => {
    const isUnpacked = name.startsWith("unpacked");
    return [name, [number, type, isUnpacked ? { ...more, packed: false } : more]];
  });
  return messageFrom({ typeName, fields: Object.fromEntries(rows) });
}
pairs.push([Order, shop.message("shop2.Order")], [TestAllTypesProto3, twinOf(TestAllTypesProto3)]);

function outcome(run) {
  try {
    return { value: run() };
  } catch (error) {
    assert.match(error.name, /^(Decode|Encode)Error$/, error.stack);
    return { ...error, message: error.message };
  }
}

test("the tables are the hand-written ones", () => {
  const plain = ({ type, packed: _, ...row }) => ({ ...row, type: type.typeName ?? typeof type });
  assert.ok(pairs.length > 200);
  for (const [ours, made] of pairs) assert.deepEqual(made.fields.map(plain), ours.fields.map(plain));
});

test("every message agrees on sound and damaged bytes, and on values that do not fit", () => {
  for (const [ours, made] of pairs) {
    const same = (run) =>
      assert.deepEqual(
        outcome(() => run(made)),
        outcome(() => run(ours)),
      );
    const property = fc.property(messageArbitrary(ours, { depth: 2 }), fc.nat(), (message, seed) => {
      const below = randomBelow(seed);
      const bytes = ours.encode(message, { allowPartial: true });
      same((codec) => codec.encode(message, { deterministic: true }));
      same((codec) => codec.create(message));
      const inputs = [bytes, join(bytes, bytes), bytes.subarray(0, below(bytes.length)), mutate(bytes, below, [bytes])];
      for (const input of inputs) same((codec) => codec.decode(input, { allowPartial: seed % 2 === 0 }));
      same((codec) => codec.decode(bytes, { maxDepth: 1, discardUnknown: true }));
      const names = Object.keys(message);
      const spoilt = { ...message, [names[below(names.length)]]: MISFITS[below(MISFITS.length)] };
      same((codec) => codec.encode(spoilt));
      // By number, since our DataType has names that are newer than the descriptors.
      same((codec) => toJson(codec, message, { enumsAsNumbers: true }));
    });
    check(property, RUNS);
  }
});

test.run();
