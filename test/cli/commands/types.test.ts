import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test } from "uvu";
import { codecsFrom } from "../../../src/schema/index.ts";
import { fullMessage } from "../../../src/schema/samples.ts";
import { Timestamp } from "../../../src/wkt/index.ts";
import { fails, fileWith, succeeds } from "../../support/command.ts";
import { fixturePath, projectPath, temporaryFolder } from "../../support/files.ts";
import { descriptorSets, oddNames } from "../../support/schemas.ts";

async function moduleOf(set) {
  const path = join(temporaryFolder(), "schema.mts");
  await succeeds(["types", fileWith(set), "--output", path]);
  const source = (_, entry) => JSON.stringify(pathToFileURL(projectPath(`src/${entry}/index.ts`)));
  writeFileSync(path, readFileSync(path, "utf8").replace(/"tfwire\/(\w+)"/g, source));
  return import(pathToFileURL(path));
}

for (const [name, set] of descriptorSets()) {
  test(`the module for ${name} has the tables and the bytes of codecsFrom`, async () => {
    const printed = new Map(Object.values(await moduleOf(set)).map((each) => [each.typeName, each]));
    const schema = codecsFrom(set);
    const plain = ({ type, ...row }) => ({ ...row, type: type.typeName ?? type });
    for (const made of schema.messageNames.map((each) => schema.message(each))) {
      const codec = printed.get(made.typeName);
      assert.deepEqual(codec.fields.map(plain), made.fields.map(plain));
      assert.deepEqual(codec.reservedNames ?? [], made.reservedNames ?? []);
      const options = { allowPartial: true };
      const bytes = made.encode(fullMessage(made, 1), options);
      assert.deepEqual(codec.decode(bytes, options), made.decode(bytes, options));
      assert.deepEqual(codec.encode(codec.decode(bytes, options), options), bytes);
    }
  });
}

test("a name gets its package or a mark only where it would clash, and stays text", async () => {
  const module = await moduleOf(oddNames);
  const names = { Map: "a.Map", Message: "a.Message", class_: "a.class", a_Odd: "a.Odd", b_Odd: "b.Odd" };
  for (const [name, typeName] of Object.entries(names)) assert.equal(module[name].typeName, typeName);
  assert.deepEqual([module.a_Odd_Part.typeName, module.a_Odd_Part_2.typeName].sort(), ["a.Odd.Part", "a.Odd_Part"]);
  assert.equal(module.google_protobuf_Timestamp, Timestamp);
  assert.deepEqual(Object.values(module.Words), [0, 1, 2]);
  assert.equal(globalThis.hasRun, undefined);
});

test("it reads standard input, and writes to standard output", async () => {
  const { stdout } = await succeeds(["types", "-"], { stdin: readFileSync(fixturePath("schemas/all.binpb")) });
  assert.match(stdout, /^ {2}priceCents: bigint;$/m);
});

test("what is no whole descriptor set is refused, with the way to make one", async () => {
  await fails(["types", fixturePath("schemas/shop.proto")], 1, /shop\.proto.*protoc --include_imports/);
  await fails(["types", fixturePath("schemas/shop2023-alone.binpb")], 1, /--include_imports/);
  await fails(["types", fixturePath("cases/saved_model/tf2/saved_model.pb")], 1, /protoc/);
  await fails(["types", fixturePath("schemas/all.binpb"), "--json"], 2, /no --json/);
});

test.run();
