// The part of TensorBoard's api.proto that a log holds. Its names are too general for an export, so they start with HParams.

import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, BOOL, type Codec, DOUBLE, ENUM, I64, LEN, type Message, member, push, REPEATED, STRING, VARINT } from "../../wire/index.ts";
import { ListValue } from "../../wkt/struct.ts";

/** The kind of value that a hyperparameter takes. */
export const HParamsDataType = {
  DATA_TYPE_UNSET: 0,
  DATA_TYPE_STRING: 1,
  DATA_TYPE_BOOL: 2,
  /** Any number, whole ones too. */
  DATA_TYPE_FLOAT64: 3,
} as const;
export type HParamsDataType = number;

/** The data on which a metric is measured. */
export const HParamsDatasetType = {
  DATASET_UNKNOWN: 0,
  DATASET_TRAINING: 1,
  DATASET_VALIDATION: 2,
} as const;
export type HParamsDatasetType = number;

/** How a trial went. */
export const HParamsStatus = {
  STATUS_UNKNOWN: 0,
  STATUS_SUCCESS: 1,
  STATUS_FAILURE: 2,
  STATUS_RUNNING: 3,
} as const;
export type HParamsStatus = number;

/** The plan of a search: which hyperparameters its trials vary, and which metrics judge them. */
export interface HParamsExperiment extends Message {
  /** In Markdown. */
  description: string;
  /** Who runs it. */
  user: string;
  /** Seconds since 1970. */
  timeCreatedSecs: number;
  hparamInfos: HParamInfo[];
  metricInfos: HParamsMetricInfo[];
  name: string;
}

export const HParamsExperiment: Codec<HParamsExperiment> = /* @__PURE__ */ defineMessage<HParamsExperiment>({
  typeName: "tensorboard.hparams.Experiment",
  fields: () => ({
    description: [1, "string"],
    user: [2, "string"],
    timeCreatedSecs: [3, "double"],
    hparamInfos: [4, HParamInfo, REPEATED],
    metricInfos: [5, HParamsMetricInfo, REPEATED],
    name: [6, "string"],
  }),
  read(r, m = { description: "", user: "", timeCreatedSecs: 0, hparamInfos: [], metricInfos: [], name: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.description = STRING.read(r); break;
      case (2 << 3) | LEN: m.user = STRING.read(r); break;
      case (3 << 3) | I64: m.timeCreatedSecs = DOUBLE.read(r); break;
      case (4 << 3) | LEN: m.hparamInfos = push(HParamInfo.read(r), m.hparamInfos); break;
      case (5 << 3) | LEN: m.metricInfos = push(HParamsMetricInfo.read(r), m.metricInfos); break;
      case (6 << 3) | LEN: m.name = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.description);
    STRING.write(w, 2, m.user);
    DOUBLE.write(w, 3, m.timeCreatedSecs);
    w.repeated(4, HParamInfo, m.hparamInfos);
    w.repeated(5, HParamsMetricInfo, m.metricInfos);
    STRING.write(w, 6, m.name);
    w.unknown(m.$unknown);
  },
});

/** One hyperparameter of a search. */
export interface HParamInfo extends Message {
  /** Its key in each trial's `hparams`. */
  name: string;
  /** Shown in place of the name. */
  displayName: string;
  description: string;
  type: HParamsDataType;
  /** The values that it may take: a list, or a range of numbers. */
  domain:
    | { case: "domainDiscrete"; value: ListValue }
    | { case: "domainInterval"; value: HParamsInterval }
    | undefined;
  /** The trials do not all give it the same value. */
  differs: boolean;
}

