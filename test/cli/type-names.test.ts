import assert from "node:assert/strict";
import { test } from "uvu";
import { inspect, verify } from "../../src/inspect/index.ts";
import { codecsFrom } from "../../src/schema/index.ts";
import { fails, fileWith, inspected, jsonLines, recordsOf, succeeds } from "../support/command.ts";
import { fixturePath, readBytes } from "../support/files.ts";

const SCHEMA = fixturePath("schemas/all.binpb");
const FLAGS = ["--schema", SCHEMA, "--type", "shop.receipt"];
const RECEIPT = { subject: { "@type": "type.googleapis.com/shop.Item", name: "tea", priceCents: "250" }, register: 3 };
const encoded = async () => (await succeeds(["encode", fileWith(JSON.stringify(RECEIPT)), ...FLAGS])).bytes;

test("--schema gives each command the user's types, inside an Any too", async () => {
  const bytes = await encoded();
  const [message, records] = [fileWith(bytes), fileWith(await recordsOf([bytes, bytes]))];
  assert.deepEqual(JSON.parse((await succeeds(["decode", message, ...FLAGS])).stdout), RECEIPT);
  assert.deepEqual(jsonLines((await succeeds(["cat", records, ...FLAGS])).stdout), [RECEIPT, RECEIPT]);
  for (const path of [message, records]) {
    const { type, content } = await inspected(path, ...FLAGS);
    assert.deepEqual([type, content], ["shop.Receipt", RECEIPT]);
    await succeeds(["verify", path, ...FLAGS]);
  }
  await fails(["verify", fileWith(bytes.subarray(0, 9)), ...FLAGS], 1, /Receipt/);
});

test("the library takes a schema's codec too", async () => {
  const schema = codecsFrom(readBytes(SCHEMA));
  const options = { type: schema.message("shop.Receipt"), types: schema.codecFor };
  assert.deepEqual((await inspect(await encoded(), options)).content, RECEIPT);
  assert.equal((await verify(await encoded(), options)).result, "sound");
});

test("a schema that cannot serve is refused, by its own name", async () => {
  const decode = (...flags) => ["decode", "input", ...flags];
  await fails(decode("--schema", SCHEMA), 2, /--schema needs --type, such as \w+\./);
  await fails(decode("--schema", SCHEMA, "--type", "Receipts"), 2, /similar names: .*shop\.Receipt/);
  await fails(decode("--schema", fixturePath("schemas/shop.proto"), "-t", "Item"), 1, /shop\.proto: .*protoc/);
  await fails(decode("--schema", "no/such", "-t", "Item"), 1, /^tfwire: no\/such: /);
  await fails(decode("--schema", fileWith(Uint8Array.of(10, 5, 1)), "-t", "Item"), 1, /input: .*a descriptor set/);
});

test("a type that is not guessed from its field names can still be named", async () => {
  const path = fileWith('{"allowSoftPlacement": true}');
  assert.equal((await inspected(path)).kind, "other");
  assert.equal((await inspected(path, "--type", "ConfigProto")).type, "tensorflow.ConfigProto");
});

test.run();
