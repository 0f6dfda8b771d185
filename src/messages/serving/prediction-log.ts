import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, type Codec, LEN, type Message, member, push, REPEATED } from "../../wire/index.ts";
import { ClassificationRequest, ClassificationResponse } from "./classification.ts";
import { MultiInferenceRequest, MultiInferenceResponse } from "./inference.ts";
import { LogMetadata } from "./logging.ts";
import { PredictRequest, PredictResponse } from "./predict.ts";
import { RegressionRequest, RegressionResponse } from "./regression.ts";
import { SessionRunRequest, SessionRunResponse } from "./session-service.ts";

/** A logged Classify call. */
export interface ClassifyLog extends Message {
  request: ClassificationRequest | undefined;
  response: ClassificationResponse | undefined;
}

export const ClassifyLog: Codec<ClassifyLog> = /* @__PURE__ */ defineMessage<ClassifyLog>({
  typeName: "tensorflow.serving.ClassifyLog",
  fields: () => ({
    request: [1, ClassificationRequest],
    response: [2, ClassificationResponse],
  }),
  read(r, m = { request: undefined, response: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.request = ClassificationRequest.read(r, m.request); break;
      case (2 << 3) | LEN: m.response = ClassificationResponse.read(r, m.response); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, ClassificationRequest, m.request);
    w.message(2, ClassificationResponse, m.response);
    w.unknown(m.$unknown);
  },
});

/** A logged Regress call. */
export interface RegressLog extends Message {
  request: RegressionRequest | undefined;
  response: RegressionResponse | undefined;
}

export const RegressLog: Codec<RegressLog> = /* @__PURE__ */ defineMessage<RegressLog>({
  typeName: "tensorflow.serving.RegressLog",
  fields: () => ({
    request: [1, RegressionRequest],
    response: [2, RegressionResponse],
  }),
  read(r, m = { request: undefined, response: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.request = RegressionRequest.read(r, m.request); break;
      case (2 << 3) | LEN: m.response = RegressionResponse.read(r, m.response); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, RegressionRequest, m.request);
    w.message(2, RegressionResponse, m.response);
    w.unknown(m.$unknown);
  },
});

/** A logged Predict call. */
export interface PredictLog extends Message {
  request: PredictRequest | undefined;
  response: PredictResponse | undefined;
}

export const PredictLog: Codec<PredictLog> = /* @__PURE__ */ defineMessage<PredictLog>({
  typeName: "tensorflow.serving.PredictLog",
  fields: () => ({
    request: [1, PredictRequest],
    response: [2, PredictResponse],
  }),
  read(r, m = { request: undefined, response: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.request = PredictRequest.read(r, m.request); break;
      case (2 << 3) | LEN: m.response = PredictResponse.read(r, m.response); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, PredictRequest, m.request);
    w.message(2, PredictResponse, m.response);
    w.unknown(m.$unknown);
  },
});

/** A logged stream of Predict requests, with the stream that answered it. */
export interface PredictStreamedLog extends Message {
  request: PredictRequest[];
  response: PredictResponse[];
}

export const PredictStreamedLog: Codec<PredictStreamedLog> = /* @__PURE__ */ defineMessage<PredictStreamedLog>({
  typeName: "tensorflow.serving.PredictStreamedLog",
  fields: () => ({
    request: [1, PredictRequest, REPEATED],
    response: [2, PredictResponse, REPEATED],
  }),
  read(r, m = { request: [], response: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.request = push(PredictRequest.read(r), m.request); break;
      case (2 << 3) | LEN: m.response = push(PredictResponse.read(r), m.response); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, PredictRequest, m.request);
    w.repeated(2, PredictResponse, m.response);
    w.unknown(m.$unknown);
  },
});

/** A logged MultiInference call. */
export interface MultiInferenceLog extends Message {
  request: MultiInferenceRequest | undefined;
  response: MultiInferenceResponse | undefined;
}

export const MultiInferenceLog: Codec<MultiInferenceLog> = /* @__PURE__ */ defineMessage<MultiInferenceLog>({
  typeName: "tensorflow.serving.MultiInferenceLog",
  fields: () => ({
    request: [1, MultiInferenceRequest],
    response: [2, MultiInferenceResponse],
  }),
  read(r, m = { request: undefined, response: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.request = MultiInferenceRequest.read(r, m.request); break;
      case (2 << 3) | LEN: m.response = MultiInferenceResponse.read(r, m.response); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, MultiInferenceRequest, m.request);
    w.message(2, MultiInferenceResponse, m.response);
    w.unknown(m.$unknown);
  },
});

