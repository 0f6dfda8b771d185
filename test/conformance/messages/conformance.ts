import { ALWAYS, BOOL, BYTES, type Codec, defineMessage, ENUM, LEN, type Message, STRING, VARINT } from "../../../src/wire/index.ts";

/** The encodings in which the runner can ask for an answer. */
export const WireFormat = {
  UNSPECIFIED: 0,
  /** The binary format. */
  PROTOBUF: 1,
  JSON: 2,
  /** A JavaScript array format that only Google uses. */
  JSPB: 3,
  TEXT_FORMAT: 4,
} as const;
export type WireFormat = number;

/** The group to which a case belongs, which can change how its input is to be parsed. */
export const TestCategory = {
  UNSPECIFIED_TEST: 0,
  BINARY_TEST: 1,
  JSON_TEST: 2,
  /** JSON in which names that the schema lacks are to be skipped. */
  JSON_IGNORE_UNKNOWN_PARSING_TEST: 3,
  JSPB_TEST: 4,
  TEXT_FORMAT_TEST: 5,
} as const;
export type TestCategory = number;

/** One case from the runner: a message to parse, and the format in which to write it back. */
export interface ConformanceRequest extends Message {
  payload:
    | { case: "protobufPayload"; value: Uint8Array }
    | { case: "jsonPayload"; value: string }
    | { case: "jspbPayload"; value: string }
    | { case: "textPayload"; value: string }
    | undefined;
  requestedOutputFormat: WireFormat;
  /** The full name of the payload's type. */
  messageType: string;
  testCategory: TestCategory;
  jspbEncodingOptions: JspbEncodingConfig | undefined;
  /** Applies to output in the text format. */
  printUnknownFields: boolean;
}

