import assert from "node:assert/strict";
import { test } from "uvu";
import { BytesList, Feature, VersionDef } from "../../src/index.ts";
import { Writer } from "../../src/wire/index.ts";
import { field, hex, toHex } from "../support/bytes.ts";
import { randomBytes } from "../support/random.ts";

test("encode gives each length its shortest varint, and an array that owns exactly its buffer", () => {
  for (const edge of [0, 64, 2 ** 7, 2 ** 8, 2 ** 14, 2 ** 21]) {
    const content = randomBytes(edge + 1);
    for (let length = Math.max(0, edge - 8); length <= edge + 1; length++) {
      const value = content.subarray(0, length);
      const bytes = Feature.encode({ kind: { case: "bytesList", value: { value: [value] } } });
      assert.ok(Buffer.from(bytes).equals(field(1, field(1, value))), `${length} bytes`);
      assert.deepEqual([bytes.byteOffset, bytes.buffer.byteLength], [0, bytes.length]);
    }
  }
});

test("a later encode leaves an earlier result alone, even from inside a getter", () => {
  let inner: Uint8Array;
  const outer = BytesList.encode({
    value: [hex("aa")],
    get $unknown() {
      inner = VersionDef.encode(VersionDef.create({ producer: 1 }));
      return undefined;
    },
  });
  VersionDef.encode(VersionDef.create({ producer: 2 }));
  assert.deepEqual([toHex(outer), toHex(inner)], ["0a01aa", "0801"]);
});

test("a Writer that is reused keeps its memory", () => {
  const writer = new Writer();
  const views = [1, 2].map((producer) => {
    writer.reset();
    VersionDef.write(writer, VersionDef.create({ producer }));
    assert.deepEqual([writer.length, writer.finish()], [2, Uint8Array.of(8, producer)]);
    return writer.view();
  });
  assert.equal(views[0].buffer, views[1].buffer);
});

test.run();
