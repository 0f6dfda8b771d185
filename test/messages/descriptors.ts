// TensorFlow's schema, read from its descriptor sets with none of the code under test.
import { fixturePath, readBytes, readJson } from "../support/files.ts";

/** By their numbers in descriptor.proto. */
const TYPES =
  "- double float int64 uint64 int32 fixed64 fixed32 bool string group message bytes uint32 enum sfixed32 sfixed64 sint32 sint64";
const REQUIRED = 2;
const REPEATED = 3;

/** Splits a descriptor into fields. Descriptors hold only varints and values with a length. */
function parse(bytes = new Uint8Array(0)) {
  let at = 0;
  function varint() {
    let value = 0n;
    for (let shift = 0n; ; shift += 7n) {
      value |= BigInt(bytes[at] & 127) << shift;
      if (bytes[at++] < 128) return Number(BigInt.asIntN(64, value));
    }
  }
  const fields = [];
  while (at < bytes.length) {
    const [tag, value] = [varint(), varint()];
    const hasLength = (tag & 7) === 2;
    fields.push({ number: tag >> 3, value: hasLength ? bytes.subarray(at, at + value) : value });
    if (hasLength) at += value;
  }
  const all = (number) => fields.filter((field) => field.number === number).map(({ value }) => value);
  return {
    number: (number) => all(number)[0],
    text: (number) => new TextDecoder().decode(all(number)[0]),
    texts: (number) => all(number).map((value) => new TextDecoder().decode(value)),
    child: (number) => parse(all(number)[0]),
    children: (number) => all(number).map((value) => parse(value)),
  };
}

const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

const types = new Map();
/** The calls of each service. */
export const services = new Map();

function describeField(field, message, isProto3) {
  const oneofIndex = field.number(9);
  const hasRivals = message.children(2).filter((other) => other.number(9) === oneofIndex).length > 1;
  const type = TYPES.split(" ")[field.number(5)];
  const repeated = field.number(4) === REPEATED;
  const packed = field.child(8).number(2) ?? isProto3;
  return {
    number: field.number(3),
    protoName: field.text(1),
    name: camelCase(field.text(1)),
    jsonName: field.text(10) || camelCase(field.text(1)),
    type,
    typeName: field.text(6).slice(1),
    repeated,
    required: field.number(4) === REQUIRED,
    closed: type === "enum" && !isProto3,
    defaultText: field.texts(7)[0],
    packed: repeated && Boolean(packed) && !["string", "bytes", "message"].includes(type),
    hasPresence: !repeated && (type === "message" || oneofIndex !== undefined || !isProto3),
    // A oneof of one member is a plain optional field.
    oneof: oneofIndex !== undefined && hasRivals ? camelCase(message.children(8)[oneofIndex].text(1)) : undefined,
  };
}

function collect(scope, messageList, enumList, file) {
  const identity = (type) => {
    const typeName = `${scope}.${type.text(1)}`;
    return { typeName, localName: typeName.slice(file.text(2).length + 1) };
  };
  for (const type of enumList) {
    const values = Object.fromEntries(type.children(2).map((value) => [value.text(1), value.number(2) ?? 0]));
    types.set(identity(type).typeName, { ...identity(type), values });
  }
  for (const type of messageList) {
    const fields = type.children(2).map((field) => describeField(field, type, file.text(12) === "proto3"));
    types.set(identity(type).typeName, {
      ...identity(type),
      fields: fields.sort((a, b) => a.number - b.number),
      reservedNames: type.texts(10),
      isMapEntry: type.child(7).number(7) === 1,
    });
    collect(identity(type).typeName, type.children(3), type.children(4), file);
  }
}

/** Adds the types of a descriptor set, and returns the names of those that are new. */
function load(fixture) {
  const before = types.size;
  for (const file of parse(readBytes(fixturePath(fixture))).children(1)) {
    collect(file.text(2), file.children(4), file.children(5), file);
    for (const service of file.children(6)) {
      const describe = (method) => ({
        name: method.text(1),
        request: method.text(2).slice(1),
        response: method.text(3).slice(1),
      });
      services.set(`${file.text(2)}.${service.text(1)}`, service.children(2).map(describe));
    }
  }
  return [...types.keys()].slice(before);
}

/** These types and all that they hold. */
function reachable(roots) {
  const names = new Set(roots);
  for (const name of names) {
    for (const { typeName } of types.get(name).fields ?? []) if (typeName) names.add(typeName);
  }
  return [...names].map((name) => types.get(name));
}

const whole = load("tensorflow.binpb");
load("more.binpb");
load("protobuf/descriptor.binpb");
const shipped = reachable([
  ...whole,
  ...readJson(fixturePath("protobuf/more-roots.json")),
  "tensorflow.serving.SamplingConfig.Attributes",
]);

/** Their JSON takes only some of their values, and test/wkt has their tests. */
const isFromStructProto = ({ typeName }) => /^google\.protobuf\.(Struct|Value|ListValue|NullValue)\b/.test(typeName);

export const messages = shipped.filter((type) => type.fields && !type.isMapEntry && !isFromStructProto(type));
export const enums = shipped.filter((type) => type.values && !isFromStructProto(type));

const describing = reachable(["google.protobuf.FileDescriptorSet"]);
export const descriptorMessages = describing.filter((type) => type.fields);
export const descriptorEnums = describing.filter((type) => type.values);

export const descriptorOf = (typeName) => types.get(typeName);

/** The key and value fields of a map, or undefined for another field. */
export function entryOf({ typeName }) {
  return types.get(typeName)?.isMapEntry ? types.get(typeName).fields : undefined;
}

const RENAMED = {
  "tensorflow.data.Options": "DatasetOptions",
  "tensorflow.data.Metadata": "DatasetMetadata",
  "tensorflow.serving.StatusProto": "ServingStatusProto",
};

/** The name under which a message or an enum is exported. */
export function exportName(typeName) {
  const name = RENAMED[typeName] ?? types.get(typeName).localName.replaceAll(".", "_");
  return typeName.startsWith("tensorboard.hparams.") && !name.startsWith("HParam") ? `HParams${name}` : name;
}