/** A logged SessionRun call. */
export interface SessionRunLog extends Message {
  request: SessionRunRequest | undefined;
  response: SessionRunResponse | undefined;
}

export const SessionRunLog: Codec<SessionRunLog> = /* @__PURE__ */ defineMessage<SessionRunLog>({
  typeName: "tensorflow.serving.SessionRunLog",
  fields: () => ({
    request: [1, SessionRunRequest],
    response: [2, SessionRunResponse],
  }),
  read(r, m = { request: undefined, response: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.request = SessionRunRequest.read(r, m.request); break;
      case (2 << 3) | LEN: m.response = SessionRunResponse.read(r, m.response); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, SessionRunRequest, m.request);
    w.message(2, SessionRunResponse, m.response);
    w.unknown(m.$unknown);
  },
});

/** One record of a server's log of calls, or of a model's warm-up file, which needs only the requests. */
export interface PredictionLog extends Message {
  logMetadata: LogMetadata | undefined;
  logType:
    | { case: "classifyLog"; value: ClassifyLog }
    | { case: "regressLog"; value: RegressLog }
    | { case: "multiInferenceLog"; value: MultiInferenceLog }
    | { case: "sessionRunLog"; value: SessionRunLog }
    | { case: "predictLog"; value: PredictLog }
    | { case: "predictStreamedLog"; value: PredictStreamedLog }
    | undefined;
}

export const PredictionLog: Codec<PredictionLog> = /* @__PURE__ */ defineMessage<PredictionLog>({
  typeName: "tensorflow.serving.PredictionLog",
  fields: () => ({
    logMetadata: [1, LogMetadata],
    classifyLog: [2, ClassifyLog, { oneof: "logType" }],
    regressLog: [3, RegressLog, { oneof: "logType" }],
    multiInferenceLog: [4, MultiInferenceLog, { oneof: "logType" }],
    sessionRunLog: [5, SessionRunLog, { oneof: "logType" }],
    predictLog: [6, PredictLog, { oneof: "logType" }],
    predictStreamedLog: [7, PredictStreamedLog, { oneof: "logType" }],
  }),
  read(r, m = { logMetadata: undefined, logType: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.logMetadata = LogMetadata.read(r, m.logMetadata); break;
      case (2 << 3) | LEN: m.logType = { case: "classifyLog", value: ClassifyLog.read(r, member(m.logType, "classifyLog")) }; break;
      case (3 << 3) | LEN: m.logType = { case: "regressLog", value: RegressLog.read(r, member(m.logType, "regressLog")) }; break;
      case (4 << 3) | LEN: m.logType = { case: "multiInferenceLog", value: MultiInferenceLog.read(r, member(m.logType, "multiInferenceLog")) }; break;
      case (5 << 3) | LEN: m.logType = { case: "sessionRunLog", value: SessionRunLog.read(r, member(m.logType, "sessionRunLog")) }; break;
      case (6 << 3) | LEN: m.logType = { case: "predictLog", value: PredictLog.read(r, member(m.logType, "predictLog")) }; break;
      case (7 << 3) | LEN: m.logType = { case: "predictStreamedLog", value: PredictStreamedLog.read(r, member(m.logType, "predictStreamedLog")) }; break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, LogMetadata, m.logMetadata);
    switch (m.logType?.case) {
      case "classifyLog": w.message(2, ClassifyLog, m.logType.value, ALWAYS); break;
      case "regressLog": w.message(3, RegressLog, m.logType.value, ALWAYS); break;
      case "multiInferenceLog": w.message(4, MultiInferenceLog, m.logType.value, ALWAYS); break;
      case "sessionRunLog": w.message(5, SessionRunLog, m.logType.value, ALWAYS); break;
      case "predictLog": w.message(6, PredictLog, m.logType.value, ALWAYS); break;
      case "predictStreamedLog": w.message(7, PredictStreamedLog, m.logType.value, ALWAYS); break;
      default: w.unset(m.logType);
    }
    w.unknown(m.$unknown);
  },
});