export const HParamInfo: Codec<HParamInfo> = /* @__PURE__ */ defineMessage<HParamInfo>({
  typeName: "tensorboard.hparams.HParamInfo",
  fields: () => ({
    name: [1, "string"],
    displayName: [2, "string"],
    description: [3, "string"],
    type: [4, HParamsDataType],
    domainDiscrete: [5, ListValue, { oneof: "domain" }],
    domainInterval: [6, HParamsInterval, { oneof: "domain" }],
    differs: [7, "bool"],
  }),
  read(r, m = { name: "", displayName: "", description: "", type: 0, domain: undefined, differs: false }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = STRING.read(r); break;
      case (2 << 3) | LEN: m.displayName = STRING.read(r); break;
      case (3 << 3) | LEN: m.description = STRING.read(r); break;
      case (4 << 3) | VARINT: m.type = ENUM.read(r); break;
      case (5 << 3) | LEN: m.domain = { case: "domainDiscrete", value: ListValue.read(r, member(m.domain, "domainDiscrete")) }; break;
      case (6 << 3) | LEN: m.domain = { case: "domainInterval", value: HParamsInterval.read(r, member(m.domain, "domainInterval")) }; break;
      case (7 << 3) | VARINT: m.differs = BOOL.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.name);
    STRING.write(w, 2, m.displayName);
    STRING.write(w, 3, m.description);
    ENUM.write(w, 4, m.type);
    switch (m.domain?.case) {
      case "domainDiscrete": w.message(5, ListValue, m.domain.value, ALWAYS); break;
      case "domainInterval": w.message(6, HParamsInterval, m.domain.value, ALWAYS); break;
      default: w.unset(m.domain);
    }
    BOOL.write(w, 7, m.differs);
    w.unknown(m.$unknown);
  },
});

/** A range of numbers, with both its ends. */
export interface HParamsInterval extends Message {
  minValue: number;
  maxValue: number;
}

export const HParamsInterval: Codec<HParamsInterval> = /* @__PURE__ */ defineMessage<HParamsInterval>({
  typeName: "tensorboard.hparams.Interval",
  fields: () => ({
    minValue: [1, "double"],
    maxValue: [2, "double"],
  }),
  read(r, m = { minValue: 0, maxValue: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | I64: m.minValue = DOUBLE.read(r); break;
      case (2 << 3) | I64: m.maxValue = DOUBLE.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    DOUBLE.write(w, 1, m.minValue);
    DOUBLE.write(w, 2, m.maxValue);
    w.unknown(m.$unknown);
  },
});

/** Where a trial logs a metric. */
export interface HParamsMetricName extends Message {
  /** A folder below the trial's own, such as `validation`. Empty for that folder itself. */
  group: string;
  /** The name of the scalar series there. */
  tag: string;
}

export const HParamsMetricName: Codec<HParamsMetricName> = /* @__PURE__ */ defineMessage<HParamsMetricName>({
  typeName: "tensorboard.hparams.MetricName",
  fields: () => ({
    group: [1, "string"],
    tag: [2, "string"],
  }),
  read(r, m = { group: "", tag: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.group = STRING.read(r); break;
      case (2 << 3) | LEN: m.tag = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.group);
    STRING.write(w, 2, m.tag);
    w.unknown(m.$unknown);
  },
});

/** One metric by which trials are compared. */
export interface HParamsMetricInfo extends Message {
  name: HParamsMetricName | undefined;
  /** Shown in place of the name. */
  displayName: string;
  description: string;
  datasetType: HParamsDatasetType;
}

export const HParamsMetricInfo: Codec<HParamsMetricInfo> = /* @__PURE__ */ defineMessage<HParamsMetricInfo>({
  typeName: "tensorboard.hparams.MetricInfo",
  fields: () => ({
    name: [1, HParamsMetricName],
    displayName: [3, "string"],
    description: [4, "string"],
    datasetType: [5, HParamsDatasetType],
  }),
  read(r, m = { name: undefined, displayName: "", description: "", datasetType: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.name = HParamsMetricName.read(r, m.name); break;
      case (3 << 3) | LEN: m.displayName = STRING.read(r); break;
      case (4 << 3) | LEN: m.description = STRING.read(r); break;
      case (5 << 3) | VARINT: m.datasetType = ENUM.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, HParamsMetricName, m.name);
    STRING.write(w, 3, m.displayName);
    STRING.write(w, 4, m.description);
    ENUM.write(w, 5, m.datasetType);
    w.unknown(m.$unknown);
  },
});
