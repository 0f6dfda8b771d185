// One check for each row of the tables in docs/java.md.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "uvu";
import { readDelimited } from "../../src/files/index.ts";
import * as tfwire from "../../src/index.ts";
import { hex, toHex } from "../support/bytes.ts";
import { projectPath } from "../support/files.ts";
import { toArray } from "../support/iterate.ts";

const { AttrValue, Code, enumName, GraphDef, Int64List, merge, NodeDef, QueueRunnerDef: Runner, VersionDef } = tfwire;
const ComputeLevel = tfwire.CardinalityOptions_ComputeLevel;
const { deepEqual, equal } = assert;
const assertBytes = (codec, message, bytes) => equal(toHex(codec.encode(message)), toHex(hex(bytes)));

/** Each check gets a new runner with these bytes: a name, one op, and the codes 11 and 99. */
const BYTES = "0a0171 120165 2a020b63";

const ROWS = {
  "newBuilder, build": () => {
    const metadata = tfwire.DistributedSnapshotMetadata.create({ compression: "GZIP" });
    assertBytes(tfwire.DistributedSnapshotMetadata, metadata, "1204475a4950");
  },
  toBuilder: (m) => {
    equal(tfwire.clone(Runner, m).enqueueOpName.push("f"), 2);
    assertBytes(Runner, m, BYTES);
  },
  getDefaultInstance: () => {
    Runner.create().enqueueOpName.push("e");
    assertBytes(Runner, Runner.create(), "");
  },
  clear: () => {
    const m = Runner.decode(hex(`${BYTES} 3001`));
    assertBytes(Runner, Object.assign(m, Runner.create(), { $unknown: undefined }), "");
  },
  "mergeFrom(other)": (m) =>
    deepEqual(merge(Runner, m, Runner.create({ enqueueOpName: ["f"] })).enqueueOpName, ["e", "f"]),
  "mergeFrom(bytes)": (m) => deepEqual(tfwire.mergeFrom(Runner, m, hex("120166")).enqueueOpName, ["e", "f"]),
  "equals, hashCode": (m) => {
    const twin = Runner.decode(hex(BYTES));
    deepEqual([tfwire.equals(Runner, m, twin), tfwire.equals(Runner, m, Runner.create())], [true, false]);
    equal(tfwire.hash(Runner, m), tfwire.hash(Runner, twin));
  },
  getUnknownFields: () => {
    const m = Runner.decode(hex("3007"));
    deepEqual([tfwire.unknownFields(m), m.$unknown], [[{ number: 6, wireType: "varint", value: 7n }], hex("3007")]);
  },
  setUnknownFields: (m) => {
    m.$unknown = hex("3007");
    assertBytes(Runner, m, `${BYTES} 3007`);
  },
  getDescriptor: () => {
    const { typeName, fields } = tfwire.MemmappedFileSystemDirectory;
    deepEqual([typeName, fields[0].protoName], ["tensorflow.MemmappedFileSystemDirectory", "element"]);
    equal(tfwire.codecFor(typeName), tfwire.MemmappedFileSystemDirectory);
  },
  FOO_FIELD_NUMBER: () => equal(Runner.fields.find((field) => field.name === "cancelOpName")?.number, 4),
  "getFoo, setFoo": (m) => {
    m.queueName += "r";
    assertBytes(Runner, m, "0a027172 120165 2a020b63");
    assert.throws(() => Runner.encode({ ...m, queueName: null }), tfwire.EncodeError);
  },
  clearFoo: (m) => {
    m.enqueueOpName = Runner.create().enqueueOpName;
    assertBytes(Runner, m, "0a0171 2a020b63");
  },
  hasFoo: () => {
    const has = (bytes) => GraphDef.decode(hex(bytes)).versions !== undefined;
    deepEqual([has(""), has("2200")], [false, true]);
  },
  "getFooBuilder, getFooOrBuilder": () => {
    const graph = GraphDef.create();
    equal((graph.versions ?? VersionDef.create()).producer, 0);
    graph.versions ??= VersionDef.create();
    graph.versions.producer = 7;
    assertBytes(GraphDef, graph, "22020807");
  },
  "getFooBytes, setFooBytes": (m) => {
    deepEqual(new TextEncoder().encode(m.queueName), hex("71"));
    m.queueName = new TextDecoder().decode(hex("c3a9"));
    assertBytes(Runner, m, "0a02c3a9 120165 2a020b63");
  },
  "getFooList, getFoo(i), getFooCount": (m) => deepEqual([m.enqueueOpName[0], m.enqueueOpName.length], ["e", 1]),
  "addFoo, addAllFoo, removeFoo": (m) => {
    m.enqueueOpName.push("f", "g");
    m.enqueueOpName.splice(0, 1);
    assertBytes(Runner, m, "0a0171 120166 120167 2a020b63");
    const list = Int64List.create({ value: [1] });
    assertBytes(Int64List, merge(Int64List, list, Int64List.create({ value: [2, 3] })), "0a03010203");
  },
  "getFooValue, getFooValueList": (m) => deepEqual(m.queueClosedExceptionTypes, [Code.OUT_OF_RANGE, 99]),
  "getFooMap, putFoo, containsFoo": () => {
    const node = NodeDef.create();
    node.attr.set("T", AttrValue.create());
    assertBytes(NodeDef, node, "2a050a01541200");
    assert.ok(NodeDef.decode(hex("2a030a0154")).attr.has("T"));
  },
  getKindCase: () =>
    deepEqual([AttrValue.decode(hex("1800")).value?.case, AttrValue.create().value?.case], ["i", undefined]),
  "toByteArray, writeTo": (m) => assertBytes(Runner, m, BYTES),
  "parseFrom, parser": () => equal(Runner.decode(hex("1a0163").buffer).closeOpName, "c"),
  getSerializedSize: (m) => equal(tfwire.encodedSize(Runner, m), 10),
  writeDelimitedTo: (m) => deepEqual(tfwire.encodeDelimited(Runner, m), hex(`0a ${BYTES}`)),
  parseDelimitedFrom: async (m) => {
    const bytes = hex(`00 0a ${BYTES}`);
    deepEqual(tfwire.decodeDelimited(Runner, bytes, { cursor: { offset: 1 } }), m);
    deepEqual(await toArray(readDelimited(Runner, new Blob([bytes]).stream())), [Runner.create(), m]);
  },
  InvalidProtocolBufferException: () => assert.throws(() => Runner.decode(hex("0a05")), tfwire.DecodeError),
  "toString, TextFormat.parse": () => {
    equal(tfwire.toText(Runner, Runner.decode(hex("0a0171 3007")), { showUnknown: true }), 'queue_name: "q"\n6: 7\n');
    assertBytes(Runner, tfwire.fromText(Runner, 'queue_name: "q"'), "0a0171");
  },
  "JsonFormat.printer, JsonFormat.parser": (m) => {
    const json = '{"queueName":"q","enqueueOpName":["e"],"queueClosedExceptionTypes":["OUT_OF_RANGE",99]}';
    deepEqual([tfwire.toJsonString(Runner, m), tfwire.fromJsonString(Runner, json)], [json, m]);
  },
  "getNumber, NAME_VALUE": () => equal(ComputeLevel.CARDINALITY_COMPUTE_MODERATE, 2),
  "forNumber, name": () => equal(enumName(ComputeLevel, 1), "CARDINALITY_COMPUTE_LOW"),
  valueOf: () => deepEqual([tfwire.enumNumber(Code, "CANCELLED"), tfwire.enumNumber(Code, "NONE")], [1, undefined]),
  values: () => deepEqual(Object.entries(ComputeLevel).at(-1), ["CARDINALITY_COMPUTE_MODERATE", 2]),
  UNRECOGNIZED: (m) => {
    const names = m.queueClosedExceptionTypes.map((code) => enumName(Code, code));
    deepEqual(names, ["OUT_OF_RANGE", undefined]);
  },
};

for (const [row, run] of Object.entries(ROWS)) {
  test(`Java's ${row} has its counterpart`, () => run(Runner.decode(hex(BYTES))));
}

test("every row of docs/java.md has a check", () => {
  const cells = readFileSync(projectPath("docs/java.md"), "utf8").matchAll(/^\| (`.*?`) \|/gm);
  const documented = Array.from(cells, ([, cell]) => cell.replaceAll("`", ""));
  deepEqual(documented, Object.keys(ROWS));
});

test.run();
