import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "uvu";
import * as tfwire from "../../src/index.ts";
import * as ours from "../../src/messages/index.ts";
import * as wkt from "../../src/wkt/index.ts";
import { projectPath } from "../support/files.ts";
import { entryOf, enums, exportName, messages } from "./descriptors.ts";

const entryFor = (typeName) => (typeName.startsWith("google.") ? wkt : tfwire);
const exported = (typeName) => new Map(Object.entries(entryFor(typeName))).get(exportName(typeName));
const typeOf = ({ type, typeName }) => (typeName ? exported(typeName) : type);

function expectedRow(field) {
  const { number, name, protoName, oneof } = field;
  const [key, value] = entryOf(field) ?? [];
  const row = { number, name, protoName, type: typeOf(value ?? field) };
  if (key) return { ...row, mapKey: key.type };
  if (field.repeated) return { ...row, repeated: true };
  if (oneof) return { ...row, oneof };
  return field.hasPresence && field.type !== "message" ? { ...row, optional: true } : row;
}

test("the descriptor sets hold 205 messages, 873 fields and 31 enums for us", () => {
  assert.deepEqual([messages.length, messages.flatMap(({ fields }) => fields).length, enums.length], [205, 873, 31]);
});

test("src/messages exports TensorFlow's messages and enums, and nothing else", () => {
  const own = [...messages, ...enums].filter(({ typeName }) => !typeName.startsWith("google."));
  assert.deepEqual(Object.keys(ours).sort(), own.map(({ typeName }) => exportName(typeName)).sort());
});

for (const { typeName, fields, reservedNames } of messages) {
  test(`${typeName} is exported, found by codecFor, and lists the descriptor's fields`, () => {
    const codec = exported(typeName);
    assert.equal(codec?.typeName, typeName);
    assert.equal(tfwire.codecFor(typeName), codec);
    assert.deepEqual(codec.fields, fields.map(expectedRow));
    assert.deepEqual(codec.reservedNames ?? [], reservedNames);
  });
}

/** Values that later releases of TensorFlow added. */
const NEWER = {
  "tensorflow.DataType": {
    ...{ DT_INT2: 31, DT_UINT2: 32, DT_FLOAT4_E2M1FN: 33 },
    ...{ DT_INT2_REF: 131, DT_UINT2_REF: 132, DT_FLOAT4_E2M1FN_REF: 133 },
  },
};

for (const { typeName, values } of enums) {
  test(`${typeName} has the descriptor's values`, () => {
    assert.deepEqual(exported(typeName), { ...values, ...NEWER[typeName] });
  });
}

test("every message and enum has a doc comment", () => {
  const source = ["src/messages", "src/wkt"]
    .flatMap((folder) => readdirSync(projectPath(folder), { recursive: true }).map((file) => `${folder}/${file}`))
    .filter((file) => file.endsWith(".ts"))
    .map((file) => readFileSync(projectPath(file), "utf8"))
    .join("\n");
  const documented = [...source.matchAll(/\*\/\r?\nexport (?:interface|const) (\w+)/g)].map(([, name]) => name);
  const names = [...messages, ...enums].map(({ typeName }) => exportName(typeName));
  assert.deepEqual(
    names.filter((name) => !documented.includes(name)),
    [],
  );
});

test.run();
