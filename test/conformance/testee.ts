// Answers the conformance runner. Requests and responses each stand behind a four-byte length.
import { readFileSync, readSync, writeSync } from "node:fs";
import {
  DecodeError,
  EncodeError,
  fromJsonString,
  fromText,
  ParseError,
  toJsonString,
  toText,
} from "../../src/index.ts";
import { codecsFrom } from "../../src/schema/index.ts";
import { ConformanceRequest, ConformanceResponse, TestCategory, WireFormat } from "./messages/conformance.ts";
import { TestAllTypesProto3 } from "./messages/test-all-types.ts";

const schema = codecsFrom(readFileSync(process.argv[2]));
const types = schema.codecFor;

/** proto3's message is hand-written. Those of proto2 and the editions are made from protoc's descriptors. */
const codecOf = (name) => (name === TestAllTypesProto3.typeName ? TestAllTypesProto3 : schema.codecFor(name));

function parse(Subject, { payload, testCategory }) {
  if (payload.case === "protobufPayload") return Subject.decode(payload.value);
  if (payload.case === "textPayload") return fromText(Subject, payload.value, { types });
  const ignoreUnknown = testCategory === TestCategory.JSON_IGNORE_UNKNOWN_PARSING_TEST;
  return fromJsonString(Subject, payload.value, { types, ignoreUnknown });
}

function serialize(Subject, message, { requestedOutputFormat: format, printUnknownFields: showUnknown }) {
  if (format === WireFormat.PROTOBUF) return { case: "protobufPayload", value: Subject.encode(message) };
  if (format === WireFormat.JSON) return { case: "jsonPayload", value: toJsonString(Subject, message, { types }) };
  return { case: "textPayload", value: toText(Subject, message, { types, showUnknown }) };
}

function answer(request) {
  const { messageType } = request;
  const Subject = codecOf(messageType);
  if (!Subject) return { case: "runtimeError", value: `no codec for ${messageType}` };
  let stage = "parseError";
  try {
    const message = parse(Subject, request);
    stage = "serializeError";
    return serialize(Subject, message, request);
  } catch (error) {
    // Any other error is a fault of ours, even where the runner expects a refusal.
    const isRefusal = [DecodeError, EncodeError, ParseError].some((Ours) => error instanceof Ours);
    return { case: isRefusal ? stage : "runtimeError", value: String(error) };
  }
}

/** Returns undefined once the runner has closed the pipe. */
function read(length) {
  const bytes = Buffer.alloc(length);
  for (let at = 0; at < length; ) {
    const count = readSync(0, bytes, at, length - at, null);
    if (count === 0) return undefined;
    at += count;
  }
  return bytes;
}

function write(bytes) {
  for (let at = 0; at < bytes.length; ) at += writeSync(1, bytes, at);
}

for (let header = read(4); header; header = read(4)) {
  const request = ConformanceRequest.decode(read(header.readUInt32LE()));
  const response = ConformanceResponse.encode({ result: answer(request) });
  header.writeUInt32LE(response.length);
  write(Buffer.concat([header, response]));
}
