// Each rival is set up from a descriptor set by its own fastest route, generated code included.
import { readFileSync } from "node:fs";
import { createFileRegistry, fromBinary, toBinary } from "@bufbuild/protobuf";
import { fromText } from "@bufbuild/protobuf/txtpb";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { PbfReader, PbfWriter } from "pbf";
import { compile } from "pbf/compile";
import protobuf from "protobufjs";
import "protobufjs/ext/descriptor.js";
import textformat from "protobufjs/ext/textformat.js";

export const schema = readFileSync(new URL("../fixtures/tensorflow.binpb", import.meta.url));

function protobufjs(codec, set) {
  const type = protobuf.Root.fromDescriptor(set).lookupType(codec.typeName);
  return {
    // Its fast reader needs a Buffer.
    prepare: (bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
    decode: (bytes) => type.decode(bytes),
    encode: (message) => type.encode(message).finish(),
    fromText: (text) => textformat.fromText(type, text),
  };
}

function pbf(root) {
  const nameOf = (codec) => codec.typeName.replaceAll(".", "");
  const codecs = new Set([root]);
  const messages = [];
  for (const codec of codecs) {
    const fields = codec.fields.map(({ number, protoName, type, repeated, oneof, mapKey, packed }) => {
      if (type.fields) codecs.add(type);
      const valueType = type.fields ? nameOf(type) : typeof type === "string" ? type : "int32";
      const map = mapKey && { from: mapKey, to: valueType };
      const options = packed === false ? { packed: "false" } : {};
      return { tag: number, name: protoName, type: map ? "map" : valueType, map, repeated, oneof, options };
    });
    messages.push({ name: nameOf(codec), fields, messages: [], enums: [] });
  }
  const compiled = compile({ syntax: 3, messages, enums: [] });
  const [read, write] = ["read", "write"].map((verb) => compiled[verb + nameOf(root)]);
  return {
    decode: (bytes) => read(new PbfReader(bytes)),
    encode(message) {
      const writer = new PbfWriter();
      write(message, writer);
      return writer.finish();
    },
  };
}

function protobufEs(codec, set) {
  const type = createFileRegistry(fromBinary(FileDescriptorSetSchema, set)).getMessage(codec.typeName);
  return {
    decode: (bytes) => fromBinary(type, bytes),
    encode: (message) => toBinary(type, message),
    fromText: (text) => fromText(type, text),
  };
}

/** Our codec and its three rivals, each with `decode` and `encode`, and `inputs`: the records as it likes them. */
export function contenders(codec, records, set = schema) {
  const ours = { decode: (bytes) => codec.decode(bytes), encode: (message) => codec.encode(message) };
  const all = {
    tfwire: ours,
    protobufjs: protobufjs(codec, set),
    pbf: pbf(codec),
    "protobuf-es": protobufEs(codec, set),
  };
  for (const each of Object.values(all)) each.inputs = each.prepare ? records.map(each.prepare) : records;
  return all;
}
