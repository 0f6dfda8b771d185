import { defineMessage } from "../../wire/define.ts";
import { ALWAYS, BYTES, type Codec, EMPTY_BYTES, ENUM, FLOAT, I32, INT32, INT64, LEN, type Message, member, push, REPEATED, STRING, VARINT } from "../../wire/index.ts";
import { TensorProto } from "../tensor/tensor.ts";
import { HistogramProto } from "./histogram.ts";

/** How TensorBoard stores and samples a series. */
export const DataClass = {
  DATA_CLASS_UNKNOWN: 0,
  /** One number at each step. */
  DATA_CLASS_SCALAR: 1,
  /** One small tensor at each step, such as a histogram. */
  DATA_CLASS_TENSOR: 2,
  /** A list of byte strings at each step, such as images. */
  DATA_CLASS_BLOB_SEQUENCE: 3,
} as const;
export type DataClass = number;

/** An early way to say how a series should be shown. */
export interface SummaryDescription extends Message {
  /** The kind of chart, such as `scalar`. */
  typeHint: string;
}

export const SummaryDescription: Codec<SummaryDescription> = /* @__PURE__ */ defineMessage<SummaryDescription>({
  typeName: "tensorflow.SummaryDescription",
  fields: () => ({
    typeHint: [1, "string"],
  }),
  read(r, m = { typeHint: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.typeHint = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.typeHint);
    w.unknown(m.$unknown);
  },
});

/** What TensorBoard needs to know to show a series. */
export interface SummaryMetadata extends Message {
  pluginData: SummaryMetadata_PluginData | undefined;
  /** Shown in place of the tag. */
  displayName: string;
  /** Help for the reader, in Markdown. */
  summaryDescription: string;
  dataClass: DataClass;
}

export const SummaryMetadata: Codec<SummaryMetadata> = /* @__PURE__ */ defineMessage<SummaryMetadata>({
  typeName: "tensorflow.SummaryMetadata",
  fields: () => ({
    pluginData: [1, SummaryMetadata_PluginData],
    displayName: [2, "string"],
    summaryDescription: [3, "string"],
    dataClass: [4, DataClass],
  }),
  read(r, m = { pluginData: undefined, displayName: "", summaryDescription: "", dataClass: 0 }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.pluginData = SummaryMetadata_PluginData.read(r, m.pluginData); break;
      case (2 << 3) | LEN: m.displayName = STRING.read(r); break;
      case (3 << 3) | LEN: m.summaryDescription = STRING.read(r); break;
      case (4 << 3) | VARINT: m.dataClass = ENUM.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, SummaryMetadata_PluginData, m.pluginData);
    STRING.write(w, 2, m.displayName);
    STRING.write(w, 3, m.summaryDescription);
    ENUM.write(w, 4, m.dataClass);
    w.unknown(m.$unknown);
  },
});

/** Which of TensorBoard's dashboards owns a series. */
export interface SummaryMetadata_PluginData extends Message {
  /** Such as `scalars` or `images`. */
  pluginName: string;
  /** Settings in a format of that plugin's own. */
  content: Uint8Array;
}

export const SummaryMetadata_PluginData: Codec<SummaryMetadata_PluginData> = /* @__PURE__ */ defineMessage<SummaryMetadata_PluginData>({
  typeName: "tensorflow.SummaryMetadata.PluginData",
  fields: () => ({
    pluginName: [1, "string"],
    content: [2, "bytes"],
  }),
  read(r, m = { pluginName: "", content: EMPTY_BYTES }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.pluginName = STRING.read(r); break;
      case (2 << 3) | LEN: m.content = BYTES.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.pluginName);
    BYTES.write(w, 2, m.content);
    w.unknown(m.$unknown);
  },
});

/** The measurements logged at one moment of a run. */
export interface Summary extends Message {
  value: Summary_Value[];
}

export const Summary: Codec<Summary> = /* @__PURE__ */ defineMessage<Summary>({
  typeName: "tensorflow.Summary",
  fields: () => ({
    value: [1, Summary_Value, REPEATED],
  }),
  read(r, m = { value: [] }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.value = push(Summary_Value.read(r), m.value); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.repeated(1, Summary_Value, m.value);
    w.unknown(m.$unknown);
  },
});

/** A logged picture, with its size in pixels. */
export interface Summary_Image extends Message {
  height: number;
  width: number;
  /** 1 is grey, 2 grey with alpha, 3 RGB, 4 RGBA, 5 YUV and 6 BGRA. */
  colorspace: number;
  /** A whole image file, most often a PNG. */
  encodedImageString: Uint8Array;
}

export const Summary_Image: Codec<Summary_Image> = /* @__PURE__ */ defineMessage<Summary_Image>({
  typeName: "tensorflow.Summary.Image",
  fields: () => ({
    height: [1, "int32"],
    width: [2, "int32"],
    colorspace: [3, "int32"],
    encodedImageString: [4, "bytes"],
  }),
  read(r, m = { height: 0, width: 0, colorspace: 0, encodedImageString: EMPTY_BYTES }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | VARINT: m.height = INT32.read(r); break;
      case (2 << 3) | VARINT: m.width = INT32.read(r); break;
      case (3 << 3) | VARINT: m.colorspace = INT32.read(r); break;
      case (4 << 3) | LEN: m.encodedImageString = BYTES.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    INT32.write(w, 1, m.height);
    INT32.write(w, 2, m.width);
    INT32.write(w, 3, m.colorspace);
    BYTES.write(w, 4, m.encodedImageString);
    w.unknown(m.$unknown);
  },
});

