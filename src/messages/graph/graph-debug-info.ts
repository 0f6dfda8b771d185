import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, type Codec, EMPTY_UINT64, FIXED64, FIXED64_LIST, I64, INT32, LEN, MAP, type Message, push, REPEATED, STRING, STRING_KEY, VARINT } from "../../wire/index.ts";

/** Ties a graph's nodes to the lines of source that made them. */
export interface GraphDebugInfo extends Message {
  /** The source paths, to which frames refer by index. */
  files: string[];
  /** The older layout: each node's whole trace, under the node's name. */
  traces: Map<string, GraphDebugInfo_StackTrace>;
  framesById: Map<bigint, GraphDebugInfo_FileLineCol>;
  /** From a node's name to its key in `tracesById`. */
  nameToTraceId: Map<string, bigint>;
  tracesById: Map<bigint, GraphDebugInfo_StackTrace>;
}

export const GraphDebugInfo: Codec<GraphDebugInfo> = /* @__PURE__ */ defineMessage<GraphDebugInfo>({
  typeName: "tensorflow.GraphDebugInfo",
  fields: () => ({
    files: [1, "string", REPEATED],
    traces: [2, GraphDebugInfo_StackTrace, { mapKey: "string" }],
    framesById: [4, GraphDebugInfo_FileLineCol, { mapKey: "fixed64" }],
    nameToTraceId: [5, "fixed64", { mapKey: "string" }],
    tracesById: [6, GraphDebugInfo_StackTrace, { mapKey: "fixed64" }],
  }),
  read(r, m = { files: [], traces: new Map(), framesById: new Map(), nameToTraceId: new Map(), tracesById: new Map() }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.files = push(STRING.read(r), m.files); break;
      case (2 << 3) | LEN: MAP.read(r, STRING_KEY, GraphDebugInfo_StackTrace, m.traces); break;
      case (4 << 3) | LEN: MAP.read(r, FIXED64, GraphDebugInfo_FileLineCol, m.framesById); break;
      case (5 << 3) | LEN: MAP.read(r, STRING_KEY, FIXED64, m.nameToTraceId); break;
      case (6 << 3) | LEN: MAP.read(r, FIXED64, GraphDebugInfo_StackTrace, m.tracesById); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, STRING, m.files);
    MAP.write(w, 2, STRING_KEY, GraphDebugInfo_StackTrace, m.traces);
    MAP.write(w, 4, FIXED64, GraphDebugInfo_FileLineCol, m.framesById);
    MAP.write(w, 5, STRING_KEY, FIXED64, m.nameToTraceId);
    MAP.write(w, 6, FIXED64, GraphDebugInfo_StackTrace, m.tracesById);
    w.unknown(m.$unknown);
  },
});

/** One frame of a call stack. */
export interface GraphDebugInfo_FileLineCol extends Message {
  /** A position in `GraphDebugInfo.files`. */
  fileIndex: number | undefined;
  line: number | undefined;
  col: number | undefined;
  /** The function that was running. */
  func: string | undefined;
  /** The text of the line. */
  code: string | undefined;
}

export const GraphDebugInfo_FileLineCol: Codec<GraphDebugInfo_FileLineCol> = /* @__PURE__ */ defineMessage<GraphDebugInfo_FileLineCol>({
  typeName: "tensorflow.GraphDebugInfo.FileLineCol",
  fields: () => ({
    fileIndex: [1, "int32", { optional: true }],
    line: [2, "int32", { optional: true }],
    col: [3, "int32", { optional: true }],
    func: [4, "string", { optional: true }],
    code: [5, "string", { optional: true }],
  }),
  read(r, m = { fileIndex: undefined, line: undefined, col: undefined, func: undefined, code: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.fileIndex = INT32.read(r); break;
      case (2 << 3) | VARINT: m.line = INT32.read(r); break;
      case (3 << 3) | VARINT: m.col = INT32.read(r); break;
      case (4 << 3) | LEN: m.func = STRING.read(r); break;
      case (5 << 3) | LEN: m.code = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    if (m.fileIndex !== undefined) INT32.write(w, 1, m.fileIndex, ALWAYS);
    if (m.line !== undefined) INT32.write(w, 2, m.line, ALWAYS);
    if (m.col !== undefined) INT32.write(w, 3, m.col, ALWAYS);
    if (m.func !== undefined) STRING.write(w, 4, m.func, ALWAYS);
    if (m.code !== undefined) STRING.write(w, 5, m.code, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** The calls that led to a node being made. */
export interface GraphDebugInfo_StackTrace extends Message {
  /** The older layout: the frames themselves. */
  fileLineCols: GraphDebugInfo_FileLineCol[];
  /** Keys of `GraphDebugInfo.framesById`. */
  frameId: BigUint64Array;
}

export const GraphDebugInfo_StackTrace: Codec<GraphDebugInfo_StackTrace> = /* @__PURE__ */ defineMessage<GraphDebugInfo_StackTrace>({
  typeName: "tensorflow.GraphDebugInfo.StackTrace",
  fields: () => ({
    fileLineCols: [1, GraphDebugInfo_FileLineCol, REPEATED],
    frameId: [2, "fixed64", REPEATED],
  }),
  read(r, m = { fileLineCols: [], frameId: EMPTY_UINT64 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.fileLineCols = push(GraphDebugInfo_FileLineCol.read(r), m.fileLineCols); break;
      case (2 << 3) | LEN: case (2 << 3) | I64: m.frameId = FIXED64_LIST.read(r, m.frameId); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, GraphDebugInfo_FileLineCol, m.fileLineCols);
    FIXED64_LIST.write(w, 2, m.frameId);
    w.unknown(m.$unknown);
  },
});