export const ConformanceRequest: Codec<ConformanceRequest> = /* @__PURE__ */ defineMessage<ConformanceRequest>({
  typeName: "conformance.ConformanceRequest",
  fields: () => ({
    protobufPayload: [1, "bytes", { oneof: "payload" }],
    jsonPayload: [2, "string", { oneof: "payload" }],
    requestedOutputFormat: [3, WireFormat],
    messageType: [4, "string"],
    testCategory: [5, TestCategory],
    jspbEncodingOptions: [6, JspbEncodingConfig],
    jspbPayload: [7, "string", { oneof: "payload" }],
    textPayload: [8, "string", { oneof: "payload" }],
    printUnknownFields: [9, "bool"],
  }),
  read(r, m = {
    payload: undefined, requestedOutputFormat: 0, messageType: "", testCategory: 0, jspbEncodingOptions: undefined,
    printUnknownFields: false,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.payload = { case: "protobufPayload", value: BYTES.read(r) }; break;
      case (2 << 3) | LEN: m.payload = { case: "jsonPayload", value: STRING.read(r) }; break;
      case (3 << 3) | VARINT: m.requestedOutputFormat = ENUM.read(r); break;
      case (4 << 3) | LEN: m.messageType = STRING.read(r); break;
      case (5 << 3) | VARINT: m.testCategory = ENUM.read(r); break;
      case (6 << 3) | LEN: m.jspbEncodingOptions = JspbEncodingConfig.read(r, m.jspbEncodingOptions); break;
      case (7 << 3) | LEN: m.payload = { case: "jspbPayload", value: STRING.read(r) }; break;
      case (8 << 3) | LEN: m.payload = { case: "textPayload", value: STRING.read(r) }; break;
      case (9 << 3) | VARINT: m.printUnknownFields = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    switch (m.payload?.case) {
      case "protobufPayload": BYTES.write(w, 1, m.payload.value, ALWAYS); break;
      case "jsonPayload": STRING.write(w, 2, m.payload.value, ALWAYS); break;
      case "jspbPayload": break;
      case "textPayload": break;
      default: w.unset(m.payload);
    }
    ENUM.write(w, 3, m.requestedOutputFormat);
    STRING.write(w, 4, m.messageType);
    ENUM.write(w, 5, m.testCategory);
    w.message(6, JspbEncodingConfig, m.jspbEncodingOptions);
    if (m.payload?.case === "jspbPayload") STRING.write(w, 7, m.payload.value, ALWAYS);
    if (m.payload?.case === "textPayload") STRING.write(w, 8, m.payload.value, ALWAYS);
    BOOL.write(w, 9, m.printUnknownFields);
    w.unknown(m.$unknown);
  },
});

/** The answer to one case: the message written back, or why it was not. */
export interface ConformanceResponse extends Message {
  result:
    | { case: "parseError"; value: string }
    | { case: "runtimeError"; value: string }
    | { case: "protobufPayload"; value: Uint8Array }
    | { case: "jsonPayload"; value: string }
    | { case: "skipped"; value: string }
    | { case: "serializeError"; value: string }
    | { case: "jspbPayload"; value: string }
    | { case: "textPayload"; value: string }
    | { case: "timeoutError"; value: string }
    | undefined;
}

export const ConformanceResponse: Codec<ConformanceResponse> = /* @__PURE__ */ defineMessage<ConformanceResponse>({
  typeName: "conformance.ConformanceResponse",
  fields: () => ({
    parseError: [1, "string", { oneof: "result" }],
    runtimeError: [2, "string", { oneof: "result" }],
    protobufPayload: [3, "bytes", { oneof: "result" }],
    jsonPayload: [4, "string", { oneof: "result" }],
    skipped: [5, "string", { oneof: "result" }],
    serializeError: [6, "string", { oneof: "result" }],
    jspbPayload: [7, "string", { oneof: "result" }],
    textPayload: [8, "string", { oneof: "result" }],
    timeoutError: [9, "string", { oneof: "result" }],
  }),
  read(r, m = { result: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.result = { case: "parseError", value: STRING.read(r) }; break;
      case (2 << 3) | LEN: m.result = { case: "runtimeError", value: STRING.read(r) }; break;
      case (3 << 3) | LEN: m.result = { case: "protobufPayload", value: BYTES.read(r) }; break;
      case (4 << 3) | LEN: m.result = { case: "jsonPayload", value: STRING.read(r) }; break;
      case (5 << 3) | LEN: m.result = { case: "skipped", value: STRING.read(r) }; break;
      case (6 << 3) | LEN: m.result = { case: "serializeError", value: STRING.read(r) }; break;
      case (7 << 3) | LEN: m.result = { case: "jspbPayload", value: STRING.read(r) }; break;
      case (8 << 3) | LEN: m.result = { case: "textPayload", value: STRING.read(r) }; break;
      case (9 << 3) | LEN: m.result = { case: "timeoutError", value: STRING.read(r) }; break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    switch (m.result?.case) {
      case "parseError": STRING.write(w, 1, m.result.value, ALWAYS); break;
      case "runtimeError": STRING.write(w, 2, m.result.value, ALWAYS); break;
      case "protobufPayload": BYTES.write(w, 3, m.result.value, ALWAYS); break;
      case "jsonPayload": STRING.write(w, 4, m.result.value, ALWAYS); break;
      case "skipped": STRING.write(w, 5, m.result.value, ALWAYS); break;
      case "serializeError": STRING.write(w, 6, m.result.value, ALWAYS); break;
      case "jspbPayload": STRING.write(w, 7, m.result.value, ALWAYS); break;
      case "textPayload": STRING.write(w, 8, m.result.value, ALWAYS); break;
      case "timeoutError": STRING.write(w, 9, m.result.value, ALWAYS); break;
      default: w.unset(m.result);
    }
    w.unknown(m.$unknown);
  },
});

/** The settings for a case in the `JSPB` format. */
export interface JspbEncodingConfig extends Message {
  useJspbArrayAnyFormat: boolean;
}

export const JspbEncodingConfig: Codec<JspbEncodingConfig> = /* @__PURE__ */ defineMessage<JspbEncodingConfig>({
  typeName: "conformance.JspbEncodingConfig",
  fields: () => ({
    useJspbArrayAnyFormat: [1, "bool"],
  }),
  read(r, m = { useJspbArrayAnyFormat: false }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.useJspbArrayAnyFormat = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    BOOL.write(w, 1, m.useJspbArrayAnyFormat);
    w.unknown(m.$unknown);
  },
});
