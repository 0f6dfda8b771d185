import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "uvu";
import * as tfwire from "../../src/index.ts";
import * as ours from "../../src/messages/index.ts";
import * as serving from "../../src/messages/serving/index.ts";
import * as descriptors from "../../src/schema/descriptors/index.ts";
import { projectPath } from "../support/files.ts";
import {
  descriptorEnums,
  descriptorMessages,
  descriptorOf,
  entryOf,
  enums,
  exportName,
  messages,
} from "./descriptors.ts";
import { exported } from "./exported.ts";

const typeOf = ({ type, typeName }) => (typeName ? exported(typeName) : type);
const namesOf = (types) => types.map(({ typeName }) => exportName(typeName)).sort();

/** What proto2 adds to a row. Only bools and enums have defaults in these schemas. */
function proto2Marks({ type, typeName, closed, defaultText, repeated, packed }) {
  const marks = {};
  if (closed) Object.assign(marks, { closed });
  if (defaultText)
    Object.assign(marks, {
      default: type === "bool" ? defaultText === "true" : descriptorOf(typeName).values[defaultText],
    });
  if (repeated && !packed && !["string", "bytes", "message"].includes(type)) Object.assign(marks, { packed });
  return marks;
}

function expectedRow(field) {
  const { number, name, protoName, jsonName, oneof } = field;
  const [key, value] = entryOf(field) ?? [];
  const row = {
    number,
    name,
    protoName,
    type: typeOf(value ?? field),
    ...(jsonName !== name && { jsonName }),
    ...proto2Marks(field),
  };
  if (key) return { ...row, mapKey: key.type };
  if (field.repeated) return { ...row, repeated: true };
  if (field.required) return { ...row, required: true };
  if (oneof) return { ...row, oneof };
  return field.hasPresence && field.type !== "message" ? { ...row, optional: true } : row;
}

test("the descriptor sets hold the messages, fields and enums that we ship", () => {
  const count = (types, enums) => [types.length, types.flatMap(({ fields }) => fields).length, enums.length];
  assert.deepEqual(count(messages, enums), [246, 977, 35]);
  assert.deepEqual(count(descriptorMessages, descriptorEnums), [29, 165, 20]);
});

test("each folder of messages exports those of its schema, and nothing else", () => {
  const own = [...messages, ...enums].filter(({ typeName }) => !typeName.startsWith("google."));
  assert.deepEqual([...Object.keys(ours), ...Object.keys(serving)].sort(), namesOf(own));
  assert.deepEqual(Object.keys(descriptors).sort(), namesOf([...descriptorMessages, ...descriptorEnums]));
});

test("codecFor finds every message of TensorFlow, TensorBoard and Serving", () => {
  for (const { typeName } of messages) assert.equal(tfwire.codecFor(typeName), exported(typeName), typeName);
});

/** descriptor.proto reserves these, but protobuf-es leaves reserved names out of its copy. */
const RESERVED = {
  "google.protobuf.ServiceDescriptorProto": ["stream"],
  "google.protobuf.FileOptions": ["php_generic_services"],
};

for (const { typeName, fields, reservedNames } of [...messages, ...descriptorMessages]) {
  test(`${typeName} is exported, and lists the descriptor's fields`, () => {
    const codec = exported(typeName);
    assert.equal(codec?.typeName, typeName);
    assert.deepEqual(codec.fields, fields.map(expectedRow));
    assert.deepEqual(codec.reservedNames ?? [], RESERVED[typeName] ?? reservedNames);
  });
}

/** Values that later releases of TensorFlow added. */
const NEWER = {
  "tensorflow.DataType": {
    ...{ DT_INT2: 31, DT_UINT2: 32, DT_FLOAT4_E2M1FN: 33 },
    ...{ DT_INT2_REF: 131, DT_UINT2_REF: 132, DT_FLOAT4_E2M1FN_REF: 133 },
  },
};

for (const { typeName, values } of [...enums, ...descriptorEnums]) {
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
