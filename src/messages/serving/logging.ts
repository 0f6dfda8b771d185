import { defineMessage } from "../../wire/define.ts";
import { type Codec, INT64, LEN, type Message, push, REPEATED, STRING, VARINT } from "../../wire/index.ts";
import { SamplingConfig } from "./logging-config.ts";
import { ModelSpec } from "./model.ts";

/** When and where a logged call was answered. */
export interface LogMetadata extends Message {
  modelSpec: ModelSpec | undefined;
  samplingConfig: SamplingConfig | undefined;
  /** The tags of the graph that the server had loaded. */
  savedModelTags: string[];
  /** Seconds since 1970. */
  timestampSecs: bigint;
  /** The server's data centre. */
  dc: string;
  requestOrigin: string;
  requestCriticality: string;
  safeAggregationPrivacyKey: bigint;
}

export const LogMetadata: Codec<LogMetadata> = /* @__PURE__ */ defineMessage<LogMetadata>({
  typeName: "tensorflow.serving.LogMetadata",
  fields: () => ({
    modelSpec: [1, ModelSpec],
    samplingConfig: [2, SamplingConfig],
    savedModelTags: [3, "string", REPEATED],
    timestampSecs: [4, "int64"],
    dc: [5, "string"],
    requestOrigin: [6, "string"],
    requestCriticality: [7, "string"],
    safeAggregationPrivacyKey: [8, "int64"],
  }),
  read(r, m = {
    modelSpec: undefined, samplingConfig: undefined, savedModelTags: [], timestampSecs: 0n, dc: "", requestOrigin: "", requestCriticality: "",
    safeAggregationPrivacyKey: 0n,
  }) {
    for (const outer = r.enter(); r.more(outer); ) switch (r.tag()) {
      case (1 << 3) | LEN: m.modelSpec = ModelSpec.read(r, m.modelSpec); break;
      case (2 << 3) | LEN: m.samplingConfig = SamplingConfig.read(r, m.samplingConfig); break;
      case (3 << 3) | LEN: m.savedModelTags = push(STRING.read(r), m.savedModelTags); break;
      case (4 << 3) | VARINT: m.timestampSecs = INT64.read(r); break;
      case (5 << 3) | LEN: m.dc = STRING.read(r); break;
      case (6 << 3) | LEN: m.requestOrigin = STRING.read(r); break;
      case (7 << 3) | LEN: m.requestCriticality = STRING.read(r); break;
      case (8 << 3) | VARINT: m.safeAggregationPrivacyKey = INT64.read(r); break;
      default: r.unknown(m);
    }
    return m;
  },
  write(w, m) {
    w.message(1, ModelSpec, m.modelSpec);
    w.message(2, SamplingConfig, m.samplingConfig);
    w.repeated(3, STRING, m.savedModelTags);
    INT64.write(w, 4, m.timestampSecs);
    STRING.write(w, 5, m.dc);
    STRING.write(w, 6, m.requestOrigin);
    STRING.write(w, 7, m.requestCriticality);
    INT64.write(w, 8, m.safeAggregationPrivacyKey);
    w.unknown(m.$unknown);
  },
});
