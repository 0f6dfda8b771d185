import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, type Codec, DOUBLE, ENUM, I64, INT32, LEN, MAP, type Message, member, STRING, STRING_KEY, VARINT } from "../../wire/index.ts";
import { Value } from "../../wkt/struct.ts";
import { HParamsExperiment, HParamsStatus } from "./api.ts";

/** What a summary of the plugin `hparams` holds in `metadata.pluginData.content`. */
export interface HParamsPluginData extends Message {
  /** TensorBoard reads only 0. */
  version: number;
  /** The plan of a search, or the start or the end of one of its trials. */
  data:
    | { case: "experiment"; value: HParamsExperiment }
    | { case: "sessionStartInfo"; value: HParamsSessionStartInfo }
    | { case: "sessionEndInfo"; value: HParamsSessionEndInfo }
    | undefined;
}

export const HParamsPluginData: Codec<HParamsPluginData> = /* @__PURE__ */ defineMessage<HParamsPluginData>({
  typeName: "tensorboard.hparams.HParamsPluginData",
  fields: () => ({
    version: [1, "int32"],
    experiment: [2, HParamsExperiment, { oneof: "data" }],
    sessionStartInfo: [3, HParamsSessionStartInfo, { oneof: "data" }],
    sessionEndInfo: [4, HParamsSessionEndInfo, { oneof: "data" }],
  }),
  read(r, m = { version: 0, data: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.version = INT32.read(r); break;
      case (2 << 3) | LEN: m.data = { case: "experiment", value: HParamsExperiment.read(r, member(m.data, "experiment")) }; break;
      case (3 << 3) | LEN: m.data = { case: "sessionStartInfo", value: HParamsSessionStartInfo.read(r, member(m.data, "sessionStartInfo")) }; break;
      case (4 << 3) | LEN: m.data = { case: "sessionEndInfo", value: HParamsSessionEndInfo.read(r, member(m.data, "sessionEndInfo")) }; break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT32.write(w, 1, m.version);
    switch (m.data?.case) {
      case "experiment": w.message(2, HParamsExperiment, m.data.value, ALWAYS); break;
      case "sessionStartInfo": w.message(3, HParamsSessionStartInfo, m.data.value, ALWAYS); break;
      case "sessionEndInfo": w.message(4, HParamsSessionEndInfo, m.data.value, ALWAYS); break;
      default: w.unset(m.data);
    }
    w.unknown(m.$unknown);
  },
});

/** The settings of one trial, logged as it starts. */
export interface HParamsSessionStartInfo extends Message {
  /** A number, a string or a bool for each name. */
  hparams: Map<string, Value>;
  /** Where the trial keeps its checkpoints. */
  modelUri: string;
  /** A page on which to watch the job. */
  monitorUrl: string;
  /** Trials that share it are repeats of one another, and share a row in TensorBoard. */
  groupName: string;
  /** Seconds since 1970. */
  startTimeSecs: number;
}

export const HParamsSessionStartInfo: Codec<HParamsSessionStartInfo> = /* @__PURE__ */ defineMessage<HParamsSessionStartInfo>({
  typeName: "tensorboard.hparams.SessionStartInfo",
  fields: () => ({
    hparams: [1, Value, { mapKey: "string" }],
    modelUri: [2, "string"],
    monitorUrl: [3, "string"],
    groupName: [4, "string"],
    startTimeSecs: [5, "double"],
  }),
  read(r, m = { hparams: new Map(), modelUri: "", monitorUrl: "", groupName: "", startTimeSecs: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: MAP.read(r, STRING_KEY, Value, m.hparams); break;
      case (2 << 3) | LEN: m.modelUri = STRING.read(r); break;
      case (3 << 3) | LEN: m.monitorUrl = STRING.read(r); break;
      case (4 << 3) | LEN: m.groupName = STRING.read(r); break;
      case (5 << 3) | I64: m.startTimeSecs = DOUBLE.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    MAP.write(w, 1, STRING_KEY, Value, m.hparams);
    STRING.write(w, 2, m.modelUri);
    STRING.write(w, 3, m.monitorUrl);
    STRING.write(w, 4, m.groupName);
    DOUBLE.write(w, 5, m.startTimeSecs);
    w.unknown(m.$unknown);
  },
});

/** The outcome of one trial. */
export interface HParamsSessionEndInfo extends Message {
  status: HParamsStatus;
  /** Seconds since 1970. */
  endTimeSecs: number;
}

export const HParamsSessionEndInfo: Codec<HParamsSessionEndInfo> = /* @__PURE__ */ defineMessage<HParamsSessionEndInfo>({
  typeName: "tensorboard.hparams.SessionEndInfo",
  fields: () => ({
    status: [1, HParamsStatus],
    endTimeSecs: [2, "double"],
  }),
  read(r, m = { status: 0, endTimeSecs: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.status = ENUM.read(r); break;
      case (2 << 3) | I64: m.endTimeSecs = DOUBLE.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    ENUM.write(w, 1, m.status);
    DOUBLE.write(w, 2, m.endTimeSecs);
    w.unknown(m.$unknown);
  },
});
