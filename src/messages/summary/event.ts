import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, BYTES, type Codec, DOUBLE, EMPTY_BYTES, ENUM, I64, INT32, INT64, LEN, type Message, member, push, REPEATED, STRING, VARINT } from "../../wire/index.ts";
import { Summary } from "./summary.ts";

/** One record of a TensorBoard log. */
export interface Event extends Message {
  /** Seconds since 1970. */
  wallTime: number;
  /** How far training had come. */
  step: bigint;
  /** `fileVersion` opens a file. `graphDef` and `metaGraphDef` are those messages, encoded. `logMessage` is deprecated. */
  what:
    | { case: "fileVersion"; value: string }
    | { case: "graphDef"; value: Uint8Array }
    | { case: "summary"; value: Summary }
    | { case: "logMessage"; value: LogMessage }
    | { case: "sessionLog"; value: SessionLog }
    | { case: "taggedRunMetadata"; value: TaggedRunMetadata }
    | { case: "metaGraphDef"; value: Uint8Array }
    | undefined;
  /** Comes with a file's first event. */
  sourceMetadata: SourceMetadata | undefined;
}

export const Event: Codec<Event> = /* @__PURE__ */ defineMessage<Event>({
  typeName: "tensorflow.Event",
  fields: () => ({
    wallTime: [1, "double"],
    step: [2, "int64"],
    fileVersion: [3, "string", { oneof: "what" }],
    graphDef: [4, "bytes", { oneof: "what" }],
    summary: [5, Summary, { oneof: "what" }],
    logMessage: [6, LogMessage, { oneof: "what" }],
    sessionLog: [7, SessionLog, { oneof: "what" }],
    taggedRunMetadata: [8, TaggedRunMetadata, { oneof: "what" }],
    metaGraphDef: [9, "bytes", { oneof: "what" }],
    sourceMetadata: [10, SourceMetadata],
  }),
  read(r, m = { wallTime: 0, step: 0n, what: undefined, sourceMetadata: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | I64: m.wallTime = DOUBLE.read(r); break;
      case (2 << 3) | VARINT: m.step = INT64.read(r); break;
      case (3 << 3) | LEN: m.what = { case: "fileVersion", value: STRING.read(r) }; break;
      case (4 << 3) | LEN: m.what = { case: "graphDef", value: BYTES.read(r) }; break;
      case (5 << 3) | LEN: m.what = { case: "summary", value: Summary.read(r, member(m.what, "summary")) }; break;
      case (6 << 3) | LEN: m.what = { case: "logMessage", value: LogMessage.read(r, member(m.what, "logMessage")) }; break;
      case (7 << 3) | LEN: m.what = { case: "sessionLog", value: SessionLog.read(r, member(m.what, "sessionLog")) }; break;
      case (8 << 3) | LEN: m.what = { case: "taggedRunMetadata", value: TaggedRunMetadata.read(r, member(m.what, "taggedRunMetadata")) }; break;
      case (9 << 3) | LEN: m.what = { case: "metaGraphDef", value: BYTES.read(r) }; break;
      case (10 << 3) | LEN: m.sourceMetadata = SourceMetadata.read(r, m.sourceMetadata); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    DOUBLE.write(w, 1, m.wallTime);
    INT64.write(w, 2, m.step);
    switch (m.what?.case) {
      case "fileVersion": STRING.write(w, 3, m.what.value, ALWAYS); break;
      case "graphDef": BYTES.write(w, 4, m.what.value, ALWAYS); break;
      case "summary": w.message(5, Summary, m.what.value, ALWAYS); break;
      case "logMessage": w.message(6, LogMessage, m.what.value, ALWAYS); break;
      case "sessionLog": w.message(7, SessionLog, m.what.value, ALWAYS); break;
      case "taggedRunMetadata": w.message(8, TaggedRunMetadata, m.what.value, ALWAYS); break;
      case "metaGraphDef": BYTES.write(w, 9, m.what.value, ALWAYS); break;
      default: w.unset(m.what);
    }
    w.message(10, SourceMetadata, m.sourceMetadata);
    w.unknown(m.$unknown);
  },
});

/** Names the code that wrote a log. */
export interface SourceMetadata extends Message {
  writer: string;
}

export const SourceMetadata: Codec<SourceMetadata> = /* @__PURE__ */ defineMessage<SourceMetadata>({
  typeName: "tensorflow.SourceMetadata",
  fields: () => ({
    writer: [1, "string"],
  }),
  read(r, m = { writer: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.writer = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.writer);
    w.unknown(m.$unknown);
  },
});

/** How grave a logged line is. */
export const LogMessage_Level = {
  UNKNOWN: 0,
  DEBUGGING: 10,
  INFO: 20,
  WARN: 30,
  ERROR: 40,
  FATAL: 50,
} as const;
export type LogMessage_Level = number;

/** A line of text in a log. Events that carry one are deprecated. */
export interface LogMessage extends Message {
  level: LogMessage_Level;
  message: string;
}

export const LogMessage: Codec<LogMessage> = /* @__PURE__ */ defineMessage<LogMessage>({
  typeName: "tensorflow.LogMessage",
  fields: () => ({
    level: [1, LogMessage_Level],
    message: [2, "string"],
  }),
  read(r, m = { level: 0, message: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.level = ENUM.read(r); break;
      case (2 << 3) | LEN: m.message = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.level);
    STRING.write(w, 2, m.message);
    w.unknown(m.$unknown);
  },
});

/** What happened to a training run. */
export const SessionLog_SessionStatus = {
  STATUS_UNSPECIFIED: 0,
  /** It began, or began again: TensorBoard drops what was logged before for this step and later ones. */
  START: 1,
  STOP: 2,
  /** It saved its variables. */
  CHECKPOINT: 3,
} as const;
export type SessionLog_SessionStatus = number;

/** Marks where a training run started, stopped or saved. */
export interface SessionLog extends Message {
  status: SessionLog_SessionStatus;
  checkpointPath: string;
  /** A note in free text. */
  msg: string;
}

export const SessionLog: Codec<SessionLog> = /* @__PURE__ */ defineMessage<SessionLog>({
  typeName: "tensorflow.SessionLog",
  fields: () => ({
    status: [1, SessionLog_SessionStatus],
    checkpointPath: [2, "string"],
    msg: [3, "string"],
  }),
  read(r, m = { status: 0, checkpointPath: "", msg: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.status = ENUM.read(r); break;
      case (2 << 3) | LEN: m.checkpointPath = STRING.read(r); break;
      case (3 << 3) | LEN: m.msg = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.status);
    STRING.write(w, 2, m.checkpointPath);
    STRING.write(w, 3, m.msg);
    w.unknown(m.$unknown);
  },
});

/** The profile of one run of a graph, under a name. */
export interface TaggedRunMetadata extends Message {
  tag: string;
  /** An encoded `tensorflow.RunMetadata`. */
  runMetadata: Uint8Array;
}

export const TaggedRunMetadata: Codec<TaggedRunMetadata> = /* @__PURE__ */ defineMessage<TaggedRunMetadata>({
  typeName: "tensorflow.TaggedRunMetadata",
  fields: () => ({
    tag: [1, "string"],
    runMetadata: [2, "bytes"],
  }),
  read(r, m = { tag: "", runMetadata: EMPTY_BYTES }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.tag = STRING.read(r); break;
      case (2 << 3) | LEN: m.runMetadata = BYTES.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.tag);
    BYTES.write(w, 2, m.runMetadata);
    w.unknown(m.$unknown);
  },
});

