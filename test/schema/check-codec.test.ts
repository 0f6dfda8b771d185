// Puts one slip at a time into the source of real serializers, and expects checkCodec to name the field.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import ts from "typescript";
import { test } from "uvu";
import { allCodecs } from "../../src/reflect/codec-for.ts";
import { checkCodec, FileDescriptorSet, messageFrom } from "../../src/schema/index.ts";
import { TestAllTypesProto3 } from "../conformance/messages/test-all-types.ts";
import { projectPath } from "../support/files.ts";
import { Order } from "../wire/proto2-messages.ts";
import { shop } from "./shop.ts";

test("every codec of ours agrees with its table", async () => {
  const serving = Object.values(await import("../../src/serving/index.ts")).filter((each) => each.typeName);
  const codecs = [...allCodecs().values(), ...serving, FileDescriptorSet, TestAllTypesProto3, Order];
  // One message that holds them all, so that each is checked once.
  const fields = Object.fromEntries(codecs.map((codec, index) => [`f${index}`, [index + 1, codec]]));
  assert.ok(codecs.length > 160);
  assert.doesNotThrow(() => checkCodec(messageFrom({ typeName: "All", fields })));
  assert.doesNotThrow(() => checkCodec(shop.message("shop2.Names")));
});

const OTHER_SCALAR = {
  ...{ STRING: "BYTES", BYTES: "STRING", INT32: "SINT32", INT64: "UINT64", ENUM: "UINT32", FLOAT: "FIXED32" },
  ...{ BOOL: "INT32", INT64_LIST: "SINT64_LIST", FLOAT_LIST: "FIXED32_LIST", ENUM_LIST: "BOOL_LIST" },
  ...{ INT32_LIST: "UINT32_LIST", BOOL_LIST: "ENUM_LIST", STRING_KEY: "BYTES" },
};
const SCALAR = new RegExp(`\\b(${Object.keys(OTHER_SCALAR).join("|")})\\b`);
const otherScalar = (line) => line.replace(SCALAR, (name) => `wire.${OTHER_SCALAR[name]}`);
const NUMBER = { row: /(?<=: \[)\d+/, read: /(?<=case \()\d+/, write: /(?<=\bw, |\bw\.\w+\()\d+/ };

/** For each kind of line, its slips. A slip that leaves the line as it is does not apply to it. */
const SLIPS = {
  row: {
    "a wrong number in the table": (line) => line.replace(NUMBER.row, "60"),
    "a wrong scalar in the table": (line) =>
      line.replace(/\[(\d+), "(string|bytes|int32|int64|float|bool)"/, '[$1, "double"'),
  },
  read: {
    "a wrong number in read": (line) => line.replace(NUMBER.read, "60"),
    "a wrong wire type": (line) => line.replace(/\| \w+:/, "| wire.I64:"),
    "a wrong scalar in read": otherScalar,
    "a forgotten read line": () => "",
    "a missing unpacked case": (line) => line.replace(/(LEN:) case [^:]*:/, "$1"),
    "a missing packed case": (line) => line.replace(/case [^:]*LEN: (?=case)/, ""),
    "a message that is not merged": (line) =>
      line.replace(/(?<!_LIST)\.read\(r, (m\.\w+|member\([^)]*\))\)/, ".read(r)"),
    "a list that starts anew": (line) => line.replace(/(push\(.*|_LIST\.read\(r), m\.\w+\)/, "$1, [])"),
    "a closed enum read as open": (line) => line.replace(/if \(\w+\.accepts\(r, m\)\)/, ""),
  },
  write: {
    "a wrong number in write": (line) => line.replace(NUMBER.write, "60"),
    "a wrong scalar in write": otherScalar,
    "a forgotten write line": () => "",
    // A message has no default value to drop, and Grade lists no zero.
    "a default value that is dropped": (line) => (/w\.message|GRADE/.test(line) ? line : line.replace(", ALWAYS", "")),
  },
};

/** Slips that belong to no one line of a field, with the name that the error must have. */
function* otherSlips(line) {
  if (line.includes("default: r.unknown(m)"))
    yield ["unknown fields that are not read", "$unknown", "default: r.skip(r.input[r.start]);"];
  if (line.includes("w.unknown(")) yield ["unknown fields that are not written", "$unknown", ""];
  const oneof = /w\.unset\(m\.(\w+)\)/.exec(line);
  if (oneof) yield ["a oneof that takes any case", oneof[1], ""];
  if (!line.includes("read(r, m = {")) return;
  for (const [property, name] of line.matchAll(/(\w+): (?:""|\[\]|undefined|new Map\(\)|EMPTY_\w+),? /g)) {
    yield ["a missing default", name, line.replace(property, "")];
    yield ["a wrong default", name, line.replace(property, `${name}: 0, `)];
  }
}

function* mutantsOf(source) {
  const lines = source.split(/\r?\n/);
  let codec: string;
  let names: Record<string, string>;
  for (const [index, line] of lines.entries()) {
    const mutant = (slip, name, changed) => ({ slip, codec, name, source: lines.with(index, changed).join("\n") });
    const definition = /const (\w+)\b.*defineMessage/.exec(line);
    if (definition) [codec, names] = [definition[1], {}];
    if (!codec) continue;
    for (const [slip, name, changed] of otherSlips(line)) yield mutant(slip, name, changed);
    const kind = Object.keys(NUMBER).find((each) => NUMBER[each].test(line));
    if (!kind) continue;
    const [number] = NUMBER[kind].exec(line);
    if (kind === "row") names[number] = /"?([^\s"]+)"?:/.exec(line)[1];
    for (const [slip, change] of Object.entries(SLIPS[kind])) {
      if (change(line) !== line) yield mutant(slip, names[number], change(line));
    }
  }
}

const seen = new Set();

for (const file of [
  "src/messages/graph/attr-value.ts",
  "src/messages/graph/node-def.ts",
  "test/wire/proto2-messages.ts",
]) {
  test(`every slip in ${file} is named`, async () => {
    const path = projectPath(file);
    const source = readFileSync(path, "utf8");
    const imports = {};
    for (const [, name] of source.matchAll(/from "(.*)"/g)) {
      imports[name] = await import(pathToFileURL(resolve(dirname(path), name)));
    }
    const wire = await import("../../src/wire/index.ts");
    for (const { slip, codec, name, source: changed } of mutantsOf(source)) {
      const module = {};
      const code = ts.transpile(changed, { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 });
      new Function("exports", "require", "wire", code)(module, (each) => imports[each], wire);
      const place = `${codec.replace("_", ".")}.${name}`;
      assert.throws(
        () => checkCodec(module[codec]),
        { name: "EncodeError", path: new RegExp(`(^|\\.)${place.replace(/\W/g, "\\$&")}$`) },
        `${slip} at ${place}`,
      );
      seen.add(slip);
    }
  });
}

test("each kind of slip was tried", () => {
  assert.equal(seen.size, Object.values(SLIPS).flatMap(Object.keys).length + 5);
});

test.run();
