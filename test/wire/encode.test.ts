import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "uvu";
import { Example, encodeBatch, NodeDef, VersionDef } from "../../src/index.ts";
import { messageArbitrary } from "../support/arbitrary.ts";
import { toHex } from "../support/bytes.ts";
import { check } from "../support/random.ts";

test("encodeBatch gives what encode would, as views that fill one buffer of their own", () => {
  check(
    fc.property(fc.array(messageArbitrary(NodeDef)), fc.boolean(), (messages, deterministic) => {
      const batch = encodeBatch(NodeDef, messages, { deterministic });
      const later = encodeBatch(Example, [Example.create({ features: {} })]);
      assert.deepEqual(
        batch,
        messages.map((message) => NodeDef.encode(message, { deterministic })),
      );
      const size = batch.reduce((sum, { length }) => sum + length, 0);
      for (const { buffer } of batch) {
        assert.ok(buffer === batch[0].buffer && buffer !== later[0].buffer && buffer.byteLength === size);
      }
    }),
    40,
  );
});

test("encodeBatch takes a generator that refills one message and calls encode itself", () => {
  function* versions() {
    const message = VersionDef.create();
    for (message.producer = 1; message.producer < 4; message.producer++) {
      NodeDef.encode(NodeDef.create({ name: "other" }));
      yield message;
    }
  }
  assert.deepEqual(encodeBatch(VersionDef, versions()).map(toHex), ["0801", "0802", "0803"]);
});

test("encodeBatch refuses what is no list of messages", () => {
  assert.throws(() => encodeBatch([VersionDef.create()]), { name: "EncodeError", path: "codec" });
  assert.throws(() => encodeBatch(VersionDef, VersionDef.create()), { name: "EncodeError", path: "messages" });
  assert.throws(() => encodeBatch(VersionDef, [null]), { name: "EncodeError", path: "VersionDef[0]" });
});

test.run();