/** The state that a process of a cluster reports to its coordinator. */
export const WorkerHealth = {
  OK: 0,
  RECEIVED_SHUTDOWN_SIGNAL: 1,
  INTERNAL_ERROR: 2,
  SHUTTING_DOWN: 3,
} as const;
export type WorkerHealth = number;

/** What a process of a cluster does when it is told to stop. */
export const WorkerShutdownMode = {
  DEFAULT: 0,
  NOT_CONFIGURED: 1,
  /** It stays up until the coordinator lets it go. */
  WAIT_FOR_COORDINATOR: 2,
  /** It exits when its watchdog runs out. */
  SHUTDOWN_AFTER_TIMEOUT: 3,
} as const;
export type WorkerShutdownMode = number;

/** How long a worker may go without a heartbeat before it exits. */
export interface WatchdogConfig extends Message {
  timeoutMs: bigint;
}

export const WatchdogConfig: Codec<WatchdogConfig> = /* @__PURE__ */ defineMessage<WatchdogConfig>({
  typeName: "tensorflow.WatchdogConfig",
  fields: () => ({
    timeoutMs: [1, "int64"],
  }),
  read(r, m = { timeoutMs: 0n }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.timeoutMs = INT64.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT64.write(w, 1, m.timeoutMs);
    w.unknown(m.$unknown);
  },
});