/** A logged clip of sound. */
export interface Summary_Audio extends Message {
  /** In hertz. */
  sampleRate: number;
  numChannels: bigint;
  /** How many samples each channel has. */
  lengthFrames: bigint;
  /** A whole sound file. */
  encodedAudioString: Uint8Array;
  /** That file's media type, such as `audio/wav`. */
  contentType: string;
}

export const Summary_Audio: Codec<Summary_Audio> = /* @__PURE__ */ defineMessage<Summary_Audio>({
  typeName: "tensorflow.Summary.Audio",
  fields: () => ({
    sampleRate: [1, "float"],
    numChannels: [2, "int64"],
    lengthFrames: [3, "int64"],
    encodedAudioString: [4, "bytes"],
    contentType: [5, "string"],
  }),
  read(r, m = { sampleRate: 0, numChannels: 0n, lengthFrames: 0n, encodedAudioString: EMPTY_BYTES, contentType: "" }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | I32: m.sampleRate = FLOAT.read(r); break;
      case (2 << 3) | VARINT: m.numChannels = INT64.read(r); break;
      case (3 << 3) | VARINT: m.lengthFrames = INT64.read(r); break;
      case (4 << 3) | LEN: m.encodedAudioString = BYTES.read(r); break;
      case (5 << 3) | LEN: m.contentType = STRING.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    FLOAT.write(w, 1, m.sampleRate);
    INT64.write(w, 2, m.numChannels);
    INT64.write(w, 3, m.lengthFrames);
    BYTES.write(w, 4, m.encodedAudioString);
    STRING.write(w, 5, m.contentType);
    w.unknown(m.$unknown);
  },
});

/** One point of one series. */
export interface Summary_Value extends Message {
  /** The name of the series, such as `train/loss`. */
  tag: string;
  /** TensorFlow 2 logs everything as a `tensor`. `simpleValue` is TensorFlow 1's scalar, and `histo` its histogram. */
  value:
    | { case: "simpleValue"; value: number }
    | { case: "obsoleteOldStyleHistogram"; value: Uint8Array }
    | { case: "image"; value: Summary_Image }
    | { case: "histo"; value: HistogramProto }
    | { case: "audio"; value: Summary_Audio }
    | { case: "tensor"; value: TensorProto }
    | undefined;
  /** The node that logged it, which only old files give. */
  nodeName: string;
  /** A writer may give it only with the first point of a series. */
  metadata: SummaryMetadata | undefined;
}

export const Summary_Value: Codec<Summary_Value> = /* @__PURE__ */ defineMessage<Summary_Value>({
  typeName: "tensorflow.Summary.Value",
  fields: () => ({
    tag: [1, "string"],
    simpleValue: [2, "float", { oneof: "value" }],
    obsoleteOldStyleHistogram: [3, "bytes", { oneof: "value" }],
    image: [4, Summary_Image, { oneof: "value" }],
    histo: [5, HistogramProto, { oneof: "value" }],
    audio: [6, Summary_Audio, { oneof: "value" }],
    nodeName: [7, "string"],
    tensor: [8, TensorProto, { oneof: "value" }],
    metadata: [9, SummaryMetadata],
  }),
  read(r, m = { tag: "", value: undefined, nodeName: "", metadata: undefined }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.tag = STRING.read(r); break;
      case (2 << 3) | I32: m.value = { case: "simpleValue", value: FLOAT.read(r) }; break;
      case (3 << 3) | LEN: m.value = { case: "obsoleteOldStyleHistogram", value: BYTES.read(r) }; break;
      case (4 << 3) | LEN: m.value = { case: "image", value: Summary_Image.read(r, member(m.value, "image")) }; break;
      case (5 << 3) | LEN: m.value = { case: "histo", value: HistogramProto.read(r, member(m.value, "histo")) }; break;
      case (6 << 3) | LEN: m.value = { case: "audio", value: Summary_Audio.read(r, member(m.value, "audio")) }; break;
      case (7 << 3) | LEN: m.nodeName = STRING.read(r); break;
      case (8 << 3) | LEN: m.value = { case: "tensor", value: TensorProto.read(r, member(m.value, "tensor")) }; break;
      case (9 << 3) | LEN: m.metadata = SummaryMetadata.read(r, m.metadata); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    STRING.write(w, 1, m.tag);
    switch (m.value?.case) {
      case "simpleValue": FLOAT.write(w, 2, m.value.value, ALWAYS); break;
      case "obsoleteOldStyleHistogram": BYTES.write(w, 3, m.value.value, ALWAYS); break;
      case "image": w.message(4, Summary_Image, m.value.value, ALWAYS); break;
      case "histo": w.message(5, HistogramProto, m.value.value, ALWAYS); break;
      case "audio": w.message(6, Summary_Audio, m.value.value, ALWAYS); break;
      case "tensor": break;
      default: w.unset(m.value);
    }
    STRING.write(w, 7, m.nodeName);
    if (m.value?.case === "tensor") w.message(8, TensorProto, m.value.value, ALWAYS);
    w.message(9, SummaryMetadata, m.metadata);
    w.unknown(m.$unknown);
  },
});
