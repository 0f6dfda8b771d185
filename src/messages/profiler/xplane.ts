import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, BYTES, type Codec, DOUBLE, EMPTY_BYTES, EMPTY_INT64, I64, INT64, INT64_LIST, LEN, MAP, type Message, push, REPEATED, STRING, UINT64, VARINT } from "../../wire/index.ts";

/** A trace from TensorFlow's profiler: the whole of a `.xplane.pb` file. */
export interface XSpace extends Message {
  planes: XPlane[];
  /** What went wrong while tracing. */
  errors: string[];
  warnings: string[];
  /** The machines that were traced. */
  hostnames: string[];
}

export const XSpace: Codec<XSpace> = /* @__PURE__ */ defineMessage<XSpace>({
  typeName: "tensorflow.profiler.XSpace",
  fields: () => ({
    planes: [1, XPlane, REPEATED],
    errors: [2, "string", REPEATED],
    warnings: [3, "string", REPEATED],
    hostnames: [4, "string", REPEATED],
  }),
  read(r, m = { planes: [], errors: [], warnings: [], hostnames: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.planes = push(XPlane.read(r), m.planes); break;
      case (2 << 3) | LEN: m.errors = push(STRING.read(r), m.errors); break;
      case (3 << 3) | LEN: m.warnings = push(STRING.read(r), m.warnings); break;
      case (4 << 3) | LEN: m.hostnames = push(STRING.read(r), m.hostnames); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, XPlane, m.planes);
    w.repeated(2, STRING, m.errors);
    w.repeated(3, STRING, m.warnings);
    w.repeated(4, STRING, m.hostnames);
    w.unknown(m.$unknown);
  },
});

/** What was traced on one host or device. */
export interface XPlane extends Message {
  id: bigint;
  /** Such as `/host:CPU`. */
  name: string;
  lines: XLine[];
  /** The kinds of event, by an event's `metadataId`. */
  eventMetadata: Map<bigint, XEventMetadata>;
  /** The names of values, by a stat's `metadataId`. */
  statMetadata: Map<bigint, XStatMetadata>;
  /** Facts about the host or device as a whole. */
  stats: XStat[];
}

export const XPlane: Codec<XPlane> = /* @__PURE__ */ defineMessage<XPlane>({
  typeName: "tensorflow.profiler.XPlane",
  fields: () => ({
    id: [1, "int64"],
    name: [2, "string"],
    lines: [3, XLine, REPEATED],
    eventMetadata: [4, XEventMetadata, { mapKey: "int64" }],
    statMetadata: [5, XStatMetadata, { mapKey: "int64" }],
    stats: [6, XStat, REPEATED],
  }),
  read(r, m = { id: 0n, name: "", lines: [], eventMetadata: new Map(), statMetadata: new Map(), stats: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.id = INT64.read(r); break;
      case (2 << 3) | LEN: m.name = STRING.read(r); break;
      case (3 << 3) | LEN: m.lines = push(XLine.read(r), m.lines); break;
      case (4 << 3) | LEN: MAP.read(r, INT64, XEventMetadata, m.eventMetadata); break;
      case (5 << 3) | LEN: MAP.read(r, INT64, XStatMetadata, m.statMetadata); break;
      case (6 << 3) | LEN: m.stats = push(XStat.read(r), m.stats); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.id);
    STRING.write(w, 2, m.name);
    w.repeated(3, XLine, m.lines);
    MAP.write(w, 4, INT64, XEventMetadata, m.eventMetadata);
    MAP.write(w, 5, INT64, XStatMetadata, m.statMetadata);
    w.repeated(6, XStat, m.stats);
    w.unknown(m.$unknown);
  },
});

/** The events of one thread or stream. */
export interface XLine extends Message {
  id: bigint;
  name: string;
  /** The moment from which its events' offsets count, in nanoseconds. */
  timestampNs: bigint;
  events: XEvent[];
  /** How long it was traced, in picoseconds. */
  durationPs: bigint;
  /** A viewer draws lines that share it as one row. */
  displayId: bigint;
  /** Shown in place of the name. */
  displayName: string;
}