/** The status with which a worker's process should end. */
export interface RequestedExitCode extends Message {
  exitCode: number;
}

export const RequestedExitCode: Codec<RequestedExitCode> = /* @__PURE__ */ defineMessage<RequestedExitCode>({
  typeName: "tensorflow.RequestedExitCode",
  fields: () => ({
    exitCode: [1, "int32"],
  }),
  read(r, m = { exitCode: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.exitCode = INT32.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT32.write(w, 1, m.exitCode);
    w.unknown(m.$unknown);
  },
});

/** A coordinator's check on a worker, which can also set how the worker stops. */
export interface WorkerHeartbeatRequest extends Message {
  shutdownMode: WorkerShutdownMode;
  watchdogConfig: WatchdogConfig | undefined;
  exitCode: RequestedExitCode | undefined;
}

export const WorkerHeartbeatRequest: Codec<WorkerHeartbeatRequest> = /* @__PURE__ */ defineMessage<WorkerHeartbeatRequest>({
  typeName: "tensorflow.WorkerHeartbeatRequest",
  fields: () => ({
    shutdownMode: [1, WorkerShutdownMode],
    watchdogConfig: [2, WatchdogConfig],
    exitCode: [3, RequestedExitCode],
  }),
  read(r, m = { shutdownMode: 0, watchdogConfig: undefined, exitCode: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.shutdownMode = ENUM.read(r); break;
      case (2 << 3) | LEN: m.watchdogConfig = WatchdogConfig.read(r, m.watchdogConfig); break;
      case (3 << 3) | LEN: m.exitCode = RequestedExitCode.read(r, m.exitCode); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.shutdownMode);
    w.message(2, WatchdogConfig, m.watchdogConfig);
    w.message(3, RequestedExitCode, m.exitCode);
    w.unknown(m.$unknown);
  },
});

/** A worker's answer to its coordinator's check. */
export interface WorkerHeartbeatResponse extends Message {
  healthStatus: WorkerHealth;
  workerLog: Event[];
  hostname: string;
}

export const WorkerHeartbeatResponse: Codec<WorkerHeartbeatResponse> = /* @__PURE__ */ defineMessage<WorkerHeartbeatResponse>({
  typeName: "tensorflow.WorkerHeartbeatResponse",
  fields: () => ({
    healthStatus: [1, WorkerHealth],
    workerLog: [2, Event, REPEATED],
    hostname: [3, "string"],
  }),
  read(r, m = { healthStatus: 0, workerLog: [], hostname: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.healthStatus = ENUM.read(r); break;
      case (2 << 3) | LEN: m.workerLog = push(Event.read(r), m.workerLog); break;
      case (3 << 3) | LEN: m.hostname = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.healthStatus);
    w.repeated(2, Event, m.workerLog);
    STRING.write(w, 3, m.hostname);
    w.unknown(m.$unknown);
  },
});