export const XLine: Codec<XLine> = /* @__PURE__ */ defineMessage<XLine>({
  typeName: "tensorflow.profiler.XLine",
  fields: () => ({
    id: [1, "int64"],
    name: [2, "string"],
    timestampNs: [3, "int64"],
    events: [4, XEvent, REPEATED],
    durationPs: [9, "int64"],
    displayId: [10, "int64"],
    displayName: [11, "string"],
  }),
  read(r, m = { id: 0n, name: "", timestampNs: 0n, events: [], durationPs: 0n, displayId: 0n, displayName: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.id = INT64.read(r); break;
      case (2 << 3) | LEN: m.name = STRING.read(r); break;
      case (3 << 3) | VARINT: m.timestampNs = INT64.read(r); break;
      case (4 << 3) | LEN: m.events = push(XEvent.read(r), m.events); break;
      case (9 << 3) | VARINT: m.durationPs = INT64.read(r); break;
      case (10 << 3) | VARINT: m.displayId = INT64.read(r); break;
      case (11 << 3) | LEN: m.displayName = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.id);
    STRING.write(w, 2, m.name);
    INT64.write(w, 3, m.timestampNs);
    w.repeated(4, XEvent, m.events);
    INT64.write(w, 9, m.durationPs);
    INT64.write(w, 10, m.displayId);
    STRING.write(w, 11, m.displayName);
    w.unknown(m.$unknown);
  },
});

/** One span of work, such as the run of an op. */
export interface XEvent extends Message {
  /** A key of the plane's `eventMetadata`, which has the name. */
  metadataId: bigint;
  /** Its start, in picoseconds after the line's timestamp. An event that sums up many has their count instead. */
  data:
    | { case: "offsetPs"; value: bigint }
    | { case: "numOccurrences"; value: bigint }
    | undefined;
  /** In picoseconds. */
  durationPs: bigint;
  stats: XStat[];
}

export const XEvent: Codec<XEvent> = /* @__PURE__ */ defineMessage<XEvent>({
  typeName: "tensorflow.profiler.XEvent",
  fields: () => ({
    metadataId: [1, "int64"],
    offsetPs: [2, "int64", { oneof: "data" }],
    durationPs: [3, "int64"],
    stats: [4, XStat, REPEATED],
    numOccurrences: [5, "int64", { oneof: "data" }],
  }),
  read(r, m = { metadataId: 0n, data: undefined, durationPs: 0n, stats: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.metadataId = INT64.read(r); break;
      case (2 << 3) | VARINT: m.data = { case: "offsetPs", value: INT64.read(r) }; break;
      case (3 << 3) | VARINT: m.durationPs = INT64.read(r); break;
      case (4 << 3) | LEN: m.stats = push(XStat.read(r), m.stats); break;
      case (5 << 3) | VARINT: m.data = { case: "numOccurrences", value: INT64.read(r) }; break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.metadataId);
    switch (m.data?.case) {
      case "offsetPs": INT64.write(w, 2, m.data.value, ALWAYS); break;
      case "numOccurrences": break;
      default: w.unset(m.data);
    }
    INT64.write(w, 3, m.durationPs);
    w.repeated(4, XStat, m.stats);
    if (m.data?.case === "numOccurrences") INT64.write(w, 5, m.data.value, ALWAYS);
    w.unknown(m.$unknown);
  },
});

/** A named value on an event or a plane, such as a step's number. */
export interface XStat extends Message {
  /** A key of the plane's `statMetadata`, which has the name. */
  metadataId: bigint;
  /** `refValue` stands for text that recurs: the `name` under that key of `statMetadata`. */
  value:
    | { case: "doubleValue"; value: number }
    | { case: "uint64Value"; value: bigint }
    | { case: "int64Value"; value: bigint }
    | { case: "strValue"; value: string }
    | { case: "bytesValue"; value: Uint8Array }
    | { case: "refValue"; value: bigint }
    | undefined;
}

export const XStat: Codec<XStat> = /* @__PURE__ */ defineMessage<XStat>({
  typeName: "tensorflow.profiler.XStat",
  fields: () => ({
    metadataId: [1, "int64"],
    doubleValue: [2, "double", { oneof: "value" }],
    uint64Value: [3, "uint64", { oneof: "value" }],
    int64Value: [4, "int64", { oneof: "value" }],
    strValue: [5, "string", { oneof: "value" }],
    bytesValue: [6, "bytes", { oneof: "value" }],
    refValue: [7, "uint64", { oneof: "value" }],
  }),
  read(r, m = { metadataId: 0n, value: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.metadataId = INT64.read(r); break;
      case (2 << 3) | I64: m.value = { case: "doubleValue", value: DOUBLE.read(r) }; break;
      case (3 << 3) | VARINT: m.value = { case: "uint64Value", value: UINT64.read(r) }; break;
      case (4 << 3) | VARINT: m.value = { case: "int64Value", value: INT64.read(r) }; break;
      case (5 << 3) | LEN: m.value = { case: "strValue", value: STRING.read(r) }; break;
      case (6 << 3) | LEN: m.value = { case: "bytesValue", value: BYTES.read(r) }; break;
      case (7 << 3) | VARINT: m.value = { case: "refValue", value: UINT64.read(r) }; break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.metadataId);
    switch (m.value?.case) {
      case "doubleValue": DOUBLE.write(w, 2, m.value.value, ALWAYS); break;
      case "uint64Value": UINT64.write(w, 3, m.value.value, ALWAYS); break;
      case "int64Value": INT64.write(w, 4, m.value.value, ALWAYS); break;
      case "strValue": STRING.write(w, 5, m.value.value, ALWAYS); break;
      case "bytesValue": BYTES.write(w, 6, m.value.value, ALWAYS); break;
      case "refValue": UINT64.write(w, 7, m.value.value, ALWAYS); break;
      default: w.unset(m.value);
    }
    w.unknown(m.$unknown);
  },
});

/** What all events of one kind share. */
export interface XEventMetadata extends Message {
  id: bigint;
  name: string;
  /** More about it, in a format that its tracer chose. */
  metadata: Uint8Array;
  /** Shown in place of the name. */
  displayName: string;
  /** Values that hold for every such event. */
  stats: XStat[];
  /** The ids of the kinds that it is made of. */
  childId: BigInt64Array;
}

export const XEventMetadata: Codec<XEventMetadata> = /* @__PURE__ */ defineMessage<XEventMetadata>({
  typeName: "tensorflow.profiler.XEventMetadata",
  fields: () => ({
    id: [1, "int64"],
    name: [2, "string"],
    metadata: [3, "bytes"],
    displayName: [4, "string"],
    stats: [5, XStat, REPEATED],
    childId: [6, "int64", REPEATED],
  }),
  read(r, m = { id: 0n, name: "", metadata: EMPTY_BYTES, displayName: "", stats: [], childId: EMPTY_INT64 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.id = INT64.read(r); break;
      case (2 << 3) | LEN: m.name = STRING.read(r); break;
      case (3 << 3) | LEN: m.metadata = BYTES.read(r); break;
      case (4 << 3) | LEN: m.displayName = STRING.read(r); break;
      case (5 << 3) | LEN: m.stats = push(XStat.read(r), m.stats); break;
      case (6 << 3) | LEN: case (6 << 3) | VARINT: m.childId = INT64_LIST.read(r, m.childId); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.id);
    STRING.write(w, 2, m.name);
    BYTES.write(w, 3, m.metadata);
    STRING.write(w, 4, m.displayName);
    w.repeated(5, XStat, m.stats);
    INT64_LIST.write(w, 6, m.childId);
    w.unknown(m.$unknown);
  },
});

/** The name of a stat, kept once for its plane. */
export interface XStatMetadata extends Message {
  id: bigint;
  name: string;
  description: string;
}

export const XStatMetadata: Codec<XStatMetadata> = /* @__PURE__ */ defineMessage<XStatMetadata>({
  typeName: "tensorflow.profiler.XStatMetadata",
  fields: () => ({
    id: [1, "int64"],
    name: [2, "string"],
    description: [3, "string"],
  }),
  read(r, m = { id: 0n, name: "", description: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.id = INT64.read(r); break;
      case (2 << 3) | LEN: m.name = STRING.read(r); break;
      case (3 << 3) | LEN: m.description = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.id);
    STRING.write(w, 2, m.name);
    STRING.write(w, 3, m.description);
    w.unknown(m.$unknown);
  },
});
